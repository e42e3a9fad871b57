import { MemoryError } from "../../errors.js";
import { withoutDebris } from "../../memory/loose-key.js";
import { printable } from "../../memory/text.js";
import { splitLines } from "../lines.js";

/** The mark with which a terminal client opens a reply, when what follows is not a list item. */
const SPEAKER = /^(?:[⏺✦]\ufe0f? |[●•] (?=#|```|~~~|<|\{|\[[\s{]|\[$|\*\*[^*]+\*\*:?$))/;
const TAGS = "think|thinking|thought|reasoning|scratchpad";
const REASONING = new RegExp(`^\\s*(?:<(?:${TAGS})>|◁think▷|\\[think\\]|<details[^>]*reasoning)`, "i");
const REASONING_END = new RegExp(`</(?:${TAGS})>|◁/think▷|\\[/think\\]|^\\.{3}done thinking\\.`, "i");
/** Drawn between parts of a reply, or around it, by chat windows and terminals. */
const FURNITURE = /^\s*(?:⸻|[─━═]{3,}|:::.*|<\/?(?:ant)?artifact\b.*>|<\/(?:file|document|answer|output)>)$/i;

export const cutOff = (where: string, line?: number): MemoryError =>
  new MemoryError("cut-off", `The reply is cut off ${where}.`, {
    hint: "Copy the whole reply, or ask for it again.",
    line,
  });

/** The lines of a reply without what a chat window or terminal added. Each keeps its number. */
export function cleanReply(reply: string): string[] {
  const lines = splitLines(reply).map((line) => withoutDebris(printable(line)).trimEnd());
  return unnumbered(unframed(lines)).map((line) =>
    FURNITURE.test(line) ? "---" : withPlainBullet(line.replace(SPEAKER, "  ")),
  );
}

const withPlainBullet = (line: string): string =>
  line.replace(/^\t(?=(?:[•◦]|\d+\.)\t)/, "").replace(/^(\s*)(?:\\([-*+]) |[•●◦▪](?=\S))/, "$1- ");

/** Takes off the line numbers that some terminals print beside code. */
function unnumbered(lines: readonly string[]): string[] {
  const result = [...lines];
  const numberAt = (row: number): number => Number(/^ *(\d+)(?: |$)/.exec(lines[row] ?? "")?.[1]);
  for (let row = 0; row < lines.length; row++) {
    let count = 0;
    while (numberAt(row + count) === count + 1) count++;
    if (count < 4 || !lines.slice(row, row + count).some((line) => /^ *\d+ +(?:##|[{[]$|\{")/.test(line))) continue;
    for (let at = row; at < row + count; at++) result[at] = lines[at]?.replace(/^ *\d+ ?/, "") ?? "";
    row += count - 1;
  }
  return result;
}

/** Takes off a quote's `>` or a terminal box's sides, if they run down the whole paste or a whole stretch of it. */
function unframed(lines: readonly string[]): string[] {
  const isBox =
    lines.some((line) => /^\s*[╭┌][─━]/.test(line)) && lines.some((line) => /^\s*│ *(?:##|```|\{")/.test(line));
  if (isBox)
    return lines.map((line) => (/^\s*[╭╰┌└][─━]/.test(line) ? "" : line.replace(/^\s*│ ?(.*)│$/, "$1").trimEnd()));
  const structural = lines.filter((line) => /^(?:\s*[>▌┃] ?)?\s*(?:##|```|\{")/.test(line));
  const isQuoted = structural.length > 0 && structural.every((line) => /^\s*[>▌┃]/.test(line));
  return isQuoted ? lines.map((line) => line.replace(/^\s*[>▌┃] ?/, "")) : [...lines];
}

/** A tag amid a sentence, or in a string, is being talked about. */
const isClosingAlone = (line: string, { index, 0: tag }: RegExpExecArray): boolean =>
  !line.slice(0, index).trim() || (line.endsWith(tag) && /[.。!?]$/.test(line.slice(0, index)));

/** Blanks the model's thinking, which may hold drafts that it then rejected. */
export function withoutReasoning(lines: readonly string[]): string[] {
  const result = [...lines];
  let opened: number | undefined;
  let blankedUpTo = 0;
  lines.forEach((line, row) => {
    if (opened === undefined && REASONING.test(line)) opened = row;
    const isDetails = opened !== undefined && /<details/i.test(lines[opened] ?? "");
    const end = (isDetails ? /<\/details>/i : REASONING_END).exec(line);
    // Some chat windows show only the closing tag.
    if (!end || (opened === undefined && (blankedUpTo > 0 || !isClosingAlone(line, end)))) return;
    result.fill("", opened ?? 0, row);
    result[row] = line.slice(end.index + end[0].length);
    [opened, blankedUpTo] = [undefined, row + 1];
  });
  if (opened !== undefined) throw cutOff("while the model was still thinking", opened + 1);
  return result;
}
