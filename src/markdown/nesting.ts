import { MemoryError } from "../errors.js";
import { MAX_NESTING, MAX_PARSED_LINES } from "../memory/limits.js";

const CONTAINER = /[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)])(?=[ \t]))/y;

export const tooDeep = (line: number): MemoryError =>
  new MemoryError("too-deep", `This is nested more than ${MAX_NESTING} deep, which is the limit.`, {
    hint: "Flatten it, or leave it out.",
    line,
  });

export function checkLineCount(count: number): void {
  if (count <= MAX_PARSED_LINES) return;
  throw new MemoryError("too-large", "The text has more lines than the limit of 20,000.", {
    hint: "Split it, or leave out what is not memory.",
  });
}

/** Refuses deep lists and quotes before remark sees them, since it takes quadratic time on them. */
export function checkNesting(lines: readonly string[]): void {
  const open: number[] = [];
  lines.forEach((line, index) => {
    const indent = line.search(/\S/);
    if (indent < 0 || /^[-*_ \t]{3,200}$/.test(line)) return;
    while ((open.at(-1) ?? -1) >= indent) open.pop();
    CONTAINER.lastIndex = 0;
    while (CONTAINER.test(line)) {
      if (open.push(CONTAINER.lastIndex - 1) > MAX_NESTING) throw tooDeep(index + 1);
    }
  });
}
