// A cue is the hash of something that calls an entry to mind: a path, or words of an error that it quotes. A table
// holds the cues of many entries as columns of 32-bit integers, which are scanned where they lie.
import type { ArchivedEntry, Entry } from "../../core/entry.js";
import type { Packed } from "../../store/packs.js";

/** Only an archived one has a reason and a file. */
export type TableEntry = Entry & Partial<ArchivedEntry>;

export const COLUMNS = [
  // One value for each cue of a path: its hash, its entry's number, and how soon that entry comes.
  "pathKeys",
  "pathOwners",
  "pathRanks",
  // One for each pair of words in a quote.
  "quoteKeys",
  "quoteOwners",
  // One for each name in an entry about a failure.
  "nameKeys",
  "nameOwners",
  // One for each entry: its short id, and where its JSON ends.
  "shortIds",
  "rowEnds",
  "rowChecksums",
] as const;
export type Columns<T> = Record<(typeof COLUMNS)[number], T>;

/** A glob's regular expression, and a piece of every path that it matches. */
export type GlobPattern = [source: string, literal: string];

export interface PackedTable extends Packed {
  lengths: number[];
  globs: GlobPattern[];
}

export function readColumns({ data, lengths }: PackedTable): Columns<Int32Array> {
  const bytes = data.byteOffset % 4 === 0 ? data : new Uint8Array(data);
  const columns = {} as Columns<Int32Array>;
  let start = bytes.byteOffset;
  COLUMNS.forEach((name, at) => {
    columns[name] = new Int32Array(bytes.buffer, start, lengths[at]);
    start += columns[name].byteLength;
  });
  return columns;
}

/** How many of an entry's pairs of words in a row an output must have before the entry is read. */
export const QUOTE_CUES_NEEDED = 3;

/** How a cue names a file. */
export const CUE = { path: "=", ending: "$", folder: "/", glob: "*" };
