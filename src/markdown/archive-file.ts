import { type ArchivedEntry, REASONS, type Reason, type Span } from "../memory/entry.js";
import { entryId } from "../memory/id.js";
import { HEADINGS, type Language, partNamed, type Section } from "../memory/section.js";
import { renderEntry } from "./entry-lines.js";
import { splitLines } from "./lines.js";
import { outline, syntaxProblems } from "./outline.js";
import type { Problem } from "./problem.js";
import { contentKey, type Edit, sameEntries, spliceChecked } from "./splice.js";

export type StoredEntry = ArchivedEntry & { span: Span; file: string };

/** What the headings above an entry say about it. */
type Shelf = Pick<ArchivedEntry, "section" | "reason" | "group">;

export interface ArchiveDocument {
  file: string;
  source: string;
  lineCount: number;
  entries: StoredEntry[];
  /** Each `##` and `###` heading, with the entries under it. */
  headings: { span: Span; entries: StoredEntry[] }[];
  /** The headings in force at the end of the file. */
  lastShelf?: Shelf;
  problems: Problem[];
}

const UNLABELLED: Shelf = { section: "progress", reason: "aged" };

/** Reads an archive file: entries as they stood in the memory, under headings such as `## Progress (aged)`. */
export function parseArchive(file: string, source: string): ArchiveDocument {
  const lines = splitLines(source);
  const pieces = outline(lines);
  const document: ArchiveDocument = {
    file,
    source,
    lineCount: lines.length,
    entries: [],
    headings: [],
    problems: syntaxProblems(lines, pieces),
  };
  let open: ArchiveDocument["headings"] = [];
  for (const { entry, depth, title = "", start, end } of pieces) {
    const shelf = document.lastShelf ?? UNLABELLED;
    if (entry) {
      const stored = { ...entry, ...shelf, id: entryId(shelf.section, entry.text), file };
      document.entries.push(stored);
      for (const heading of open) heading.entries.push(stored);
    } else if (depth && depth > 1) {
      const heading = { span: { start, end }, entries: [] };
      document.headings.push(heading);
      document.lastShelf = depth === 2 ? shelfNamed(title) : { ...shelf, group: title };
      open = depth === 2 ? [heading] : [...open.slice(0, 1), heading];
    }
  }
  return document;
}

function shelfNamed(title: string): Shelf {
  const lower = title.toLowerCase();
  const reason: Reason = REASONS.find((known) => lower.includes(known)) ?? "aged";
  const part = partNamed(lower.replace(reason, ""));
  const section: Section = part && part !== "index" ? part : UNLABELLED.section;
  return { section, reason };
}

export const emptyArchive = (file: string, day: string, language: Language): ArchiveDocument =>
  parseArchive(file, `# ${language === "zh" ? "归档" : "Archive"} ${day}\n`);

/** `document` with `entries` at its end. */
export function appendEntries(
  document: ArchiveDocument,
  entries: readonly ArchivedEntry[],
  language: Language,
): ArchiveDocument {
  const at = { start: document.lineCount, end: document.lineCount };
  const edits: Edit[] = [];
  let shelf = document.lastShelf;
  for (const entry of entries) {
    const { section, reason, group } = entry;
    const isElsewhere =
      shelf?.section !== section || shelf.reason !== reason || (shelf.group !== undefined && group === undefined);
    if (isElsewhere) edits.push({ ...at, lines: [`## ${HEADINGS[language][section]} (${reason})`] });
    if (group !== undefined && (isElsewhere || group !== shelf?.group)) edits.push({ ...at, lines: [`### ${group}`] });
    edits.push({ ...at, lines: renderEntry(entry, "-"), isItem: entry.marker !== "" });
    shelf = entry;
  }
  return edited(document, edits, [...document.entries, ...entries]);
}

/** `document` without the entries that `leaves` picks, nor the headings that only they stood under. */
export function dropEntries(document: ArchiveDocument, leaves: (entry: StoredEntry) => boolean): ArchiveDocument {
  const emptied = document.headings.filter(({ entries }) => entries.length > 0 && entries.every(leaves));
  const edits = [...document.entries.filter(leaves), ...emptied].map(({ span }) => ({ ...span, lines: [] }));
  return edited(
    document,
    edits,
    document.entries.filter((entry) => !leaves(entry)),
  );
}

function edited(
  document: ArchiveDocument,
  edits: readonly Edit[],
  expected: readonly ArchivedEntry[],
): ArchiveDocument {
  if (edits.length === 0) return document;
  return spliceChecked(document.source, document.entries, edits, (source) => {
    const next = parseArchive(document.file, source);
    const isRight = sameEntries(expected, next.entries, (entry) => `${entry.reason} ${contentKey(entry)}`);
    return isRight && next.problems.length === 0 ? next : undefined;
  });
}
