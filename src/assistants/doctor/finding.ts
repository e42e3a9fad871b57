import { describeError } from "../../core/errors.js";

export interface Finding {
  /** After an error, the memory does not reach the model or proposals do not come back. */
  level: "ok" | "warning" | "error";
  code: string;
  message: string;
  fix?: string;
}

export const fine = (code: string, message: string): Finding => ({ level: "ok", code, message });
export const warning = (code: string, message: string, fix: string): Finding => ({
  level: "warning",
  code,
  message,
  fix,
});
export const failure = (code: string, message: string, fix: string): Finding => ({
  level: "error",
  code,
  message,
  fix,
});

/** From the text of `describeError`: the cause, then the next step. */
export function failureFromText(code: string, text: string): Finding {
  const [message = "", ...fix] = text.split("\n");
  return failure(code, message, fix.join(" "));
}

export const failureFrom = (code: string, error: unknown): Finding => failureFromText(code, describeError(error));
