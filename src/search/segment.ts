import { DAY_MS } from "../core/dates.js";
import { type ArchivedEntry, type Entry, type Reason, SHORT_ID_LENGTH } from "../core/entry.js";
import { SECTIONS } from "../core/section.js";
import { dateTerms, prefixTerms, type Token, tagTerm, tokenize } from "./terms.js";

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
const shortIdNumber = (id: string): number => Number.parseInt(id.slice(0, SHORT_ID_LENGTH), 16);

/** FNV-1a. A result is checked against its text afterwards, so a collision finds nothing. */
function hashOf(term: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < term.length; at++) hash = Math.imul(hash ^ term.charCodeAt(at), 0x01000193);
  return hash;
}

const tokensOf = ({ text, tags, group }: Entry): Token[] =>
  tokenize(tags.length > 0 || group ? [text, ...tags, group].join("\n") : text);
const labelsOf = ({ tags, date }: Entry): string[] => [...tags.map(tagTerm), ...(date ? dateTerms(date) : [])];
const termsOf = (token: Token): string[] => [token.term, ...prefixTerms(token)];

export const entryTerms = (entry: Entry): Set<string> =>
  new Set([...labelsOf(entry), ...tokensOf(entry).flatMap(termsOf)]);

type Row = [Entry["id"], Entry["section"], string, Entry["date"], string[], number, number, ...(string | undefined)[]];

/** Half the size of the entry as JSON. Whether it is pinned is among its traits. */
function toRow(entry: Entry | ArchivedEntry): string {
  const { id, section, text, date, tags, span, marker, group, source } = entry;
  const row: Row = [
    id,
    section,
    text,
    date,
    tags,
    span?.start ?? 0,
    span?.end ?? 0,
    marker,
    "reason" in entry ? entry.reason : "",
  ];
  if (group || source) row.push(group, source);
  return JSON.stringify(row);
}

function fromRow(json: string, pinned: boolean, file?: string): Entry | ArchivedEntry {
  const [id, section, text, date, tags, start, end, marker, reason, group, source] = JSON.parse(json) as Row;
  const entry = {
    id,
    section,
    text,
    date,
    tags,
    pinned,
    span: { start, end },
    marker,
    group: group ?? undefined,
    source: source ?? undefined,
  };
  return reason ? { ...entry, reason: reason as Reason, file } : entry;
}

function post(postings: number[], number: number): void {
  const last = postings.length > 0 ? (postings[postings.length - 1] as number) : -1;
  if (last >> 8 !== number) postings.push((number << 8) | 1);
  else if ((last & 255) < 255) postings[postings.length - 1] = last + 1;
}

export function buildSegment(entries: readonly (Entry | ArchivedEntry)[]): Buffer {
  const byTerm = new Map<number, number[]>();
  const listOf = (term: string): number[] => {
    const hash = hashOf(term);
    return byTerm.get(hash) ?? (byTerm.set(hash, []).get(hash) as number[]);
  };
  const listsByToken = new Map<string, number[][]>();
  const lengths = entries.map((entry, number) => {
    const tokens = tokensOf(entry);
    for (let at = 0; at < tokens.length; at++) {
      const token = tokens[at] as Token;
      const lists =
        listsByToken.get(token.term) ??
        (listsByToken.set(token.term, termsOf(token).map(listOf)).get(token.term) as number[][]);
      for (let next = 0; next < lists.length; next++) post(lists[next] as number[], number);
    }
    for (const label of labelsOf(entry)) post(listOf(label), number);
    return tokens.length;
  });
  const terms = Int32Array.from(byTerm.keys()).sort();
  const lists = Array.from(terms, (hash) => byTerm.get(hash) as number[]);
  const starts = [0];
  for (const { length } of lists) starts.push((starts.at(-1) as number) + length);
  const postings = new Int32Array(starts.at(-1) as number);
  lists.forEach((list, index) => void postings.set(list, starts[index]));
  const json = entries.map(toRow);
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

/** `data` must start on a 4-byte boundary. `file` is the archive file that it indexes. */
export function readSegment(data: Buffer, file?: string): Segment {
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
    entry: (number) =>
      fromRow(
        json.toString("utf8", offsets[number], offsets[number + 1]),
        Boolean((segment.traits[number] as number) & PINNED),
        file,
      ),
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

/** Past this many look-ups, indexing the ids beats scanning for each. */
const SCANS_BEFORE_INDEXING = 200;

/** Finds the entries whose short id is that of a given one, itself included. */
export function namesakeFinder(segments: readonly Segment[]): (id: string) => (Entry | ArchivedEntry)[] {
  let scans = 0;
  let holders: Map<number, Segment[]> | undefined;
  return (id) => {
    if (++scans === SCANS_BEFORE_INDEXING) {
      holders = new Map();
      for (const segment of segments)
        for (const short of new Set(segment.shortIds)) holders.set(short, [...(holders.get(short) ?? []), segment]);
    }
    const wanted = shortIdNumber(id);
    const found: (Entry | ArchivedEntry)[] = [];
    for (const { shortIds, entry } of holders ? (holders.get(wanted) ?? []) : segments) {
      for (let at = shortIds.indexOf(wanted); at >= 0; at = shortIds.indexOf(wanted, at + 1)) found.push(entry(at));
    }
    return found;
  };
}
