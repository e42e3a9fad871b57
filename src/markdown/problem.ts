import { MemoryError } from "../errors.js";

/** Something that makes a file invalid. */
export interface Problem {
  line: number;
  code: string;
  message: string;
  hint: string;
}

/** @throws {MemoryError} the first of `problems`. */
export function refuseProblems(problems: readonly Problem[], file?: string): void {
  const [first] = problems;
  if (first) throw new MemoryError(first.code, first.message, { hint: first.hint, line: first.line, file });
}
