import { WORKING_SECTIONS } from "../core/ageing.js";
import type { ArchivedEntry } from "../core/entry.js";
import { partNamed } from "../core/section.js";
import { MEMORY_FILE } from "../core/store.js";
import { isIndexLine } from "../format/archive-index.js";
import type { MemoryDocument } from "../format/document.js";
import { readTemplate } from "../store/rules.js";
import { type ImportItem, RANK, type SourceContent } from "./content.js";
import type { Passages } from "./passages.js";
import { readNotes, type SourceContext } from "./read-notes.js";

/** An entry of another memory, as it is. */
export function toImportItem(given: ImportItem["entry"] & Partial<ArchivedEntry>): ImportItem {
  const { id: _id, file: _file, span, reason, ...entry } = given;
  const isWorking = WORKING_SECTIONS.includes(entry.section);
  const rank = entry.pinned ? RANK.essential : isWorking ? RANK.background : RANK.rule;
  return { entry, rank, reason, line: span && span.start + 1 };
}

export const templateText = (): string => readTemplate("en", MEMORY_FILE) + readTemplate("zh", MEMORY_FILE);

/** Another memory.md. */
export function readMemoryFile(document: MemoryDocument, read: Passages, origin: SourceContext): SourceContent {
  const skipped = new Set(read.notices.map(({ line }) => line));
  const entries = document.entries.map(toImportItem).filter(({ line }) => !skipped.has(line));
  const items = [...readAroundEntries(document, read, origin, templateText()), ...entries];
  return { items, notices: read.notices, isMemory: true };
}

/** What people wrote in a memory.md that is no entry, such as text above the first section. Comments in `hints` are ours. */
export function readAroundEntries(
  document: MemoryDocument,
  read: Passages,
  origin: SourceContext,
  hints: string,
): ImportItem[] {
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
  return readNotes({ ...read, passages, title }, origin).items;
}
