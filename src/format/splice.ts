import type { Entry, Span } from "../core/entry.js";
import { MemoryError } from "../core/errors.js";
import { PUBLIC_FIELDS } from "../core/metadata.js";
import { say } from "../messages/format.js";
import { byteOrderMark, isBlank, lineEnding, rawLines } from "./lines.js";

/** Replaces the lines of a span, which is empty for an insertion. */
export interface Edit extends Span {
  lines: string[];
  /** The new lines are a list item, which may touch other items. */
  isItem?: boolean;
}

/** Ends any list or paragraph above it, and is no entry. */
export const SEPARATOR = ["", "<!-- -->", ""];

/** Tries again with separators in the rare case that what `print` wrote runs together with its neighbours. */
export const retrySetApart = <T>(print: (setApart: boolean) => T | undefined): T | undefined =>
  print(false) ?? print(true);

/** Applies `edits` and parses the result. Printing a whole tree would restyle what people wrote. */
export function spliceChecked<T>(
  source: string,
  entries: readonly Entry[],
  edits: readonly Edit[],
  read: (source: string) => T | undefined,
): T {
  const mark = byteOrderMark(source);
  const result = retrySetApart((setApart) => read(mark + splicedLines(source, entries, edits, setApart).join("")));
  if (result) return result;
  throw new MemoryError("unstorable", say.unstorable());
}

export function splicedLines(
  source: string,
  entries: readonly Entry[],
  edits: readonly Edit[],
  setApart: boolean,
): string[] {
  const original = rawLines(source);
  const eol = lineEnding(source);
  const items = entries.flatMap(({ span, marker }) => (span && marker ? [span] : []));
  const [itemStarts, itemEnds] = [new Set(items.map(({ start }) => start)), new Set(items.map(({ end }) => end))];
  const output: string[] = [];
  let last: "blank" | "item" | "other" = "blank";
  let cursor = 0;
  /** What the seam before the next original line needs. */
  let seam: "nothing" | "one-blank-less" | "a-blank" = "nothing";

  const emit = (line: string): void => {
    if (output.length > 0 && !/[\r\n]$/.test(output.at(-1) as string)) output[output.length - 1] += eol;
    output.push(line);
    last = isBlank(line) ? "blank" : "other";
  };
  const copyUpTo = (end: number): void => {
    for (; cursor < end; cursor++) {
      const line = original[cursor] as string;
      const isSurplus = seam === "one-blank-less" && last === "blank" && isBlank(line);
      if (seam === "a-blank" && !isBlank(line) && !(last === "item" && itemStarts.has(cursor))) emit(eol);
      seam = "nothing";
      if (!isSurplus) emit(line);
      if (itemEnds.has(cursor + 1)) last = "item";
    }
  };

  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    copyUpTo(edit.start);
    const isInsertion = edit.start === edit.end;
    const joinsList = edit.isItem && (last as string) === "item";
    if (isInsertion && last !== "blank" && !joinsList) emit(eol);
    const lines = setApart ? [...SEPARATOR, ...edit.lines, ...(edit.lines.length > 0 ? SEPARATOR : [])] : edit.lines;
    for (const line of lines) emit(line + eol);
    if (edit.isItem && !setApart) last = "item";
    if (edit.lines.length === 0) seam = "one-blank-less";
    else if (isInsertion && !joinsList) seam = "a-blank";
    cursor = Math.max(cursor, edit.end);
  }
  copyUpTo(original.length);
  return output;
}

/** Whether both lists say the same, in any order. */
export function sameEntries<T extends Entry>(
  expected: readonly T[],
  actual: readonly T[],
  keyOf: (entry: T) => string,
): boolean {
  const [wanted, found] = [expected.map(keyOf).sort(), actual.map(keyOf).sort()];
  return wanted.length === found.length && wanted.every((key, index) => key === found[index]);
}

export const contentKey = (entry: Entry): string =>
  `${entry.section} ${PUBLIC_FIELDS.map((field) => entry[field] || "")} ${entry.text}`;
