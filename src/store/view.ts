import { groupBy } from "../core/collections.js";
import type { Entry, PlacedEntry } from "../core/entry.js";
import { plainId, spellingKey } from "../core/id.js";
import { MEMORY_FILE } from "../core/store.js";
import { type MemoryDocument, parseMemory } from "../format/document.js";
import { renderMemory } from "../format/render-memory.js";

/** The memory as readers see it, which is usually memory.md as it stands. */
export interface View extends MemoryDocument {
  /** memory.md as it stands, if that differs. */
  stored?: {
    source: string;
    /** Its copies of what was purged, which a merge has brought back. */
    purged: PlacedEntry[];
  };
}

/** Applies the change files to the entries of memory.md, passing over what was purged. */
export type ApplyChanges = (stored: readonly Entry[], isPurged: (entry: Entry) => boolean) => Entry[];

/** memory.md alone. */
export const parseStored = (view: View): MemoryDocument => (view.stored ? parseMemory(view.stored.source, view) : view);

/** The text of memory.md without its copies of what was purged. */
export const withoutPurged = (view: View): string =>
  view.stored?.purged.length
    ? buildView({ source: view.stored.source, purged: view.stored.purged.map(plainId) }).source
    : (view.stored?.source ?? view.source);

/** An invalid memory.md is given as it stands, so that it can be repaired. */
export function buildView(
  { source, purged }: { source: string; purged: readonly string[] },
  earlier?: MemoryDocument,
  applyChanges?: ApplyChanges,
): View {
  const document = parseMemory(source, earlier);
  const purgedIds = new Set(purged);
  const isPurged = (entry: Entry): boolean => purgedIds.has(plainId(entry));
  const copies = document.entries.filter(isPurged);
  if ((copies.length === 0 && !applyChanges) || document.findings.length > 0) return document;

  let entries: Entry[] = document.entries
    .filter((entry) => !isPurged(entry))
    .map((entry) => ({ ...entry, origin: { file: MEMORY_FILE, line: entry.span.start + 1, id: entry.id } }));
  if (applyChanges) entries = applyChanges(entries, isPurged).filter((entry) => !isPurged(entry));
  const rendered = renderMemory(document, entries);
  const bySpelling = groupBy(entries, spellingKey);
  const placed = rendered.entries.map((entry) => ({
    ...entry,
    origin: bySpelling.get(spellingKey(entry))?.shift()?.origin,
  }));
  return { ...rendered, entries: placed, stored: { source, purged: copies } };
}
