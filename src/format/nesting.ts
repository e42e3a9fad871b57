import { MemoryError } from "../core/errors.js";
import { MAX_NESTING, MAX_PARSED_LINES } from "../core/limits.js";
import { say } from "../messages/format.js";

const CONTAINER = /[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)])(?=[ \t]))/y;

export const tooDeep = (line: number): MemoryError =>
  new MemoryError("too-deep", say.tooDeep({ limit: MAX_NESTING }), { line });

export function checkLineCount(count: number): void {
  if (count > MAX_PARSED_LINES) throw new MemoryError("too-large", say.tooManyLines());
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
