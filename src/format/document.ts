import type { PlacedEntry, Span } from "../core/entry.js";
import type { ErrorCode } from "../core/error-codes.js";
import { MemoryError } from "../core/errors.js";
import { entryId, withDistinctIds } from "../core/id.js";
import { MAX_MEMORY_BYTES, MAX_MEMORY_LINES } from "../core/limits.js";
import { HEADINGS, PARTS, type Part, partNamed, SECTIONS, type Section } from "../core/section.js";
import { excerpt, hasCjk } from "../core/text.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/format.js";
import type { Language } from "../messages/language.js";
import { isIndexLine } from "./archive-index.js";
import type { Finding } from "./finding.js";
import { splitLines } from "./lines.js";
import { checkSyntax, outline, type Piece } from "./outline.js";
import type { ParseCache } from "./remark.js";

/** A section's own stretch, or a `###` group's. */
export interface Area {
  section: Section;
  group?: string;
  depth: number;
  /** The line of its heading. */
  start: number;
  /** The line before which a new entry goes. */
  end: number;
}

/** A parsed memory.md. Plain data, so that it can be cached. */
export interface MemoryDocument {
  source: string;
  lineCount: number;
  language: Language;
  /** The text above the first section, without comments. */
  preamble: string;
  entries: PlacedEntry[];
  areas: Area[];
  /** The archive index's heading and generated lines. */
  index?: { heading: Span; links: Span[] };
  findings: Finding[];
  parseCache: ParseCache;
}

export const partOf = (piece: Piece): Part | undefined =>
  piece.depth === 2 ? partNamed(piece.title ?? "") : undefined;

/**
 * An `earlier` version of the file spares some of the work, and never changes the result.
 * @throws {MemoryError} only past a limit; anything else that is wrong is among the document's findings.
 */
export function parseMemory(source: string, earlier?: MemoryDocument): MemoryDocument {
  const lines = splitLines(source);
  checkSize(source, lines);
  return parseMerged(source, earlier, lines);
}

/** The memory with its change files applied. Nothing ages out of it until a fold, so it may be of any size. */
export function parseMerged(source: string, earlier?: MemoryDocument, lines = splitLines(source)): MemoryDocument {
  const parseCache = { ...earlier?.parseCache };
  const pieces = outline(lines, parseCache);
  const first = pieces.find(partOf);
  const language = hasCjk(first?.title ?? "") ? "zh" : "en";
  const syntax = checkSyntax(lines, pieces);
  return {
    source,
    lineCount: lines.length,
    language,
    preamble: readPreamble(lines, pieces, first?.start ?? lines.length),
    parseCache,
    ...readSections(pieces, reuseIds(earlier?.entries ?? [])),
    findings: syntax.length > 0 ? syntax : checkSections(pieces, language, lines.length),
  };
}

/** @throws {MemoryError} `too-large` for more than memory.md may hold. */
export function checkSize(source: string, lines = splitLines(source)): void {
  const bytes = Buffer.byteLength(source);
  if (bytes <= MAX_MEMORY_BYTES && lines.length <= MAX_MEMORY_LINES) return;
  const size = bytes > MAX_MEMORY_BYTES ? `${Math.ceil(bytes / 1024)} KB` : say.lines({ count: lines.length });
  throw new MemoryError("too-large", say.memoryTooLarge({ size }));
}

function readPreamble(lines: readonly string[], pieces: readonly Piece[], end: number): string {
  const above = lines.slice(0, end);
  for (const piece of pieces) if (piece.kind === "comment") above.fill("", piece.start, piece.end);
  return above
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

type IdFinder = (section: Section, text: string) => string;

/** Looks ids up before it hashes. A twin's id depends on the entries above it, so none is taken over. */
function reuseIds(entries: readonly PlacedEntry[]): IdFinder {
  const known = new Map(entries.map((entry) => [entry.text, entry]));
  return (section, text) => {
    const entry = known.get(text);
    return entry?.section === section && !entry.isTwin ? entry.id : entryId(section, text);
  };
}

function readSections(pieces: readonly Piece[], idOf: IdFinder): Pick<MemoryDocument, "entries" | "areas" | "index"> {
  const entries: PlacedEntry[] = [];
  const areas: Area[] = [];
  let index: MemoryDocument["index"];
  let inIndex = false;
  for (const piece of pieces) {
    const { start, end, entry } = piece;
    const part = partOf(piece);
    const area = areas.at(-1);
    if (part) inIndex = part === "index";
    if (part === "index") index ??= { heading: { start, end }, links: [] };
    else if (part) areas.push({ section: part, depth: 2, start, end });
    else if (!area) continue;
    else if (inIndex && entry && isIndexLine(entry.text)) index?.links.push({ start, end });
    else if (entry) {
      // Text typed below the index counts as part of the last section, as it would without an index.
      entries.push({ ...entry, id: idOf(area.section, entry.text), section: area.section, group: area.group });
      if (!inIndex) area.end = end;
    } else if (inIndex) continue;
    else if (piece.kind === "heading")
      areas.push({ section: area.section, group: piece.title, depth: piece.depth ?? 3, start, end });
    else if (piece.kind !== "rule") area.end = end;
  }
  return { entries: withDistinctIds(entries), areas, index };
}

function checkSections(pieces: readonly Piece[], language: Language, lineCount: number): Finding[] {
  const titles = HEADINGS[language];
  const findings: Finding[] = [];
  const report = (line: number, code: ErrorCode, cause: Message): unknown =>
    findings.push({ line, code, explanation: say.repairable({ cause, flags: "--fix" }) });
  const found = new Map<Part, number>();
  let latest: Part = "overview";
  for (const piece of pieces.filter(({ depth }) => depth === 2)) {
    const [part, line] = [partOf(piece), piece.start + 1];
    const first = part && found.get(part);
    if (!part) report(line, "extra-section", say.extraSection({ title: excerpt(piece.title ?? "", 40) }));
    else if (first) report(line, "repeated-section", say.repeatedSection({ title: titles[part], line: first }));
    else if (PARTS.indexOf(part) < PARTS.indexOf(latest))
      report(line, "misplaced-section", say.misplacedSection({ title: titles[part], other: titles[latest] }));
    else latest = part;
    if (part && !first) found.set(part, line);
  }
  for (const section of SECTIONS.filter((section) => !found.has(section))) {
    const next = PARTS.slice(PARTS.indexOf(section)).find((part) => found.has(part));
    const line = (next && found.get(next)) ?? Math.max(1, lineCount);
    report(line, "missing-section", say.missingSection({ title: titles[section] }));
  }
  return findings;
}
