import { printable } from "../core/text.js";
import { isBlank, splitLines } from "../format/lines.js";
import { removeBlockHeaders } from "./block-headers.js";

/** The mark with which a terminal client opens a reply, when what follows is not a list item. */
const SPEAKER = /^(?:[⏺✦]\ufe0f? |[●•] (?=#|```|~~~|<|\{|\[[\s{]|\[$|\*\*[^*]+\*\*:?$))/;
const INDENT = /^[ \u00a0\u200b\u2060\ufeff\u202a-\u202e\u2066-\u2069]+/;

/** The lines of a reply without what a chat window or terminal put around them. Each keeps its number. */
export function cleanReply(reply: string): string[] {
  const lines = splitLines(reply).map((line) =>
    // JSON escapes these characters, so a line that has one was coloured by a terminal.
    (/[\0-\x08\x0b-\x1f]/.test(line) ? printable(line) : line)
      .replace(INDENT, (indent) => indent.replaceAll("\u00a0", " ").replace(/[^ ]/g, ""))
      .trimEnd(),
  );
  // Beside a fence that has no frame, a box or a column of numbers is part of what the model wrote.
  const hasPlainFence = lines.some((line) => /^(?:```|~~~)/.test(line));
  const bare = hasPlainFence ? lines : removeBlockHeaders(removeLineNumbers(removeFrame(lines)));
  return bare.map((line) => line.replace(SPEAKER, "  "));
}

/** Takes off the line numbers that some terminals print beside code. */
function removeLineNumbers(lines: readonly string[]): string[] {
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

/** Takes off a terminal's box or bar, or the `>` of a paste that is quoted whole or quotes a whole file. */
function removeFrame(lines: readonly string[]): string[] {
  const isBox =
    lines.some((line) => /^\s*[╭┌][─━]/.test(line)) && lines.some((line) => /^\s*│ *(?:##|```|\{")/.test(line));
  if (isBox)
    return lines.map((line) => (/^\s*[╭╰┌└][─━]/.test(line) ? "" : line.replace(/^\s*│ ?(.*)│$/s, "$1").trimEnd()));
  const structural = lines.filter((line) => /^\s*(?:[>▌┃]\s*)?(?:##|```|\{")/.test(line));
  const isFramed = structural.length > 0 && structural.every((line) => /^\s*[>▌┃]/.test(line));
  const isQuotation =
    structural.some((line) => /^\s*>/.test(line)) &&
    structural.filter((line) => /^[\s>]*##/.test(line)).length < 3 &&
    lines.some((line) => !isBlank(line) && !/^\s*>/.test(line));
  return isFramed && !isQuotation ? lines.map((line) => line.replace(/^\s*[>▌┃] ?/, "")) : [...lines];
}
