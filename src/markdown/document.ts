import { MemoryError } from "../errors.js";
import type { PlacedEntry, Span } from "../memory/entry.js";
import { entryId, withDistinctIds } from "../memory/id.js";
import { MAX_MEMORY_BYTES, MAX_MEMORY_LINES } from "../memory/limits.js";
import { HEADINGS, type Language, PARTS, type Part, partNamed, SECTIONS, type Section } from "../memory/section.js";
import { excerpt, hasCjk } from "../memory/text.js";
import { isIndexLine } from "./archive-index.js";
import { splitLines } from "./lines.js";
import { outline, type Piece, syntaxProblems } from "./outline.js";
import type { Problem } from "./problem.js";
import type { Skeleton } from "./skeleton.js";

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
  problems: Problem[];
  skeleton: Skeleton;
}

export const partOf = (piece: Piece): Part | undefined =>
  piece.depth === 2 ? partNamed(piece.title ?? "") : undefined;

/**
 * An `earlier` version of the file spares some of the work, and never changes the result.
 * @throws {MemoryError} only past a limit; anything else that is wrong is among the document's problems.
 */
export function parseMemory(source: string, earlier?: MemoryDocument): MemoryDocument {
  const lines = splitLines(source);
  checkSize(Buffer.byteLength(source), lines.length);
  const skeleton = { ...earlier?.skeleton };
  const pieces = outline(lines, skeleton);
  const first = pieces.find(partOf);
  const language = hasCjk(first?.title ?? "") ? "zh" : "en";
  const syntax = syntaxProblems(lines, pieces);
  return {
    source,
    lineCount: lines.length,
    language,
    preamble: preambleOf(lines, pieces, first?.start ?? lines.length),
    skeleton,
    ...readSections(pieces, idsOf(earlier?.entries ?? [])),
    problems: syntax.length > 0 ? syntax : structureProblems(pieces, language, lines.length),
  };
}

function checkSize(bytes: number, lines: number): void {
  if (bytes <= MAX_MEMORY_BYTES && lines <= MAX_MEMORY_LINES) return;
  const size = bytes > MAX_MEMORY_BYTES ? `${Math.ceil(bytes / 1024)} KB` : `${lines} lines`;
  throw new MemoryError("too-large", `The memory would be ${size}; the limit is 512 KB and 5,000 lines.`, {
    hint: "Keep long text in a document of its own, and remember where that is.",
  });
}

function preambleOf(lines: readonly string[], pieces: readonly Piece[], end: number): string {
  const above = lines.slice(0, end);
  for (const piece of pieces) if (piece.kind === "comment") above.fill("", piece.start, piece.end);
  return above
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

type IdOf = (section: Section, text: string) => string;

/** Looks ids up before it hashes. A twin's id depends on the entries above it, so none is taken over. */
function idsOf(entries: readonly PlacedEntry[]): IdOf {
  const known = new Map(entries.map((entry) => [entry.text, entry]));
  return (section, text) => {
    const entry = known.get(text);
    return entry?.section === section && !entry.isTwin ? entry.id : entryId(section, text);
  };
}

function readSections(pieces: readonly Piece[], idOf: IdOf): Pick<MemoryDocument, "entries" | "areas" | "index"> {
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

const FIX = "Run `claude-mem check --fix`, or correct it by hand.";

function structureProblems(pieces: readonly Piece[], language: Language, lineCount: number): Problem[] {
  const named = (part: Part): string => `"## ${HEADINGS[language][part]}"`;
  const problems: Problem[] = [];
  const found = new Map<Part, number>();
  let latest: Part = "overview";
  for (const piece of pieces.filter(({ depth }) => depth === 2)) {
    const part = partOf(piece);
    const report = (code: string, message: string): unknown =>
      problems.push({ line: piece.start + 1, code, message, hint: FIX });
    if (!part)
      report(
        "extra-section",
        `"## ${excerpt(piece.title ?? "", 40)}" is not one of the five sections; use ### to group entries.`,
      );
    else if (found.has(part)) report("repeated-section", `${named(part)} occurs again, after line ${found.get(part)}.`);
    else if (PARTS.indexOf(part) < PARTS.indexOf(latest))
      report("misplaced-section", `${named(part)} must come before ${named(latest)}.`);
    else latest = part;
    if (part && !found.has(part)) found.set(part, piece.start + 1);
  }
  for (const section of SECTIONS.filter((section) => !found.has(section))) {
    const next = PARTS.slice(PARTS.indexOf(section)).find((part) => found.has(part));
    const line = (next && found.get(next)) ?? Math.max(1, lineCount);
    problems.push({ line, code: "missing-section", message: `The section ${named(section)} is missing.`, hint: FIX });
  }
  return problems;
}
