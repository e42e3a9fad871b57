// The lines of any Markdown, each with what stands around it.

import { saysItIsGone, tellsOfThePast } from "../core/says-gone.js";
import { closesFence, type Fence, fenceOf, headingOf } from "../format/lines.js";

export interface Statement {
  /** From one, as git counts. */
  line: number;
  /** A line in a fence is put in backticks, as far as its comment. */
  text: string;
  isFenced: boolean;
  /** The lines before and after it, if its sentence runs on there. */
  before: string;
  after: string;
}

const ITEM = /^(?:[-*+] |\d+[.)] )/;
const startsBlock = (text: string): boolean => ITEM.test(text) || /^(?:$|#|\||```|~~~)/.test(text);

function quoteCode(text: string): string {
  const comment = text.search(/(?:^|\s)(?:#|\/\/) /);
  const code = comment < 0 ? text : text.slice(0, comment);
  return !code || text.includes("`") ? text : `\`${code}\`${text.slice(code.length)}`;
}

/** The lines that say anything of today's code: not those under a heading, or in a list, about what was removed. */
export function listStatements(source: string): Statement[] {
  const lines = source.split("\n").map((line) => line.trim());
  const statements: Statement[] = [];
  let fence: Fence | undefined;
  let pastDepth = Infinity;
  let isPastList = false;
  for (const [at, text] of lines.entries()) {
    const isFenced = fence !== undefined;
    if (fence ? closesFence(fence, text) : fenceOf(text)) {
      fence = fence ? undefined : fenceOf(text);
      continue;
    }
    const heading = isFenced ? undefined : headingOf(text);
    if (heading && heading.depth <= pastDepth) pastDepth = tellsOfThePast(heading.title) ? heading.depth : Infinity;
    const [previous = "", next = ""] = [lines[at - 1], lines[at + 1]];
    const isPast = pastDepth < Infinity || (isPastList && (isFenced || ITEM.test(text)));
    if (text && !isFenced && !ITEM.test(text)) isPastList = /[:：]\**$/.test(text) && tellsOfThePast(text);
    if (isPast || !/\w/.test(text)) continue;
    statements.push({
      line: at + 1,
      text: isFenced ? quoteCode(text) : text,
      isFenced,
      before: isFenced || startsBlock(text) || headingOf(previous) ? "" : `${previous} `,
      after: isFenced || heading || startsBlock(next) ? "" : ` ${next}`,
    });
  }
  return statements;
}

/** The sentence says that the thing is gone or banned, though perhaps on the line before or after. */
export function disowns({ text, before, after }: Statement, { start, end }: { start?: number; end?: number }): boolean {
  if (start === undefined || end === undefined) return false;
  return saysItIsGone(before + text + after, { start: before.length + start, end: before.length + end });
}
