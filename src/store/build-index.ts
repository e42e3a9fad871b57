import type { ArchivedEntry, Entry } from "../core/entry.js";
import type { Store } from "../core/store.js";
import { writeCache } from "./cache.js";
import { type EntryIndex, type IndexLayout, namePages, viewIndex } from "./entry-index.js";
import { readMaskedEntries } from "./memory-file.js";
import type { MemoryFiles } from "./memory-source.js";
import { writePages } from "./paged-file.js";

type AnyEntry = Entry & Partial<ArchivedEntry>;

export interface Columns<Column extends string, Facts> {
  columns: Record<Column, Int32Array>;
  facts: Facts;
}

/** An index, and the number that each of its entries gets in another, or -1. They keep their order. */
export interface Renumbered<Column extends string, Facts> {
  index: EntryIndex<Column, Facts>;
  numbers: Int32Array;
}

/** How one kind of index is made. */
export interface Indexer<Column extends string, Facts, Question> {
  /** With a `question`, it may leave out whatever cannot change the answer to that. */
  build(entries: readonly AnyEntry[], question?: Question): Promise<Columns<Column, Facts>> | Columns<Column, Facts>;
  /** The columns of `size` entries, each of which is in one of the two. */
  join(old: Renumbered<Column, Facts>, fresh: Renumbered<Column, Facts>, size: number): Columns<Column, Facts>;
  toRow(entry: AnyEntry): string;
}

/** For `join`: a column that has one value for each entry. */
export function joinColumn<Column extends string>(
  parts: readonly Renumbered<Column, unknown>[],
  column: Column,
  size: number,
): Int32Array {
  const joined = new Int32Array(size);
  for (const { index, numbers } of parts) {
    const values = index.read(column);
    // A typed array ignores the place -1.
    for (let at = 0; at < values.length; at++) joined[numbers[at] as number] = values[at] as number;
  }
  return joined;
}

/** The column `files`, for files of these sizes. */
export function numberFiles(sizes: readonly number[]): Int32Array {
  const numbers = new Int32Array(sizes.reduce((sum, size) => sum + size, 0));
  for (let file = 0, at = 0; file < sizes.length; at += sizes[file++] as number)
    numbers.fill(file, at, at + (sizes[file] as number));
  return numbers;
}

/** An index that is not saved, so that only the rows that are asked for are printed. */
export function holdIndex<Column extends string, Facts>(
  { columns, facts }: Columns<Column, Facts>,
  files: Int32Array,
  row: (number: number) => string,
): EntryIndex<Column, Facts> {
  const all = { ...columns, files };
  const read: EntryIndex<Column>["read"] = (column, start, end) => all[column].subarray(start, end);
  return { size: files.length, facts, count: (column) => all[column].length, read, row, isPartial: true };
}

/** Rows as bytes, and where each starts and the last ends. */
export interface Rows {
  bytes: Buffer;
  starts: Int32Array;
}

export function printRows(rows: readonly string[]): Rows {
  const starts = new Int32Array(rows.length + 1);
  for (let at = 0; at < rows.length; at++)
    starts[at + 1] = (starts[at] as number) + Buffer.byteLength(rows[at] as string);
  return { bytes: Buffer.from(rows.join("")), starts };
}

const toBytes = ({ buffer, byteOffset, byteLength }: Int32Array): Buffer => Buffer.from(buffer, byteOffset, byteLength);

/** `sources` follows the rows, for whoever updates the index. */
export function saveIndex<Facts>(
  store: Store,
  name: string,
  key: string,
  { columns, facts }: Columns<string, Facts>,
  rows: Rows,
  sources = "",
): EntryIndex<string, Facts> {
  const parts = { ...columns, rowStarts: rows.starts, rows: rows.bytes, sources: Buffer.from(sources) };
  const places: IndexLayout["columns"] = {};
  let bytes = 0;
  for (const [column, part] of Object.entries(parts)) {
    places[column] = [bytes, part.length];
    bytes += part.byteLength;
  }
  const body = Buffer.concat(Object.values(parts).map((part) => (part instanceof Int32Array ? toBytes(part) : part)));
  const layout = { size: rows.starts.length - 1, facts, columns: places };
  const file = writePages(store, namePages(name), body);
  if (file) writeCache(store, name, key, { ...layout, ...file });
  return viewIndex(layout, { body });
}

/** Indexes the live entries, with any secret masked. With a `question`, the index is good for that alone. */
export async function indexMemory<Column extends string, Facts, Question>(
  store: Store,
  name: string,
  files: MemoryFiles,
  indexer: Indexer<Column, Facts, Question>,
  question?: Question,
): Promise<EntryIndex<Column, Facts>> {
  const entries = await readMaskedEntries(store, files);
  const { columns, facts } = await indexer.build(entries, question);
  const withFiles = { ...columns, files: new Int32Array(entries.length) };
  if (question)
    return holdIndex({ columns, facts }, withFiles.files, (number) => indexer.toRow(entries[number] as Entry));
  return saveIndex(store, name, files.key, { columns: withFiles, facts }, printRows(entries.map(indexer.toRow)));
}
