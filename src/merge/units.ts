import type { Entry, PlacedEntry, Span } from "../core/entry.js";
import { partOf } from "../format/document.js";
import type { Finding } from "../format/finding.js";
import { fenceOf, linesOf, rawLines, splitLines } from "../format/lines.js";
import { outline, type Piece } from "../format/outline.js";
import { numberRepeats } from "./three-way.js";

/** What merges as one: an entry, a heading, a comment, a rule or a line above the first section. */
export interface Unit {
  /** Equal on the sides that have it. */
  key: string;
  /** The key of the heading that it stands under. */
  parent: string;
  /** Its lines, and the blank ones above, with their endings. */
  text: string;
  gap: string;
  /** The unit above it in its file. */
  above?: Unit;
  /** Of a heading: 2 for a section, more for a group. */
  depth?: number;
  /** Neighbours of the same kind need no blank line between them. */
  run?: "item" | "line";
  entry?: Entry;
}

export const ROOT = "";
export const INDEX = "index";

/** A parsed memory.md or archive file. */
export interface Parsed {
  source: string;
  entries: readonly PlacedEntry[];
  findings: readonly Finding[];
}

/** Gives the key of the heading that `heading` is a new name for, from the keys of the entries directly under it. */
type FindOldKey = (heading: Unit, entries: readonly string[]) => string | undefined;
export type Units = { units: Unit[]; tail: string };
export type EntryKey = (entry: Entry) => string;

/** Every line of a file, as units in order, and the blank lines at its end. */
export function readUnits({ source, entries }: Parsed, keyOf: EntryKey, findOldKey?: FindOldKey): Units {
  const [raw, lines] = [rawLines(source), splitLines(source)];
  const pieces = outline(lines);
  const entryAt = new Map(entries.map((entry) => [entry.span.start, entry]));
  const numbered = numberRepeats();
  const units: Unit[] = [];
  let open: Unit[] = [];
  let cursor = 0;
  const push = (span: Span, unit: Omit<Unit, "text" | "gap">): Unit => {
    const [gap, text] = [raw.slice(cursor, span.start).join(""), linesOf(raw, span).join("")];
    units.push({ ...unit, text, gap, above: units.at(-1) });
    cursor = span.end;
    return units.at(-1) as Unit;
  };
  const entriesUnder = (first: number): string[] => {
    const keys: string[] = [];
    for (let at = first; at < pieces.length && pieces[at]?.kind !== "heading"; at++) {
      const entry = entryAt.get(pieces[at]?.start ?? -1);
      if (entry) keys.push(keyOf(entry));
    }
    return keys;
  };

  pieces.forEach((piece, at) => {
    const entry = entryAt.get(piece.start);
    const run = piece.kind === "item" ? "item" : undefined;
    const parent = open.at(-1)?.key ?? ROOT;
    if (entry) push(piece, { key: keyOf(entry), parent, run, entry });
    else if (piece.kind === "heading" && (piece.depth === 2 || open.length > 0)) {
      const depth = piece.depth === 2 ? 2 : Math.max(3, piece.depth ?? 3);
      open = open.filter((heading) => (heading.depth as number) < depth);
      const above = open.at(-1)?.key ?? ROOT;
      const heading = push(piece, { key: partOf(piece) ?? numbered(`${above}\n${piece.title}`), parent: above, depth });
      if (depth > 2) heading.key = findOldKey?.(heading, entriesUnder(at + 1)) ?? heading.key;
      open.push(heading);
    } else {
      const spans = open.length === 0 ? preambleSpans(piece, lines) : [piece];
      for (const span of spans) {
        const key = numbered(`${open[0]?.key} ${linesOf(lines, span).join("\n").trimEnd()}`);
        push(span, { key, parent, run: run ?? (spans.length > 1 ? "line" : undefined) });
      }
    }
  });
  return { units, tail: raw.slice(cursor).join("") };
}

/** Prose and front matter merge line by line; a fence or comment must stay whole. */
function preambleSpans(piece: Piece, lines: readonly string[]): Span[] {
  const own = linesOf(lines, piece);
  if (piece.kind === "heading" || own.some((line) => fenceOf(line) || line.includes("<!--"))) return [piece];
  return own.map((_, row) => ({ start: piece.start + row, end: piece.start + row + 1 }));
}
