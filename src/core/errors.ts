import { type Explanation, localize, type Message } from "../messages/catalogue.js";
import { say } from "../messages/core.js";
import { type Language, userLanguage } from "../messages/language.js";

import type { ErrorCode } from "./error-codes.js";

export interface ErrorDetails {
  /** What the user can do next. */
  hint: string;
  file?: string;
  line?: number;
  /** A sentence to paste back to the model whose reply was refused. */
  forModel?: string;
}
type Place = Omit<ErrorDetails, "hint">;

/** A refusal: its message names the cause in the user's language, and nothing was written. */
export class MemoryError extends Error {
  override readonly name = "MemoryError";
  readonly code: ErrorCode;
  /** The cause and the next step in every language, and the values that they name. */
  readonly explanation: Explanation;
  readonly details: ErrorDetails;

  constructor(code: ErrorCode, explanation: Explanation, place: Place = {}) {
    super(localize(explanation.cause));
    this.code = code;
    this.explanation = explanation;
    this.details = { ...place, hint: localize(explanation.hint) };
  }

  /** The same refusal, placed by a caller that knows more. Details already set win. */
  at(place: Place): MemoryError {
    const own = Object.entries(this.details).filter(([, value]) => value !== undefined);
    return new MemoryError(this.code, this.explanation, { ...place, ...Object.fromEntries(own) });
  }
}

/** A cause with a next step of the caller's choosing. */
export const explain = (cause: Message, hint: Message): Explanation => say.explained({ cause, hint });

/** Runs `action`, adding `place` to a refusal that it throws. */
export function located<T>(place: Place, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof MemoryError ? error.at(place) : error;
  }
}

/** The result of `action`, or nothing if it fails. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

function listSystemErrors(): Record<string, () => Explanation> {
  const { permission, space, ...byCode } = say.system;
  return { EACCES: permission, EPERM: permission, ENOSPC: space, EDQUOT: space, ...byCode };
}

/** Any failure as a refusal that every interface can show. */
export function toMemoryError(error: unknown): MemoryError {
  if (error instanceof MemoryError) return error;
  const known = listSystemErrors()[errorCode(error) ?? ""];
  if (known) return new MemoryError("system", known(), { file: (error as NodeJS.ErrnoException).path });
  const cause = error instanceof Error ? error.message : String(error);
  return new MemoryError("unexpected", say.unexpected({ cause }));
}

/** The cause of a failure, after its place, and the next step. */
export function explainError(error: unknown): Explanation {
  const { explanation, details } = toMemoryError(error);
  const { file, line } = details;
  const { cause, hint } = explanation;
  if (file) return explain(say.inFile({ place: line ? `${file}:${line}` : file, cause }), hint);
  return line ? explain(say.onLine({ line, cause }), hint) : explanation;
}

/** The place, the cause, the next step and any sentence for the model, as lines of text. */
export function describeError(error: unknown, language: Language = userLanguage()): string {
  const { forModel } = toMemoryError(error).details;
  return explainError(error)[language] + (forModel ? `\n${say.pasteBack()[language]}\n  ${forModel}` : "");
}

export const tooLarge = (limit: number, file?: string): MemoryError => {
  const size = limit < 1024 * 1024 ? `${limit / 1024} KB` : `${limit / 1024 / 1024} MB`;
  return new MemoryError("too-large", say.tooLarge({ size }), { file });
};
