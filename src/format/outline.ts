import type { Span } from "../core/entry.js";
import { say } from "../messages/format.js";
import type { Block } from "./block.js";
import { parseBlocks } from "./blocks.js";
import { isEmpty, parseMetadata } from "./comment.js";
import { type EntrySource, readEntry } from "./entry-lines.js";
import type { Finding } from "./finding.js";
import { hasConflictMarker } from "./lines.js";
import type { ParseCache } from "./remark.js";

/** A block, with what it says if it is an entry. */
export interface Piece extends Block {
  entry?: EntrySource & { span: Span };
}

/** The blocks of any Markdown file, with each entry read. */
export function outline(lines: readonly string[], parseCache?: ParseCache): Piece[] {
  const blocks: Piece[] = [];
  parseBlocks(lines, parseCache).forEach((block) => {
    const above = block.kind === "comment" ? blocks.at(-1) : undefined;
    if (above && isMetadataOf(above, block, lines)) above.end = block.end;
    else blocks.push(block);
  });
  blocks.forEach((piece) => {
    const { kind, start, end } = piece;
    if (kind !== "item" && kind !== "text") return;
    const entry = readEntry(lines.slice(start, end), kind === "item") as NonNullable<Piece["entry"]>;
    entry.span = { start, end };
    if (entry.text) piece.entry = entry;
  });
  return blocks;
}

/** A fence or table has no room for a comment on its last line, so its metadata stands directly below. */
function isMetadataOf(above: Block, block: Block, lines: readonly string[]): boolean {
  if (block.start !== above.end || block.end !== block.start + 1) return false;
  if (above.kind !== "item" && above.kind !== "text") return false;
  const inside = (lines[block.start] ?? "").trim().slice(4, -3);
  const aboveHasComment = lines[above.end - 1]?.trimEnd().endsWith("-->");
  if (above.kind === "item" && aboveHasComment) return false;
  return above.kind === "text" && inside === " " ? true : !isEmpty(parseMetadata(inside));
}

/** What makes any of our files unsafe to read or write: remark parses all of these without complaint. */
export function checkSyntax(lines: readonly string[], pieces: readonly Piece[]): Finding[] {
  const marker = lines.findIndex(hasConflictMarker);
  if (marker >= 0) return [{ line: marker + 1, code: "conflict", explanation: say.conflict() }];
  return pieces
    .filter(({ unclosed }) => unclosed)
    .flatMap(({ unclosed, start }) =>
      unclosed ? { line: start + 1, code: `unclosed-${unclosed}` as const, explanation: say.unclosed[unclosed]() } : [],
    );
}
