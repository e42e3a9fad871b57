import { readDate } from "../memory/dates.js";
import type { Metadata } from "../memory/entry.js";
import { escapeCharacter } from "../memory/text.js";

const WORD = /(?:source|replaces):"(?:[^"\\]|\\.)*"|[^\s,，;]+/gi;
/** "3 November 2026" is the most words that a date takes. */
const LONGEST_DATE = 3;

/** Reads the inside of an entry's trailing comment. Words that it does not know are kept as the note. */
export function parseMetadata(comment: string): Metadata {
  const metadata: Metadata = { date: null, tags: [], pinned: false };
  const words: string[] = comment.match(WORD) ?? [];
  const unknown: string[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as string;
    const dateLength = metadata.date ? 0 : takeDate(words.slice(at, at + LONGEST_DATE), metadata);
    const [, key, value = ""] = /^(source|replaces):(.+)$/i.exec(word) ?? [];
    if (dateLength > 0) at += dateLength - 1;
    else if (/^#./.test(word)) metadata.tags.push(word.slice(1));
    else if (/^pinned$/i.test(word) && !/^not$/i.test(unknown.at(-1) ?? "")) metadata.pinned = true;
    else if (key) metadata[key.toLowerCase() as "source" | "replaces"] = unquote(value);
    else unknown.push(word);
  }
  if (unknown.length > 0) metadata.note = isEmpty(metadata) ? comment.trim() : unknown.join(" ");
  return metadata;
}

function takeDate(words: readonly string[], metadata: Metadata): number {
  for (let length = 1; length <= words.length; length++) {
    metadata.date = readDate(words.slice(0, length).join(" ")) ?? null;
    if (metadata.date) return length;
  }
  return 0;
}

/** It holds nothing that this tool writes. */
export const isEmpty = ({ date, tags, pinned, source, replaces }: Metadata): boolean =>
  !date && tags.length === 0 && !pinned && !source && !replaces;

/** The inside of the comment for `metadata`. */
export function formatMetadata({ date, tags, pinned, source, replaces, note }: Metadata): string {
  const words = [
    date,
    ...tags.map((tag) => `#${tag}`),
    pinned && "pinned",
    source && `source:${quote(source)}`,
    replaces && `replaces:${quote(replaces)}`,
    note,
  ];
  return words.filter(Boolean).join(" ");
}

/** Angle brackets are escaped so that a value cannot close the comment. */
const quote = (value: string): string =>
  /^[\w./:@#+-]+$/.test(value)
    ? value
    : JSON.stringify(value).replace(/[<>\u007f-\u009f\u2028\u2029]/g, escapeCharacter);

function unquote(value: string): string {
  try {
    return value.startsWith('"') ? String(JSON.parse(value)) : value;
  } catch {
    return value;
  }
}
