import type { Entry } from "../core/entry.js";
import { type MemoryDocument, parseMerged } from "./document.js";
import { splitLines } from "./lines.js";
import { editsFor } from "./memory-edits.js";
import { contentKey, sameEntries, spliceChecked, splicedLines } from "./splice.js";

/**
 * The valid document that holds exactly `entries`, with every other byte of `document` kept. An entry with a span takes
 * that place; one without goes to the end of its group or section. `index` replaces the archive index's lines.
 * It may be of any size: the write path limits what goes into memory.md.
 */
export const renderMemory = (
  document: MemoryDocument,
  entries: readonly Entry[],
  index?: readonly string[],
): MemoryDocument => renderWithin(Infinity, document, entries, index) as MemoryDocument;

/** The same, or nothing if it would have more than `mostLines`. */
export function renderWithin(
  mostLines: number,
  document: MemoryDocument,
  entries: readonly Entry[],
  index?: readonly string[],
): MemoryDocument | undefined {
  const edits = editsFor(document, entries, index);
  if (edits.length === 0) return document.lineCount <= mostLines ? document : undefined;
  return spliceChecked(document.source, document.entries, edits, (source): { next?: MemoryDocument } | undefined => {
    const lines = splitLines(source);
    if (lines.length > mostLines) return {};
    const next = parseMerged(source, document, lines);
    return next.findings.length === 0 && sameEntries(entries, next.entries, contentKey) ? { next } : undefined;
  }).next;
}

/** How long `renderMemory` would make the file, without the cost of parsing it. */
export const renderedLineCount = (
  document: MemoryDocument,
  entries: readonly Entry[],
  index?: readonly string[],
): number => splicedLines(document.source, document.entries, editsFor(document, entries, index), false).length;
