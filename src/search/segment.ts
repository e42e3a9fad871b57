import { addTo } from "../core/collections.js";
import { DAY_MS } from "../core/dates.js";
import { type ArchivedEntry, type Entry, SHORT_ID_LENGTH } from "../core/entry.js";
import { hashString } from "../core/hash.js";
import { emptyMetadata, mapFields, PUBLIC_FIELDS } from "../core/metadata.js";
import type { EntryIndex } from "../store/entry-index.js";
import { dateTerms, prefixTerms, type Token, tagTerm, tokenize } from "./terms.js";

// A segment is the inverted index of a memory or of its archive.

/** Only an archived one has a reason and a file. */
export type IndexedEntry = Entry & Partial<ArchivedEntry>;

/** These have one value for each entry. */
export const ENTRY_COLUMNS = [
  // In bytes, which need no tokenising, and of which a Chinese word has about as many as an English one.
  "lengths",
  // Days since 1970, or 0 for none.
  "days",
  // The section's number, and the flags below.
  "traits",
  "shortIds",
] as const;

export type Column =
  | (typeof ENTRY_COLUMNS)[number]
  /** Sorted hashes of the terms. A result is checked against its text afterwards, so a word's collision finds nothing. */
  | "terms"
  /** Where each term's postings start, and one more for the end. */
  | "starts"
  /** An entry's number, shifted left by a byte, and how often it has the term. */
  | "postings";

export type Totals = { totalLength: number };
export type SegmentIndex = EntryIndex<Column, Totals>;

export interface Segment extends SegmentIndex {
  entry(number: number): IndexedEntry;
}

/** All that some searches look up. */
export interface Question {
  terms: readonly string[];
  paths: readonly string[];
}

export const SECTION_BITS = 7;
export const PINNED = 8;
/** Replaced or removed. */
export const RETIRED = 16;

export const dayNumber = (date: string): number => Date.parse(date) / DAY_MS;
export const shortIdNumber = (id: string): number => Number.parseInt(id.slice(0, SHORT_ID_LENGTH), 16);

export const searchedText = ({ text, tags, group }: Entry): string =>
  tags.length > 0 || group ? [text, ...tags, group].join("\n") : text;
export const tokensOf = (entry: Entry): Token[] => tokenize(searchedText(entry));
export const labelsOf = ({ tags, date }: Pick<Entry, "tags" | "date">): string[] => [
  ...tags.map(tagTerm),
  ...(date ? dateTerms(date) : []),
];
export const termsOf = (token: Pick<Token, "term" | "kind">): string[] => [token.term, ...prefixTerms(token)];

export const entryTerms = (entry: Entry): Set<string> =>
  new Set([...labelsOf(entry), ...tokensOf(entry).flatMap(termsOf)]);

type Row = [
  string,
  Entry["section"],
  string,
  number,
  number,
  string,
  ArchivedEntry["reason"] | "",
  string?,
  ...unknown[],
];

/** The marks on a recalled entry depend on when it was confirmed, and beside what. */
const ROW_FIELDS = [...PUBLIC_FIELDS, "confirmed" as const, "beside" as const, "baseline" as const];

/** An entry's values without their names, which halves its JSON. Empty ones at the end are left out. */
export function toRow(entry: IndexedEntry): string {
  const { id, section, text, span, marker, reason = "", group } = entry;
  const fields = ROW_FIELDS.map((field) => entry[field]);
  const row = [id, section, text, span?.start, span?.end, marker, reason, entry.file, ...fields, group, entry.origin];
  return JSON.stringify(row.slice(0, row.findLastIndex(Boolean) + 1));
}

function fromRow(json: string): IndexedEntry {
  const [id, section, text, start, end, marker, reason, file, ...rest] = JSON.parse(json) as Row;
  const empty = emptyMetadata();
  const fields = mapFields(ROW_FIELDS, (field) => rest.shift() ?? empty[field]);
  const entry = { id, section, text, ...fields, span: { start, end }, marker, group: rest.shift() as string };
  const origin = rest.shift() as Entry["origin"];
  if (origin) Object.assign(entry, { origin });
  return reason ? { ...entry, reason, file: origin?.file ?? file } : entry;
}

export const readSegment = (index: SegmentIndex): Segment => ({
  ...index,
  entry: (number) => fromRow(index.row(number)),
});

const NONE = new Int32Array();
/** So many terms are read at once. */
const TERMS_READ = 2048;

/** The postings of `term` in each of `segments`. */
export function findPostings(segments: readonly Segment[], term: string): Int32Array[] {
  const hash = hashString(term);
  return segments.map(({ count, read }) => {
    let [low, high] = [0, count("terms")];
    while (high - low > TERMS_READ) {
      const middle = (low + high) >> 1;
      if ((read("terms", middle, middle + 1)[0] as number) <= hash) low = middle;
      else high = middle;
    }
    const at = read("terms", low, high).indexOf(hash);
    if (at < 0) return NONE;
    const starts = read("starts", low + at, low + at + 2);
    return read("postings", starts[0], starts[1]);
  });
}

/** Past this many look-ups, indexing the ids beats scanning for each. */
const SCANS_BEFORE_INDEXING = 500;

/** Finds the entries of a segment whose short id is that of a given one, itself included. */
export function makeShortIdFinder({ read, entry }: Segment): (id: string) => IndexedEntry[] {
  let scans = 0;
  const holders = new Map<number, number[]>();
  return (id) => {
    const [shortIds, wanted] = [read("shortIds"), shortIdNumber(id)];
    if (++scans === SCANS_BEFORE_INDEXING) for (const [at, short] of shortIds.entries()) addTo(holders, short, at);
    if (scans >= SCANS_BEFORE_INDEXING) return holders.get(wanted)?.map(entry) ?? [];
    const found: IndexedEntry[] = [];
    for (let at = shortIds.indexOf(wanted); at >= 0; at = shortIds.indexOf(wanted, at + 1)) found.push(entry(at));
    return found;
  };
}
