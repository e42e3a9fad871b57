import type { ErrorCode } from "../core/error-codes.js";
import { MemoryError } from "../core/errors.js";
import type { Explanation } from "../messages/catalogue.js";

/** Something that makes a file invalid. */
export interface Finding {
  line: number;
  code: ErrorCode;
  explanation: Explanation;
}

/** @throws {MemoryError} the first of `findings`. */
export function refuseInvalid(findings: readonly Finding[], file?: string): void {
  const [first] = findings;
  if (first) throw new MemoryError(first.code, first.explanation, { line: first.line, file });
}
