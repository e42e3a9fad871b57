import { DAY_MS } from "../memory/dates.js";
import { type ArchivedEntry, type Entry, SHORT_ID_LENGTH } from "../memory/entry.js";
import { SECTIONS } from "../memory/section.js";
import { dateTerms, prefixTerms, tagTerm, tokenize } from "./terms.js";

// A segment is the inverted index of one file, as 32-bit integers that are searched where they lie, so that loading
// it costs nothing for each entry. After the three counts come the columns below, and then each entry as JSON.

export interface Segment {
  size: number;
  totalLength: number;
  /** Sorted hashes of the terms. */
  terms: Int32Array;
  /** Where each term's postings start, and one more for the end. */
  starts: Int32Array;
  /** An entry's number, shifted left by a byte, and how often it has the term. */
  postings: Int32Array;
  lengths: Int32Array;
  /** Days since 1970, or 0 for none. */
  days: Int32Array;
  /** The section's number, and the flags below. */
  traits: Int32Array;
  shortIds: Int32Array;
  entry(number: number): Entry | ArchivedEntry;
}

export const SECTION_BITS = 7;
export const PINNED = 8;
/** Replaced or removed. */
export const RETIRED = 16;

export const dayNumber = (date: string): number => Date.parse(date) / DAY_MS;
export const shortIdNumber = (id: string): number => Number.parseInt(id.slice(0, SHORT_ID_LENGTH), 16);

/** FNV-1a. A result is checked against its text afterwards, so a collision finds nothing. */
function hashOf(term: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < term.length; at++) hash = Math.imul(hash ^ term.charCodeAt(at), 0x01000193);
  return hash;
}

/** The terms of an entry, with repeats, and how many of them are its text. */
export function entryTerms({ text, tags, group, date }: Entry): { terms: string[]; length: number } {
  const tokens = tokenize(tags.length > 0 || group ? [text, ...tags, group].join("\n") : text);
  const terms = [...tags.map(tagTerm), ...(date ? dateTerms(date) : [])];
  for (const token of tokens) terms.push(token.term, ...prefixTerms(token));
  return { terms, length: tokens.length };
}

export function buildSegment(entries: readonly (Entry | ArchivedEntry)[]): Buffer {
  const byTerm = new Map<number, number[]>();
  const lengths = entries.map((entry, number) => {
    const { terms, length } = entryTerms(entry);
    for (const term of terms) {
      const hash = hashOf(term);
      const postings = byTerm.get(hash);
      const last = postings?.[postings.length - 1] ?? -1;
      if (!postings) byTerm.set(hash, [(number << 8) | 1]);
      else if (last >> 8 !== number) postings.push((number << 8) | 1);
      else if ((last & 255) < 255) postings[postings.length - 1] = last + 1;
    }
    return length;
  });
  const terms = Int32Array.from(byTerm.keys()).sort();
  const postings: number[] = [];
  const starts = [0];
  for (const hash of terms) {
    for (const posting of byTerm.get(hash) as number[]) postings.push(posting);
    starts.push(postings.length);
  }
  const json = entries.map((entry) => JSON.stringify(entry));
  const offsets = [0];
  for (const text of json) offsets.push((offsets.at(-1) as number) + Buffer.byteLength(text));
  const columns = [
    [entries.length, terms.length, lengths.reduce((sum, length) => sum + length, 0)],
    terms,
    starts,
    postings,
    lengths,
    entries.map(({ date }) => (date ? dayNumber(date) : 0)),
    entries.map(
      (entry) =>
        SECTIONS.indexOf(entry.section) |
        (entry.pinned ? PINNED : 0) |
        ("reason" in entry && entry.reason !== "aged" ? RETIRED : 0),
    ),
    entries.map(({ id }) => shortIdNumber(id)),
    offsets,
  ];
  return Buffer.concat([
    ...columns.map((column) => new Uint8Array(new Int32Array(column).buffer)),
    Buffer.from(json.join("")),
  ]);
}

/** `data` must start on a 4-byte boundary. */
export function readSegment(data: Buffer): Segment {
  let at = data.byteOffset;
  const column = (length: number): Int32Array => {
    at += length * 4;
    return new Int32Array(data.buffer, at - length * 4, length);
  };
  const counts = column(3);
  const [size, termCount, totalLength] = [counts[0], counts[1], counts[2]] as [number, number, number];
  const terms = column(termCount);
  const starts = column(termCount + 1);
  const postings = column(starts[termCount] as number);
  const segment = {
    size,
    totalLength,
    terms,
    starts,
    postings,
    lengths: column(size),
    days: column(size),
    traits: column(size),
    shortIds: column(size),
  };
  const offsets = column(size + 1);
  const json = data.subarray(at - data.byteOffset);
  return {
    ...segment,
    entry: (number) => JSON.parse(json.toString("utf8", offsets[number], offsets[number + 1])) as Entry,
  };
}

const NONE = new Int32Array();

/** The postings of `term` in each of `segments`. */
export function postingsOf(segments: readonly Segment[], term: string): Int32Array[] {
  const hash = hashOf(term);
  return segments.map(({ terms, starts, postings }) => {
    let low = 0;
    for (let high = terms.length; low < high; ) {
      const middle = (low + high) >> 1;
      if ((terms[middle] as number) < hash) low = middle + 1;
      else high = middle;
    }
    return terms[low] === hash ? postings.subarray(starts[low], starts[low + 1]) : NONE;
  });
}
