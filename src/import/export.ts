import { existsSync, lstatSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { type ArchivedEntry, type Entry, type EntryJson, entryJson } from "../core/entry.js";
import { located, MemoryError } from "../core/errors.js";
import { isInside, labelOf, type Store } from "../core/store.js";
import type { MemoryDocument } from "../format/document.js";
import { lineEnding, splitLines } from "../format/lines.js";
import { renderMemory } from "../format/render-memory.js";
import { findSecrets, secretRefusal } from "../secrets/secrets.js";
import { allArchived } from "../store/archived-entries.js";
import { writeAtomically } from "../store/atomic.js";
import { readText } from "../store/files.js";
import { realPath } from "../store/locate.js";
import { readMemory } from "../store/memory-file.js";
import { renderExport, withExport } from "./export-block.js";

export const EXPORT_FORMAT = "claude-mem-md";

export type ExportedEntry = Omit<EntryJson, "file"> & Pick<Entry, "marker" | "replaces" | "note">;

/** A whole memory, as `export --json` prints it and `import` reads it. */
export interface MemoryExport {
  format: typeof EXPORT_FORMAT;
  version: 1;
  entries: ExportedEntry[];
  /** Oldest first. */
  archive: ExportedEntry[];
  /** memory.md without its generated index, for what stands around the entries. */
  markdown: string;
}

export function exportedEntry(entry: Entry | ArchivedEntry): ExportedEntry {
  const { file: _file, ...json } = entryJson(entry);
  return { ...json, marker: entry.marker, replaces: entry.replaces, note: entry.note };
}

export async function exportJson(store: Store): Promise<MemoryExport> {
  const document = await readMemory(store);
  const { source } = renderMemory(document, document.entries, []);
  return {
    format: EXPORT_FORMAT,
    version: 1,
    entries: document.entries.map(exportedEntry),
    archive: (await allArchived(store)).map(exportedEntry),
    markdown: source.trimEnd() + lineEnding(source),
  };
}

export interface ExportResult {
  file: string;
  /** Whether the file differs, or would on a dry run. */
  changed: boolean;
  entries: number;
}

/** Cursor ignores a rule file that does not say when it applies. */
const startOf = (path: string): string => (path.endsWith(".mdc") ? "---\nalwaysApply: true\n---\n" : "");

/** Keeps the project's memory in a marked block of `file`, by default AGENTS.md at the project's top. */
export async function exportBlock(store: Store, file?: string, { dryRun = false } = {}): Promise<ExportResult> {
  const { root } = store;
  if (!root)
    throw new MemoryError("personal-export", "Personal memory is never exported into a file that others may read.", {
      hint: "For a copy of it, run `claude-mem export --global --json`.",
    });
  const label = file ?? "AGENTS.md";
  const path = writablePath(store, root, file === undefined ? join(root, label) : resolve(file), label);
  const document = await readMemory(store);
  const block = renderExport(document, labelOf(store));
  await refuseSecretIn(block.join("\n"), document, labelOf(store));
  const before = readText(path, { label });
  const after = located({ file: label }, () => withExport(before ?? startOf(path), block, label));
  if (after !== before && !dryRun) writeAtomically(path, after);
  return { file: label, changed: after !== before, entries: document.entries.length };
}

async function refuseSecretIn(block: string, { source }: MemoryDocument, file: string): Promise<void> {
  const [secret] = await findSecrets(block);
  if (!secret) return;
  const start = block.slice(secret.start, secret.end).split("\n", 1)[0] as string;
  throw secretRefusal(secret, splitLines(source).findIndex((line) => line.includes(start)) + 1).at({ file });
}

/** AGENTS.md is often a link to CLAUDE.md, but in a cloned repository it could lead anywhere. */
function writablePath(store: Store, root: string, given: string, file: string): string {
  const isDangling = lstatSync(given, { throwIfNoEntry: false }) && !existsSync(given);
  const path = isDangling ? undefined : realPath(given);
  if (!path || (isInside(root, given) && !isInside(root, path)))
    throw new MemoryError("link", "This is a link to no file in the project, so it is not written.", {
      hint: "Name the file that you mean, or replace the link with a real file.",
      file,
    });
  if (isInside(store.folder, path) || relative(root, path).split(sep).includes(".git"))
    throw new MemoryError("bad-target", "The block cannot go into the memory's own folder, or git's.", {
      hint: "Name a file that your assistant reads, such as AGENTS.md.",
      file,
    });
  return path;
}
