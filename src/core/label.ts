// The label that a context block puts after an entry's text. It is in braces, since a fact may end in "(2027-01-02)".
import type { Entry } from "./entry.js";
import { isGlob } from "./paths.js";

const isScope = (path: string): boolean => isGlob(path) || path.endsWith("/");

/** The entry's date, and its paths if they limit it to a glob or a folder. Empty if it has neither. */
export function formatLabel({ date, paths }: Pick<Entry, "date" | "paths">): string {
  if (!paths.some(isScope)) return date ? `{${date}}` : "";
  return `{${date ? `${date}, ` : ""}paths: ${paths.map((path) => `\`${path}\``).join(", ")}}`;
}

/** Also as a chat window escapes, wraps or renders it. A glob may have braces of its own; JSON and YAML have quotes or brackets. */
const LABEL =
  /(?:^|\s|(?<=[^\0-\x7f]))\\?\{(?:\d{4}-\d\d-\d\d\\?|(?:\d{4}-\d\d-\d\d,\s+)?paths:\s+(?=`|[^\s"'[]{0,200}[*/?.])(?:[^{}]|\{[^{}]{0,200}\}){1,4000})\}(?:\s*\([^\n]{1,1000}\)|[.。])?$/;

/** `text` without a label at its end, and without the remark in brackets that may follow one. */
export const removeLabel = (text: string): string => (text.includes("}") ? text.replace(LABEL, "").trimEnd() : text);
