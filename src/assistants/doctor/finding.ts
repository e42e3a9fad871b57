import type { Explanation, Message } from "../../messages/catalogue.js";

export interface Finding {
  /** After an error, the memory does not reach the model or proposals do not come back. */
  level: "ok" | "warning" | "error";
  code: string;
  message: Message;
  fix?: Message;
}

export const success = (code: string, message: Message): Finding => ({ level: "ok", code, message });

export function warning(code: string, { cause, hint }: Explanation): Finding {
  return { level: "warning", code, message: cause, fix: hint };
}

export const failure = (code: string, why: Explanation): Finding => ({ ...warning(code, why), level: "error" });
