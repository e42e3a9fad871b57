// The label that a context block puts after an entry's text. It is in braces, since a fact may end in "(2027-01-02)".
import type { Entry } from "./entry.js";
import { isGlob } from "./paths.js";

const isScope = (path: string): boolean => isGlob(path) || path.endsWith("/");

/** The entry's date, and its paths if they limit it to a glob or a folder. Empty if it has neither. */
export function formatLabel({ date, paths }: Pick<Entry, "date" | "paths">): string {
  if (!paths.some(isScope)) return date ? `{${date}}` : "";
  return `{${date ? `${date}, ` : ""}paths: ${paths.map((path) => `\`${path}\``).join(", ")}}`;
}

/** A label at the end of a text, also as a chat window escapes or renders it. Globs may have braces of their own. */
export const LABEL =
  /(?:^|\s|(?<=[^\0-\x7f]))\\?\{(?:\d{4}-\d\d-\d\d\\?|(?:\d{4}-\d\d-\d\d, paths: |paths: (?=`|[^\s"'[{]*(?:, \S+){0,50}\}$))(?:[^{}\n]|\{[^{}\n]*\})+)\}$/;
