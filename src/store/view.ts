import type { PlacedEntry } from "../core/entry.js";
import { entryId } from "../core/id.js";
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

export function buildView(
  { source, purged }: { source: string; purged: readonly string[] },
  earlier?: MemoryDocument,
): View {
  const document = parseMemory(source, earlier);
  const isPurged = ({ id, section, text, isTwin }: PlacedEntry): boolean =>
    purged.includes(isTwin ? entryId(section, text) : id);
  const copies = document.entries.filter(isPurged);
  if (copies.length === 0 || document.findings.length > 0) return document;
  const others = document.entries.filter((entry) => !isPurged(entry));
  return { ...renderMemory(document, others), stored: { source, purged: copies } };
}
