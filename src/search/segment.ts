import { addTo } from "../core/collections.js";
import { DAY_MS } from "../core/dates.js";
import { type ArchivedEntry, type Entry, SHORT_ID_LENGTH } from "../core/entry.js";
import { emptyMetadata, mapFields, PUBLIC_FIELDS } from "../core/metadata.js";
import { dateTerms, prefixTerms, type Token, tagTerm, tokenize } from "./terms.js";

// A segment is the inverted index of one file, as 32-bit integers that are searched where they lie, so that loading
// it costs nothing for each entry. After the three counts come the columns below, and then each entry as JSON.

/** Only an archived one has a reason and a file. */
export type IndexedEntry = Entry & Partial<ArchivedEntry>;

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
  entry(number: number): IndexedEntry;
}

export const SECTION_BITS = 7;
export const PINNED = 8;
/** Replaced or removed. */
export const RETIRED = 16;

export const dayNumber = (date: string): number => Date.parse(date) / DAY_MS;
export const shortIdNumber = (id: string): number => Number.parseInt(id.slice(0, SHORT_ID_LENGTH), 16);

/** FNV-1a. A result is checked against its text afterwards, so a word's collision finds nothing. */
export function hashTerm(term: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < term.length; at++) hash = Math.imul(hash ^ term.charCodeAt(at), 0x01000193);
  return hash;
}

export const tokensOf = ({ text, tags, group }: Entry): Token[] =>
  tokenize(tags.length > 0 || group ? [text, ...tags, group].join("\n") : text);
export const labelsOf = ({ tags, date }: Entry): string[] => [...tags.map(tagTerm), ...(date ? dateTerms(date) : [])];
export const termsOf = (token: Token): string[] => [token.term, ...prefixTerms(token)];

export const entryTerms = (entry: Entry): Set<string> =>
  new Set([...labelsOf(entry), ...tokensOf(entry).flatMap(termsOf)]);

type Row = [string, Entry["section"], string, number, number, string, ArchivedEntry["reason"] | "", ...unknown[]];

/** The marks on a recalled entry depend on when it was confirmed, and beside what. */
const ROW_FIELDS = [...PUBLIC_FIELDS, "confirmed" as const, "beside" as const, "baseline" as const];

/** An entry's values without their names, which halves its JSON. Empty ones at the end are left out. */
export function toRow(entry: IndexedEntry): string {
  const { id, section, text, span, marker, reason = "", group } = entry;
  const fields = ROW_FIELDS.map((field) => entry[field]);
  const row = [id, section, text, span?.start, span?.end, marker, reason, ...fields, group, entry.origin];
  return JSON.stringify(row.slice(0, row.findLastIndex(Boolean) + 1));
}

function fromRow(json: string, file?: string): IndexedEntry {
  const [id, section, text, start, end, marker, reason, ...rest] = JSON.parse(json) as Row;
  const empty = emptyMetadata();
  const fields = mapFields(ROW_FIELDS, (field) => rest.shift() ?? empty[field]);
  const entry = { id, section, text, ...fields, span: { start, end }, marker, group: rest.shift() as string };
  const origin = rest.shift() as Entry["origin"];
  if (origin) Object.assign(entry, { origin });
  return reason ? { ...entry, reason, file: origin?.file ?? file } : entry;
}

/** `file` is the archive file that it indexes. */
export function readSegment(bytes: Buffer, file?: string): Segment {
  const data = bytes.byteOffset % 4 === 0 ? bytes : Buffer.from(new Uint8Array(bytes).buffer);
  let at = data.byteOffset;
  const column = (length: number): Int32Array => {
    at += length * 4;
    return new Int32Array(data.buffer, at - length * 4, length);
  };
  const [size = 0, termCount = 0, totalLength = 0] = column(3);
  const [terms, starts] = [column(termCount), column(termCount + 1)];
  const postings = column(starts[termCount] as number);
  const [lengths, days, traits, shortIds] = [column(size), column(size), column(size), column(size)];
  const offsets = column(size + 1);
  const rows = data.subarray(at - data.byteOffset);
  const entry: Segment["entry"] = (number) =>
    fromRow(rows.toString("utf8", offsets[number], offsets[number + 1]), file);
  return { size, totalLength, terms, starts, postings, lengths, days, traits, shortIds, entry };
}

const NONE = new Int32Array();

/** The postings of `term` in each of `segments`. */
export function findPostings(segments: readonly Segment[], term: string): Int32Array[] {
  const hash = hashTerm(term);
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
export function makeShortIdFinder(segments: readonly Segment[]): (id: string) => IndexedEntry[] {
  let scans = 0;
  let holders: Map<number, Segment[]> | undefined;
  return (id) => {
    if (++scans === SCANS_BEFORE_INDEXING) {
      holders = new Map();
      for (const segment of segments) for (const short of new Set(segment.shortIds)) addTo(holders, short, segment);
    }
    const wanted = shortIdNumber(id);
    const found: IndexedEntry[] = [];
    for (const { shortIds, entry } of holders ? (holders.get(wanted) ?? []) : segments)
      for (let at = shortIds.indexOf(wanted); at >= 0; at = shortIds.indexOf(wanted, at + 1)) found.push(entry(at));
    return found;
  };
}
