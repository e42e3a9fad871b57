// A cue is the hash of something that calls an entry to mind: a path, or words of an error that it quotes. A table
// holds the cues of many entries as columns of 32-bit integers, which are scanned where they lie.
import type { ArchivedEntry, Entry } from "../../core/entry.js";
import type { EntryIndex } from "../../store/entry-index.js";

/** Only an archived one has a reason and a file. */
export type TableEntry = Entry & Partial<ArchivedEntry> & { quotes?: PackedQuote[] };

/** For each word of a quote, its hash and its other traits. */
export type PackedQuote = [isDelimited: boolean, isError: boolean, words: number[]];

/** For each kind of cue, the columns that have one value for each: its entry's number and its hash. */
export const CUE_COLUMNS = [
  // Paths, and how soon the entry comes.
  ["pathOwners", "pathKeys", "pathRanks"],
  // Pairs of words in a quote.
  ["quoteOwners", "quoteKeys"],
  // Names in an entry about a failure.
  ["nameOwners", "nameKeys"],
] as const;
/** `shortIds` has one value for each entry, and `quoteSamples` one of every `QUOTE_CUES_NEEDED` of `quoteKeys`. */
export type Column = (typeof CUE_COLUMNS)[number][number] | "shortIds" | "quoteSamples";

/** A glob's regular expression, and a piece of every path that it matches. */
export type GlobPattern = [source: string, literal: string];

export type CueIndex = EntryIndex<Column, GlobPattern[]>;

/** What a table is asked about. */
export interface Question {
  /** Relative to the project, with `/`. */
  files: readonly string[];
  output: string;
}

/** How many of an entry's pairs of words in a row an output must have before the entry is read. */
export const QUOTE_CUES_NEEDED = 3;

/** How a cue names a file. */
export const CUE = { path: "=", ending: "$", folder: "/", glob: "*" };
