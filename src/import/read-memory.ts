import type { ArchivedEntry, Entry } from "../core/entry.js";
import { partNamed } from "../core/section.js";
import { isIndexLine } from "../format/archive-index.js";
import type { MemoryDocument } from "../format/document.js";
import { type Find, RANK, type Reading } from "./find.js";
import type { Passages } from "./passages.js";
import { type Origin, readNotes } from "./read-notes.js";

/** An entry of another memory, as it is. */
export function asFind({ id: _id, span, ...given }: Entry & Partial<ArchivedEntry>): Find {
  const { reason, file: _file, ...entry } = given;
  const isWorking = entry.section === "progress" || entry.section === "issues";
  const rank = entry.pinned ? RANK.essential : isWorking ? RANK.background : RANK.rule;
  return { entry, rank, reason, line: span && span.start + 1 };
}

/** Another memory.md. `hints` are the templates' own comments. */
export function readMemoryFile(document: MemoryDocument, read: Passages, origin: Origin, hints: string): Reading {
  const skipped = new Set(read.remarks.map(({ line }) => line));
  const entries = document.entries.map(asFind).filter(({ line }) => !skipped.has(line));
  return {
    finds: [...aroundEntries(document, read, origin, hints), ...entries],
    remarks: read.remarks,
    isMemory: true,
  };
}

/** What people wrote in a memory.md that is no entry, such as text above the first section. */
export function aroundEntries(document: MemoryDocument, read: Passages, origin: Origin, hints: string): Find[] {
  const entryLines = new Set(document.entries.map(({ span }) => span.start + 1));
  const passages = read.passages
    .filter(
      ({ kind, line, entry: { text } }) =>
        !entryLines.has(line) &&
        !isIndexLine(text) &&
        !(kind === "aside" && hints.includes(text)) &&
        !(kind === "empty-heading" && partNamed(text)),
    )
    .map((passage) => (passage.headings.length > 0 ? passage : { ...passage, headings: ["Overview"] }));
  const title = /(?:memory|记忆)$/i.test(read.title ?? "") ? undefined : read.title;
  return readNotes({ ...read, passages, title }, origin).finds;
}
