// The layout that we write ourselves can be read line by line. Loading and running remark would be most of a first run.
import { MAX_PARSED_LINES } from "../core/limits.js";
import type { Block } from "./block.js";
import { headingOf } from "./lines.js";

/** Its text starts in the third column, and opens no list, quote or rule. */
const ITEM = /^[-*+] (?![\s>]|[-*+](?:\s|$)|\d{1,9}[.)]|[-*_\s]*$)/;
/** Whatever it holds, it is within the item above. */
const INDENTED = /^ {2,}\S/;
const HEADING = /^#{1,6} .*$/;
const COMMENT = /^<!-- (?:(?!-->).)*-->$/;
const PROSE = /^[A-Za-z\u00c0-\u167f\u3040-\ud7ff]/;

/** The blocks of a file that has only bullets, `#` headings, comments of one line and prose. Nothing for any other. */
export function readPlainBlocks(lines: readonly string[]): Block[] | undefined {
  if (lines.length > MAX_PARSED_LINES) return undefined;
  const blocks: Block[] = [];
  let last: Block | undefined;
  for (let start = 0; start < lines.length; start++) {
    const line = lines[start] as string;
    const end = start + 1;
    if (line === "") continue;
    const adjoins = last?.end === start;
    if (ITEM.test(line)) last = { start, end, kind: "item" };
    else if (last?.kind === "item" ? INDENTED.test(line) : last?.kind === "text" && adjoins && PROSE.test(line)) {
      (last as Block).end = end;
      continue;
    } else if (HEADING.test(line)) last = { start, end, kind: "heading", ...headingOf(line) };
    else if (COMMENT.test(line)) last = { start, end, kind: "comment" };
    // Directly below an item, prose may or may not continue it.
    else if (PROSE.test(line) && !(last?.kind === "item" && adjoins)) last = { start, end, kind: "text" };
    else return undefined;
    blocks.push(last);
  }
  return blocks;
}
