import type { PlacedEntry } from "../core/entry.js";
import { labelOf, MEMORY_FILE, type Store } from "../core/store.js";
import { listChanged, parseChange } from "../format/change-file.js";
import { say } from "../messages/changes.js";
import { readCache, writeCache } from "../store/cache.js";
import { isChangeFile, listChangesFolder } from "../store/change-listing.js";
import { readStoreFile } from "../store/files.js";
import { collectFindings, type FileFinding, type Report, refusalAsFinding, toOneLine } from "./findings.js";
import { inspectSecrets } from "./inspect.js";

/** The findings about each file, by its name and text. */
const CACHE = "change-findings";

export async function inspectChange(report: Report, name: string, source: string): Promise<void> {
  if (!isChangeFile(name)) report(1, "ignored-file", say.badName());
  const document = parseChange(name, source);
  if (isChangeFile(name))
    for (const { line, code, explanation } of document.findings) report(line, code, toOneLine(explanation));
  await inspectSecrets(report, source, listChanged(document));
}

/** What is wrong with each change file on its own. */
export async function checkChanges(store: Store): Promise<FileFinding[]> {
  const names = listChangesFolder(store).filter((name) => name.endsWith(".md"));
  if (names.length === 0) return [];
  const known = new Map(readCache<[string, FileFinding[]][]>(store, CACHE, "").current);
  const checked = new Map<string, FileFinding[]>();
  const findings: FileFinding[] = [];
  for (const name of names) {
    const file = labelOf(store, name);
    try {
      const source = readStoreFile(store, name) ?? "";
      const key = `${file}\n${source}`;
      const own = known.get(key) ?? (await collectFindings(file, (report) => inspectChange(report, name, source)));
      checked.set(key, own);
      findings.push(...own);
    } catch (error) {
      findings.push(refusalAsFinding(file, error));
    }
  }
  if ([...checked.keys()].some((key) => !known.has(key))) writeCache(store, CACHE, "", [...checked]);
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
