import type { Span } from "../core/entry.js";

export const byteOrderMark = (source: string): string => (source.startsWith("\uFEFF") ? "\uFEFF" : "");
const withoutMark = (source: string): string => source.slice(byteOrderMark(source).length);

/** The lines of `source`, each with its own ending, without a byte-order mark. */
export const rawLines = (source: string): string[] =>
  withoutMark(source).match(/[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+$/g) ?? [];

/** The lines of `source`, without endings or a byte-order mark. */
export function splitLines(source: string): string[] {
  const lines = withoutMark(source).split(source.includes("\r") ? /\r\n|\r|\n/ : "\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

export const lineEnding = (source: string): string => /\r\n|\r|\n/.exec(source)?.[0] ?? "\n";
export const isBlank = (line: string | undefined): boolean => !line?.trim();
export const linesOf = (lines: readonly string[], { start, end }: Span): string[] => lines.slice(start, end);

/** `line` without its first `width` columns of indentation. */
export function dedent(line: string, width: number): string {
  let at = 0;
  while (at < width && line[at] === " ") at++;
  return line.slice(at);
}

export interface Fence {
  /** The run of backticks or tildes. */
  mark: string;
  info: string;
}

export function fenceOf(line: string): Fence | undefined {
  const [, mark, info = ""] = /^\s*(`{3,}(?=[^`]*$)|~{3,})(.*)$/.exec(line) ?? [];
  return mark ? { mark, info: info.trim().toLowerCase() } : undefined;
}

export function closesFence(open: Fence, line: string): boolean {
  const fence = fenceOf(line);
  return fence?.info === "" && fence.mark.startsWith(open.mark);
}

/** The level and title of a `#` heading. People leave out the space after `##`, too. */
export function headingOf(line: string): { depth: number; title: string } | undefined {
  const [, marks, rest = ""] = /^ {0,3}(#{1,6})(?!#)(.*)$/.exec(line) ?? [];
  return marks ? { depth: marks.length, title: rest.trim().replace(/\s#+$/, "").trim() } : undefined;
}

/** `text` behind `marker`. Indenting the rest keeps a heading or fence in it from reaching the file around it. */
export function asItem(marker: string, text: string): string[] {
  const indent = " ".repeat(marker.length + 1);
  return text.split("\n").map((line, index) => (index === 0 ? `${marker} ${line}` : line && indent + line));
}

export const hasConflictMarker = (text: string): boolean => /^(?:<{7}|>{7}|\|{7})(?: |\r?$)/m.test(text);
