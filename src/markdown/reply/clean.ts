import { MemoryError } from "../../errors.js";
import { withoutDebris } from "../../memory/normalize.js";
import { printable } from "../../memory/text.js";
import { splitLines } from "../lines.js";

/** The mark with which a terminal client opens a reply, when what follows is not a list item. */
const SPEAKER = /^(?:[⏺✦]\ufe0f? |[●•] (?=#|```|~~~|<|\{|\[[\s{]|\[$|\*\*[^*]+\*\*:?$))/;
const REASONING = /^\s*<(think|thinking|thought|reasoning|scratchpad)>/i;
const REASONING_END = /<\/(?:think|thinking|thought|reasoning|scratchpad)>/i;

export const cutOff = (where: string, line?: number): MemoryError =>
  new MemoryError("cut-off", `The reply is cut off ${where}.`, {
    hint: "Copy the whole reply, or ask for it again.",
    line,
  });

/** The lines of a reply without what a chat window or terminal added. Each keeps its number. */
export function cleanReply(reply: string): string[] {
  const lines = splitLines(reply).map((line) => withoutDebris(printable(line)).trimEnd());
  return unframed(lines).map((line) => line.replace(SPEAKER, "  "));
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

/** Blanks the model's thinking, which may hold drafts that it then rejected. */
export function withoutReasoning(lines: readonly string[]): string[] {
  const result = [...lines];
  let opened: number | undefined;
  let blankedUpTo = 0;
  lines.forEach((line, row) => {
    if (opened === undefined && REASONING.test(line)) opened = row;
    const end = REASONING_END.exec(line);
    // Some chat windows show only the closing tag.
    if (!end || (opened === undefined && (blankedUpTo > 0 || line.slice(0, end.index).trim()))) return;
    result.fill("", opened ?? 0, row);
    result[row] = line.slice(end.index + end[0].length);
    [opened, blankedUpTo] = [undefined, row + 1];
  });
  if (opened !== undefined) throw cutOff("while the model was still thinking", opened + 1);
  return result;
}
