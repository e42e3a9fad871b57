// The label that a context block puts after an entry's text. It is in braces, since a fact may end in "(2027-01-02)".
import type { Entry } from "./entry.js";
import { codeSpans } from "./normalize.js";
import { isExclusion, isGlob, splitPaths } from "./paths.js";
import { MASK } from "./text.js";

export const isScope = (path: string): boolean => isGlob(path) || isExclusion(path) || path.endsWith("/");

/** A label with other paths could not be told from the text when it comes back. */
const fitLabel = (paths: readonly string[]): boolean => /^[^`}]{1,800}$/.test(paths.join());

/** The entry's date, and its paths if they limit it to a glob or a folder, or if it `showsFiles`. Empty if it has neither. */
export function formatLabel({ date, paths }: Pick<Entry, "date" | "paths">, showsFiles = false): string {
  if (!paths.some(isScope) && !(showsFiles && fitLabel(paths))) return date ? `{${date}}` : "";
  return `{${date ? `${date}, ` : ""}paths: ${paths.map((path) => `\`${path}\``).join(", ")}}`;
}

/** Also as a chat window escapes, wraps or renders it. A glob may have braces of its own; JSON and YAML have quotes or brackets. */
const LABEL =
  /(?:^|\s|(?<=[^\0-\x7f]))\\?\{(?:\d{4}-\d\d-\d\d\\?|(?:\d{4}-\d\d-\d\d,\s+paths:\s+(?!["'])|paths:\s+(?=`|[^\s"'[]{0,200}[*/?.]))(?:[^{}]|\{[^{}]{0,200}\}){1,4000})\}(?:\s*\([^\n]{1,1000}\)|[.。])?$/;

/** `text` without a label at its end, and without the remark in brackets that may follow one. */
export const removeLabel = (text: string): string => (text.includes("}") ? text.replace(LABEL, "").trimEnd() : text);

/** The paths in the label at the end of `text`, if it names any. */
export function readLabelPaths(text: string): string[] | undefined {
  const label = text.includes("paths:") ? LABEL.exec(text)?.[0] : undefined;
  const list = label && /paths:\s+((?:[^{}]|\{[^{}]*\})+)\}/.exec(label)?.[1];
  if (!list || list.includes(MASK)) return undefined;
  const paths = list.includes("`") ? codeSpans(list) : splitPaths(list.replaceAll("、", ","));
  // A chat window escapes what would be Markdown, and a terminal wraps long lines.
  return paths.map((path) => path.replace(/\\(?=[_*[\]{}]|$)|\n\s*/g, "").trim());
}
