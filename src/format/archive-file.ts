import { type ArchivedEntry, REASONS, type Reason, type Span } from "../core/entry.js";
import { entryId } from "../core/id.js";
import { HEADINGS, partNamed, type Section } from "../core/section.js";
import { say } from "../messages/format.js";
import type { Language } from "../messages/language.js";
import { formatSupersedes, parseSupersedes } from "./archive-records.js";
import { renderEntry } from "./entry-lines.js";
import type { Finding } from "./finding.js";
import { splitLines } from "./lines.js";
import { checkSyntax, outline, type Piece } from "./outline.js";
import { contentKey, type Edit, sameEntries, spliceChecked } from "./splice.js";

export type StoredEntry = ArchivedEntry & { span: Span; file: string };

/** What the headings above an entry say about it. */
type Placement = Pick<ArchivedEntry, "section" | "reason" | "group">;

export interface ArchiveDocument {
  file: string;
  source: string;
  lineCount: number;
  entries: StoredEntry[];
  /** The names of the earlier records that no longer count. */
  supersedes: string[];
  /** Each `##` and `###` heading, with the entries under it. */
  headings: { span: Span; entries: StoredEntry[] }[];
  /** The headings in force at the end of the file. */
  lastPlacement?: Placement;
  findings: Finding[];
}

/** A line that may be a conflict marker, open a fence or a comment, or nest too deep. */
const DOUBTFUL_LINE = /^(?:[<>|]{7}| {0,3}(?:```|~~~|<!--(?!.*-->))|[-*+>\d.) \t]{16})/m;

/** False only for a file whose syntax `parseArchive` would accept. It takes a small part of the time. */
export const mayBeInvalid = (source: string): boolean => DOUBTFUL_LINE.test(source);

const UNLABELLED: Placement = { section: "progress", reason: "aged" };

/** Reads an archive file: entries as they stood in the memory, under headings such as `## Progress (aged)`. */
export function parseArchive(file: string, source: string, toId = entryId): ArchiveDocument {
  const lines = splitLines(source);
  const pieces = outline(lines);
  const document: ArchiveDocument = {
    file,
    source,
    lineCount: lines.length,
    entries: [],
    supersedes: [],
    headings: [],
    findings: checkSyntax(lines, pieces),
  };
  let open: ArchiveDocument["headings"] = [];
  // Iterators and copied objects would be most of the time that a large archive takes to read.
  for (let at = 0; at < pieces.length; at++) {
    const { entry, kind, depth, title = "", start, end } = pieces[at] as Piece;
    const placement = document.lastPlacement ?? UNLABELLED;
    if (entry) {
      const stored = entry as StoredEntry;
      stored.section = placement.section;
      stored.reason = placement.reason;
      if (placement.group !== undefined) stored.group = placement.group;
      stored.id = toId(stored.section, stored.text);
      stored.file = file;
      document.entries.push(stored);
      for (let level = 0; level < open.length; level++) open[level]?.entries.push(stored);
    } else if (kind === "comment") {
      document.supersedes.push(...lines.slice(start, end).flatMap((line) => parseSupersedes(line) ?? []));
    } else if (depth && depth > 1) {
      const heading = { span: { start, end }, entries: [] };
      document.headings.push(heading);
      document.lastPlacement = depth === 2 ? parseArchiveHeading(title) : { ...placement, group: title };
      open = depth === 2 ? [heading] : [...open.slice(0, 1), heading];
    }
  }
  return document;
}

function parseArchiveHeading(title: string): Placement {
  const lower = title.toLowerCase();
  const reason: Reason = REASONS.find((known) => lower.includes(known)) ?? "aged";
  const part = partNamed(lower.replace(reason, ""));
  const section: Section = part && part !== "index" ? part : UNLABELLED.section;
  return { section, reason };
}

export const emptyArchive = (file: string, day: string, language: Language): ArchiveDocument =>
  parseArchive(file, `# ${say.archiveTitle({ day })[language]}\n`);

/** `document` with `entries` at its end. */
export function appendEntries(
  document: ArchiveDocument,
  entries: readonly ArchivedEntry[],
  language: Language,
): ArchiveDocument {
  const at = { start: document.lineCount, end: document.lineCount };
  const edits: Edit[] = [];
  let placement = document.lastPlacement;
  for (const entry of entries) {
    const { section, reason, group } = entry;
    const isElsewhere =
      placement?.section !== section ||
      placement.reason !== reason ||
      (placement.group !== undefined && group === undefined);
    if (isElsewhere) edits.push({ ...at, lines: [`## ${HEADINGS[language][section]} (${reason})`] });
    if (group !== undefined && (isElsewhere || group !== placement?.group))
      edits.push({ ...at, lines: [`### ${group}`] });
    edits.push({ ...at, lines: renderEntry(entry, "-"), isItem: entry.marker !== "" });
    placement = entry;
  }
  return applyEdits(document, edits, [...document.entries, ...entries]);
}

/** The text of `document` with a line at its end for each record that it supersedes. */
export function appendSupersedes({ source, lineCount, entries }: ArchiveDocument, names: readonly string[]): string {
  if (names.length === 0) return source;
  const edit = { start: lineCount, end: lineCount, lines: names.map(formatSupersedes) };
  return spliceChecked(source, entries, [edit], (text) => text);
}

/** `document` without the entries that `leaves` picks, nor the headings that only they stood under. */
export function dropEntries(document: ArchiveDocument, leaves: (entry: StoredEntry) => boolean): ArchiveDocument {
  const emptied = document.headings.filter(({ entries }) => entries.length > 0 && entries.every(leaves));
  const edits = [...document.entries.filter(leaves), ...emptied].map(({ span }) => ({ ...span, lines: [] }));
  return applyEdits(
    document,
    edits,
    document.entries.filter((entry) => !leaves(entry)),
  );
}

function applyEdits(
  document: ArchiveDocument,
  edits: readonly Edit[],
  expected: readonly ArchivedEntry[],
): ArchiveDocument {
  if (edits.length === 0) return document;
  return spliceChecked(document.source, document.entries, edits, (source) => {
    const next = parseArchive(document.file, source);
    const isRight = sameEntries(expected, next.entries, (entry) => `${entry.reason} ${contentKey(entry)}`);
    return isRight && next.findings.length === 0 ? next : undefined;
  });
}
