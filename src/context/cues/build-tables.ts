import { shortId } from "../../core/entry.js";
import { isFrontMatter } from "../../core/front-matter.js";
import type { Store } from "../../core/store.js";
import { makePathTest } from "../../search/entry-paths.js";
import { type Columns, type Indexer, joinColumn, type Renumbered } from "../../store/build-index.js";
import { listNameCues, MAY_HOLD_NAME } from "./names.js";
import { listPathCues } from "./path-cues.js";
import { packQuote } from "./quote-words.js";
import { findQuotes, listQuoteCues, MAX_TEXT } from "./quotes.js";
import {
  type Column,
  CUE_COLUMNS,
  type GlobPattern,
  type PackedQuote,
  QUOTE_CUES_NEEDED,
  type Question,
  type TableEntry,
} from "./table.js";
import { ERROR_LINE, hashPair, hashText, listOutputKeys, splitWords } from "./words.js";

type Table = Columns<Column, GlobPattern[]>;
type Test = (entry: TableEntry, number: number) => boolean;

/** A replaced or removed entry has no cues. It is listed for its id alone. */
const isCurrent = (entry: TableEntry): boolean => (entry.reason ?? "aged") === "aged" && !isFrontMatter(entry);

const emptyLists = (): Record<Column, number[]> =>
  Object.fromEntries(
    [...CUE_COLUMNS.flat(), "shortIds", "quoteSamples"].map((name) => [name, []]),
  ) as unknown as Record<Column, number[]>;

function toColumns(lists: Record<Column, number[]>): Table["columns"] {
  const { quoteKeys, quoteSamples } = lists;
  for (let at = 0; at < quoteKeys.length; at += QUOTE_CUES_NEEDED) quoteSamples.push(quoteKeys[at] as number);
  const columns = Object.entries(lists).map(([name, list]) => [name, new Int32Array(list)]);
  return Object.fromEntries(columns) as Table["columns"];
}

/** A quote may begin or end at such a character, within what is otherwise one word. */
const SPLITS_OTHERWISE = /[\u00c0-\u1fff\x1b]/;

/** A status may be written in the plural. */
const PLURAL_STATUS = /\b\d{3}s\b/;
const [PAIR, NAME] = [1, 2];

/**
 * Flags the entries that have two words in a row of an output with these keys, or one that may be a name. One pass is
 * quicker than one for each.
 */
function findSharing(entries: readonly TableEntry[], keys: ReadonlySet<number>): Uint8Array {
  const shares = Uint8Array.from(entries, ({ text }) => (SPLITS_OTHERWISE.test(text) ? PAIR | NAME : 0));
  const texts = entries.map(({ text }, number) => (shares[number] ? "" : text));
  const all = texts.join("\n");
  const { hashes, starts, ends } = splitWords(all);
  for (let at = 0, number = -1, end = 0; at < hashes.length; at++) {
    // The output has both words of each of its pairs.
    if (!keys.has(hashes[at] as number)) continue;
    while ((starts[at] as number) >= end) end += (texts[++number] as string).length + 1;
    const pair = keys.has(hashPair(hashes[at - 1] as number, hashes[at] as number)) ? PAIR : 0;
    const name = MAY_HOLD_NAME.test(all.slice(starts[at], ends[at])) ? NAME : 0;
    shares[number] = (shares[number] as number) | pair | name;
  }
  return shares;
}

/** For each kind of cue, the entries whose cues may bear on a question. */
function makeTests(entries: readonly TableEntry[], question?: Question): Record<"path" | "name" | "quote", Test> {
  if (!question) return { path: () => true, name: () => true, quote: () => true };
  const { files, output } = question;
  const shares = output ? findSharing(entries, listOutputKeys(output)) : undefined;
  const has = (flag: number, number: number): boolean => ((shares?.[number] ?? 0) & flag) !== 0;
  const hasError = ERROR_LINE.test(output);
  return {
    path: makePathTest(files),
    name: ({ text }, number) => hasError && (has(NAME, number) || text.length > MAX_TEXT || PLURAL_STATUS.test(text)),
    quote: (_, number) => has(PAIR, number),
  };
}

/** For the rows of the entries that an output can lead to. */
const quotesByEntry = new WeakMap<TableEntry, PackedQuote[]>();

function toRow(entry: TableEntry): string {
  if (!isCurrent(entry)) return JSON.stringify({ id: entry.id, reason: entry.reason });
  const quotes = quotesByEntry.get(entry);
  return JSON.stringify(quotes ? { ...entry, quotes } : entry);
}

async function buildTable(store: Store, entries: readonly TableEntry[], question?: Question): Promise<Table> {
  const [lists, globs, needs] = [emptyLists(), new Map<string, string>(), makeTests(entries, question)];
  for (let number = 0; number < entries.length; number++) {
    const entry = entries[number] as TableEntry;
    lists.shortIds.push(Number.parseInt(shortId(entry.id), 16));
    if (!isCurrent(entry)) continue;
    if (needs.path(entry, number))
      for (const { key, rank, glob } of await listPathCues(entry, store.personal)) {
        lists.pathKeys.push(hashText(key));
        lists.pathOwners.push(number);
        lists.pathRanks.push(rank);
        if (glob) globs.set(...glob);
      }
    if (needs.name(entry, number))
      for (const key of listNameCues(entry)) {
        lists.nameKeys.push(key);
        lists.nameOwners.push(number);
      }
    if (!needs.quote(entry, number)) continue;
    const quotes = findQuotes(entry);
    for (const key of listQuoteCues(quotes)) {
      lists.quoteKeys.push(key);
      lists.quoteOwners.push(number);
    }
    const isForOutputs = lists.quoteOwners.at(-1) === number || lists.nameOwners.at(-1) === number;
    if (isForOutputs && !question) quotesByEntry.set(entry, quotes.map(packQuote));
  }
  return { columns: toColumns(lists), facts: [...globs] };
}

/** An entry's cues stay together, and the order of the entries plays no part. */
function joinTables(parts: readonly Renumbered<Column, GlobPattern[]>[], size: number): Table {
  const lists = emptyLists();
  for (const { index, numbers } of parts)
    for (const [ownerColumn, ...others] of CUE_COLUMNS) {
      const owners = index.read(ownerColumn).map((owner) => numbers[owner] as number);
      for (const column of [ownerColumn, ...others]) {
        const [values, list] = [column === ownerColumn ? owners : index.read(column), lists[column]];
        for (let at = 0; at < owners.length; at++) if (owners[at] !== -1) list.push(values[at] as number);
      }
    }
  const columns = { ...toColumns(lists), shortIds: joinColumn(parts, "shortIds", size) };
  return { columns, facts: [...new Map(parts.flatMap(({ index }) => index.facts))] };
}

export const makeIndexer = (store: Store): Indexer<Column, GlobPattern[], Question> => ({
  build: (entries, question) => buildTable(store, entries, question),
  join: (old, fresh, size) => joinTables([old, fresh], size),
  toRow,
});
