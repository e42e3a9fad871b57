import { HEADINGS, PARTS, type Part, partNamed, sectionMeant } from "../core/section.js";
import { type MemoryDocument, partOf } from "../format/document.js";
import { byteOrderMark, isBlank, lineEnding, rawLines, splitLines } from "../format/lines.js";
import { outline, type Piece } from "../format/outline.js";

export const isRepairable = ({ findings }: MemoryDocument): boolean =>
  findings.length > 0 && findings.every(({ code }) => code.endsWith("-section"));

/** The source with each section once and in order. Text moves with its heading; none is dropped. */
export function repairSections({ source, language }: MemoryDocument): string {
  const eol = lineEnding(source);
  const lines = rawLines(source).map((line) => (/[\r\n]$/.test(line) ? line : line + eol));
  const pieces = outline(splitLines(source));
  const starts = findSectionStarts(pieces);
  const byLine = new Map(pieces.map((piece) => [piece.start, piece]));
  const bodies = new Map<Part | "preamble", string[]>([["preamble", []]]);
  let body = bodies.get("preamble") as string[];
  const strays: string[] = [];
  const endParagraph = (target: string[]): void => {
    if (target.length > 0 && !isBlank(target.at(-1))) target.push(eol);
  };

  for (let row = 0; row < lines.length; row++) {
    const piece = byLine.get(row);
    const part = piece && starts.get(piece);
    // Under the summary, an extra section would be replaced with it.
    if (piece?.depth === 2 && !part && [bodies.get("summary"), bodies.get("index")].includes(body)) {
      body = strays;
      endParagraph(body);
    }
    if (!piece || !part) {
      body.push(piece?.depth === 2 ? (lines[row] as string).replace("##", "###") : (lines[row] as string));
      continue;
    }
    const earlier = bodies.get(part);
    body = earlier ?? (partOf(piece) ? lines.slice(row, piece.end) : [`## ${HEADINGS[language][part]}${eol}`]);
    bodies.set(part, body);
    row = piece.end - 1;
    if (earlier) endParagraph(earlier);
    while (earlier && row + 1 < lines.length && isBlank(lines[row + 1])) row++;
  }

  const output = bodies.get("preamble") as string[];
  for (const part of PARTS) {
    const own = bodies.get(part) ?? (part === "index" ? [] : [`## ${HEADINGS[language][part]}${eol}`]);
    for (const more of part === "progress" ? [own, strays] : [own]) {
      if (more.length > 0) endParagraph(output);
      output.push(...more);
    }
  }
  while (isBlank(output.at(-1)) && !isBlank(lines.at(-1))) output.pop();
  return byteOrderMark(source) + output.join("");
}

/** The pieces that open a section: its `##` headings or, where it has none, one at another level in bold or nearly right. */
function findSectionStarts(pieces: readonly Piece[]): Map<Piece, Part> {
  const starts = new Map<Piece, Part>();
  for (const piece of pieces) {
    const part = partOf(piece);
    if (part) starts.set(piece, part);
  }
  const found = new Set(starts.values());
  for (const piece of pieces) {
    const isLabel = piece.kind === "text" && piece.end === piece.start + 1;
    const name = piece.title ?? (isLabel ? piece.entry?.text : undefined) ?? "";
    const part = partNamed(name) ?? (piece.depth === 2 ? sectionMeant(name) : undefined);
    if (!part || found.has(part)) continue;
    starts.set(piece, part);
    found.add(part);
  }
  return starts;
}
