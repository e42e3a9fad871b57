import type { PlacedEntry } from "../core/entry.js";
import { labelOf, MEMORY_FILE, type Store } from "../core/store.js";
import { listChanged, parseChange } from "../format/change-file.js";
import { say } from "../messages/changes.js";
import { isChangeFile, listChangesFolder } from "../store/change-listing.js";
import { readStoreFile } from "../store/files.js";
import { collectFindings, type FileFinding, type Report, toOneLine } from "./findings.js";
import { inspectSecrets } from "./inspect.js";

export async function inspectChange(report: Report, name: string, source: string): Promise<void> {
  if (!isChangeFile(name)) report(1, "ignored-file", say.badName());
  const document = parseChange(name, source);
  if (isChangeFile(name))
    for (const { line, code, explanation } of document.findings) report(line, code, toOneLine(explanation));
  await inspectSecrets(report, source, listChanged(document));
}

/** What is wrong with each change file on its own. */
export async function checkChanges(store: Store): Promise<FileFinding[]> {
  const findings: FileFinding[] = [];
  for (const name of listChangesFolder(store).filter((name) => name.endsWith(".md"))) {
    const inspect = (report: Report): Promise<void> => inspectChange(report, name, readStoreFile(store, name) ?? "");
    findings.push(...(await collectFindings(labelOf(store, name), inspect)));
  }
  return findings;
}

/** Moves findings about lines of the merged memory to where each entry is written. */
export function relocate(
  findings: readonly FileFinding[],
  entries: readonly PlacedEntry[],
  label: (name: string) => string,
): FileFinding[] {
  return findings.map((finding) => {
    const entry = entries.find(({ span }) => span.start < finding.line && finding.line <= span.end);
    if (!entry?.origin) return { ...finding, file: label(MEMORY_FILE) };
    return {
      ...finding,
      file: label(entry.origin.file),
      line: entry.origin.line + finding.line - entry.span.start - 1,
    };
  });
}
