import { HEADINGS, PARTS, type Part, partNamed } from "../memory/section.js";
import { type MemoryDocument, partOf } from "./document.js";
import { byteOrderMark, isBlank, lineEnding, rawLines, splitLines } from "./lines.js";
import { outline, type Piece } from "./outline.js";

export const isRepairable = ({ problems }: MemoryDocument): boolean =>
  problems.length > 0 && problems.every(({ code }) => code.endsWith("-section"));

/** The source with each section once and in order. Text moves with its heading; none is dropped. */
export function repairSections({ source, language }: MemoryDocument): string {
  const eol = lineEnding(source);
  const lines = rawLines(source).map((line) => (/[\r\n]$/.test(line) ? line : line + eol));
  const pieces = outline(splitLines(source));
  const starts = sectionStarts(pieces);
  const byLine = new Map(pieces.map((piece) => [piece.start, piece]));
  const bodies = new Map<Part | "preamble", string[]>([["preamble", []]]);
  let body = bodies.get("preamble") as string[];
  const endParagraph = (target: string[]): unknown => target.length > 0 && !isBlank(target.at(-1)) && target.push(eol);

  for (let row = 0; row < lines.length; row++) {
    const piece = byLine.get(row);
    const part = piece && starts.get(piece);
    if (!piece || !part) {
      body.push(piece?.depth === 2 ? (lines[row] as string).replace("##", "###") : (lines[row] as string));
      continue;
    }
    const earlier = bodies.get(part);
    body =
      earlier ?? (piece.depth === 2 ? lines.slice(row, piece.end) : [`## ${piece.title ?? piece.entry?.text}${eol}`]);
    bodies.set(part, body);
    row = piece.end - 1;
    if (earlier) endParagraph(earlier);
    while (earlier && row + 1 < lines.length && isBlank(lines[row + 1])) row++;
  }

  const output = bodies.get("preamble") as string[];
  for (const part of PARTS) {
    const own = bodies.get(part) ?? (part === "index" ? [] : [`## ${HEADINGS[language][part]}${eol}`]);
    if (own.length > 0) endParagraph(output);
    output.push(...own);
  }
  while (isBlank(output.at(-1)) && !isBlank(lines.at(-1))) output.pop();
  return byteOrderMark(source) + output.join("");
}

/** The pieces that open a section: its `##` headings or, where it has none, one at another level or in bold. */
function sectionStarts(pieces: readonly Piece[]): Map<Piece, Part> {
  const starts = new Map<Piece, Part>();
  for (const piece of pieces) {
    const part = partOf(piece);
    if (part) starts.set(piece, part);
  }
  const found = new Set(starts.values());
  for (const piece of pieces) {
    const isLabel = piece.kind === "text" && piece.end === piece.start + 1;
    const part = partNamed(piece.title ?? (isLabel ? piece.entry?.text : undefined) ?? "");
    if (!part || found.has(part)) continue;
    starts.set(piece, part);
    found.add(part);
  }
  return starts;
}
