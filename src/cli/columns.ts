import { CJK_LETTERS } from "../core/text.js";
import { localize, type Message } from "../messages/catalogue.js";
import { userLanguage } from "../messages/language.js";

const WIDE_CHARACTER = new RegExp(`[${CJK_LETTERS}\\u3000-\\u303f\\uff01-\\uff60]`, "g");

/** The columns that `text` takes in a terminal. */
export const measureWidth = (text: string): number => text.length + (text.match(WIDE_CHARACTER)?.length ?? 0);

/** `text` in the user's language, with spaces after it up to `width` columns. */
export function padEnd(text: string | Message, width: number): string {
  const label = typeof text === "string" ? text : localize(text, userLanguage());
  return label + " ".repeat(Math.max(0, width - measureWidth(label)));
}
