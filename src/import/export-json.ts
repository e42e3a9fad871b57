import { type ArchivedEntry, type Entry, type EntryJson, entryJson } from "../core/entry.js";
import { ALL_FIELDS, type Metadata, mapFields } from "../core/metadata.js";
import type { Store } from "../core/store.js";
import { lineEnding } from "../format/lines.js";
import { renderMemory } from "../format/render-memory.js";
import { maskSecrets } from "../secrets/secrets.js";
import { archiveMasks, readArchive } from "../store/archived-entries.js";
import { makeMasker } from "../store/masks.js";
import { readMemory } from "../store/memory-file.js";

export const EXPORT_FORMAT = "claude-mem-md";

type ExportedEntry = Omit<EntryJson, "file"> & Pick<Entry, "marker"> & Metadata;

/** A whole memory, as `export --json` prints it and `import` reads it. */
interface MemoryExport {
  format: typeof EXPORT_FORMAT;
  version: 1;
  entries: ExportedEntry[];
  /** Oldest first. */
  archive: ExportedEntry[];
  /** memory.md without its generated index, for what stands around the entries. */
  markdown: string;
}

export function exportedEntry(entry: Entry | ArchivedEntry): ExportedEntry {
  // Spreading these would be a third of a large export.
  const fields = mapFields(ALL_FIELDS, (field) => entry[field]);
  return Object.assign(entryJson(entry), { file: undefined, marker: entry.marker }, fields);
}

/** The export, with any hand-typed secret masked. If there was one, it is no whole backup. */
export async function exportJson(store: Store): Promise<{ memory: MemoryExport; isWhole: boolean }> {
  const document = await readMemory(store);
  const { source } = renderMemory(document, document.entries, []);
  const masked = [...document.masked, ...(await archiveMasks(store))];
  const mask = makeMasker({ masked });
  const entries = document.entries.map(exportedEntry).map(mask);
  const archive = (await readArchive(store)).map(exportedEntry).map(mask);
  const unmasked = source.trimEnd() + lineEnding(source);
  const markdown = await maskSecrets(unmasked);
  const isWhole = masked.length === 0 && markdown === unmasked;
  return { memory: { format: EXPORT_FORMAT, version: 1, entries, archive, markdown }, isWhole };
}
