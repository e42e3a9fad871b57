import { tooLarge } from "../core/errors.js";
import { MAX_INPUT_BYTES } from "../core/limits.js";
import { isBlank } from "../format/lines.js";
import { say as sayContext } from "../messages/context.js";
import { say } from "../messages/reply.js";
import { cleanReply } from "./clean.js";
import { cutOff } from "./cut-off.js";
import { type Fenced, FenceScanner } from "./fences.js";
import { readHeading } from "./headings.js";

/** A stretch of a reply, with the number of lines above it. */
export interface Stretch {
  lines: string[];
  offset: number;
}

/** A stretch that is split into prose and fences. */
export interface Region extends Stretch {
  fences: Fenced[];
  /** The innermost fence of each row. Prose has none. */
  fenceAt: (Fenced | undefined)[];
  /** The fence that the whole reply was put in. What stands directly in it counts as prose. */
  outerFence?: Fenced;
  /** It stands between `<memory>` tags. */
  isTagged: boolean;
}

interface Split {
  /** The model's own words without its thinking, untagged first. */
  own: Region[];
  /** The blocks of ours that came back with them. */
  echoes: Region[];
}

const TAG = /^\s*(?:<(memory|update_rule)(?:\s[^<>]*)?>(?! [a-z\u4e00-\u9fff])|\[(memory)\]$)/i;
/** Spares most replies the compiling of the next two. */
const MAY_HAVE_TAG = /[<◁[]|^\.{3}/;
const THINKING_TAGS = "think|thinking|thought|reasoning|scratchpad";
const THINKING = new RegExp(`^ {0,3}(?:<(?:${THINKING_TAGS})>|◁think▷|\\[think\\]|<details[^>]*reasoning)`, "i");
const THINKING_END = new RegExp(
  `</(?:${THINKING_TAGS})>(?![\`"'”])|◁/think▷|\\[/think\\]|^\\.{3}done thinking\\.`,
  "i",
);
/** After a tag, this shows that the tag is being talked about. */
const SENTENCE_GOES_ON = /^(?: [a-z]| ?(?:标签|是|和|与|会|里|内|之))/;

/** Splits a reply into prose and fences. Every later step works from this. */
export function splitReply(reply: string): Split {
  if (Buffer.byteLength(reply) > MAX_INPUT_BYTES) throw tooLarge(MAX_INPUT_BYTES);
  const lines = cleanReply(reply);
  let scanner = new FenceScanner(lines);
  const findRow = rowFinder(lines);
  const split: Split = { own: [], echoes: [] };
  let hasThought = false;
  for (let row = 0; row < lines.length; row++) {
    // Thinking may hold drafts that the model then rejected.
    const mayTagThinking = !scanner.current && !scanner.isInItem(row) && MAY_HAVE_TAG.test(lines[row] as string);
    const thinkingEnd = mayTagThinking ? findThinkingEnd(lines, row, findRow) : undefined;
    if (thinkingEnd !== undefined) {
      blankThinking(lines, row, thinkingEnd);
      [row, hasThought] = [thinkingEnd - 1, true];
    } else if (mayTagThinking && !hasThought && endsThinking(lines[row] as string)) {
      // Some chat windows show only the closing tag.
      blankThinking(lines, 0, row);
      scanner = new FenceScanner(lines);
      [row, hasThought, split.own] = [row - 1, true, []];
    } else if (scanner.isInItem(row) || !takeTagged(lines, row, scanner.current, findRow, split)) scanner.read(row);
  }
  split.own.unshift(toRegion({ lines, offset: 0 }, scanner, false));
  return split;
}

function toRegion({ lines, offset }: Stretch, scanner: FenceScanner, isTagged: boolean): Region {
  const fences = scanner.finish();
  const fenceAt = new Array<Fenced | undefined>(lines.length).fill(undefined);
  for (const fence of fences) fenceAt.fill(fence, fence.start, fence.end);
  return { lines, offset, fences, fenceAt, isTagged, outerFence: wrapsAll(fences[0], lines) ? fences[0] : undefined };
}

const wrapsAll = (fence: Fenced | undefined, lines: readonly string[]): boolean =>
  fence?.kind === "document" &&
  (fence.info !== "" || fence.mark.length > 3) &&
  fence.start === lines.findIndex((line) => !isBlank(line)) &&
  fence.end > lines.findLastIndex((line) => !isBlank(line));

type FindRow = (pattern: RegExp, from: number) => number | undefined;

/** Finds the next row that matches. It remembers each answer, so that many open tags cost one pass. */
function rowFinder(lines: readonly string[]): FindRow {
  const found = new Map<string, number>();
  return (pattern, from) => {
    let row = Math.max(from, found.get(pattern.source) ?? 0);
    // A tag in an operation is part of its text.
    while (row < lines.length && (!pattern.test(lines[row] as string) || /^\s*[{"].*["}],?$/s.test(lines[row] ?? "")))
      row++;
    found.set(pattern.source, row);
    return row < lines.length ? row : undefined;
  };
}

/** The last row of the thinking that opens at `row`, if any does. */
function findThinkingEnd(lines: readonly string[], row: number, findRow: FindRow): number | undefined {
  const line = lines[row] as string;
  const opening = THINKING.exec(line)?.[0];
  if (!opening) return undefined;
  const end = findRow(/<details/i.test(opening) ? /<\/details>/i : THINKING_END, row);
  if (end === undefined && !SENTENCE_GOES_ON.test(line.slice(opening.length)))
    throw cutOff(say.cutOff.inThinking(), row + 1);
  return end;
}

function endsThinking(line: string): boolean {
  const tag = THINKING_END.exec(line);
  if (!tag) return false;
  const [before, after] = [line.slice(0, tag.index), line.slice(tag.index + tag[0].length)];
  if (isBlank(before)) return tag.index < 4 && !SENTENCE_GOES_ON.test(after);
  return !after && /[.。!?]$/.test(before) && !/^\s*[-*+] /.test(before);
}

function blankThinking(lines: string[], start: number, end: number): void {
  const last = lines[end] as string;
  const tag = THINKING_END.exec(last) ?? /<\/details>/i.exec(last);
  lines.fill("", start, end);
  lines[end] = last.slice((tag?.index ?? 0) + (tag?.[0].length ?? 0));
}

const OUR_OPENINGS = Object.values(sayContext.opening()).map((opening) => opening.slice(0, 20));
const isOurOpening = (line: string): boolean =>
  OUR_OPENINGS.some((ours) => line.replace(TAG, "").trim().startsWith(ours));

/** Whether the block that `claude-mem inject` prints opens at `row`. */
export const opensOurBlock = (lines: readonly string[], row: number): boolean =>
  TAG.test(lines[row] as string) && lines.slice(row, row + 4).some(isOurOpening);

/** `<memory>` is also C++ and XML, and `[memory]` is TOML. The tag is ours if a memory file follows. */
function opensFile(lines: readonly string[], row: number): boolean {
  const next = lines.slice(row, row + 12).map((line) => line.replace(TAG, ""));
  const headings = next.filter((line) => !isBlank(line)).map(readHeading);
  return headings[0] !== undefined && headings.some((heading) => heading?.section === "overview");
}

/** Moves the tagged stretch that opens at `row`, if any does, from `lines` to `split`. */
function takeTagged(lines: string[], row: number, fence: Fenced | undefined, findRow: FindRow, split: Split): boolean {
  const opening = TAG.exec(lines[row] as string);
  if (!opening) return false;
  const tag = (opening[1] ?? opening[2] ?? "").toLowerCase();
  const isEcho = opensOurBlock(lines, row);
  const isMarkup = fence?.kind !== "code" || /^(?:xml|html)$/.test(fence.info);
  const isRule = tag === "update_rule" && !fence;
  const closing = new RegExp(`(?:</${tag}>|(?<!\\\\)\\[/${tag}\\])$`, "i");
  const holdsFile = isMarkup && !closing.test(lines[row] as string) && opensFile(lines, row);
  if (!isEcho && !isRule && !holdsFile) {
    // Operations may stand between the tags.
    if (!fence) lines[row] = (lines[row] as string).replace(/^\s*<memory>(?=\s*[{[])/i, "");
    return false;
  }
  // An entry may end in the tag, so one on a line of its own comes first.
  const end = findRow(new RegExp(`^\\s*${closing.source}`, "i"), row) ?? findRow(closing, row);
  if (end === undefined && fence) return false;
  if (end === undefined) throw cutOff(say.cutOff.inTag({ tag }), row + 1);

  const text = lines.slice(row, end + 1).join("\n");
  const inside = text.slice(opening[0].length).replace(closing, "").split("\n");
  lines.fill("", row, end + 1);
  if (tag !== "memory") return true;
  const scanner = new FenceScanner(inside);
  for (const at of inside.keys()) scanner.read(at);
  (isEcho ? split.echoes : split.own).push(toRegion({ lines: inside, offset: row }, scanner, true));
  return true;
}
