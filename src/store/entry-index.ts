// Search and recall by file each keep an index of many entries: columns of 32-bit integers, and a row of JSON for each
// entry. A saved one is read page by page, so a look-up costs little however large the archive is.
import type { Store } from "../core/store.js";
import { readCache } from "./cache.js";
import { closePages, DamagedPages, openPages, type PagedFile, type Pages, readAllPages } from "./paged-file.js";

export interface EntryIndex<Column extends string = string, Facts = unknown> {
  size: number;
  /** What is no column. */
  facts: Facts;
  count(column: Column): number;
  /** `files` has the number of each entry's file, the oldest first. */
  read(column: Column | "files", start?: number, end?: number): Int32Array;
  row(number: number): string;
  /** It is not saved, and may be good for one question alone. */
  isPartial?: boolean;
}

/** An index as it is saved. Its last columns are `rowStarts` and `rows`, which is text. */
export interface IndexLayout<Facts = unknown> {
  size: number;
  facts: Facts;
  /** Each column's first byte and length. */
  columns: Record<string, [start: number, length: number]>;
}

export type IndexHead = IndexLayout & PagedFile;

export const namePages = (index: string): string => `${index}-pages`;

export function viewIndex<Facts>(
  { size, facts, columns }: IndexLayout<Facts>,
  { body, load }: Pages,
): EntryIndex<string, Facts> {
  const count = (column: string): number => columns[column]?.[1] ?? 0;
  function read(column: string, start = 0, end = count(column)): Int32Array {
    const first = (columns[column]?.[0] ?? 0) + start * 4;
    load?.(first, first + (end - start) * 4);
    return new Int32Array(body.buffer, body.byteOffset + first, end - start);
  }
  function row(number: number): string {
    const [first, starts] = [columns.rows?.[0] ?? 0, read("rowStarts", number, number + 2)];
    const [start, end] = [first + (starts[0] as number), first + (starts[1] as number)];
    load?.(start, end);
    return body.toString("utf8", start, end);
  }
  return { size, facts, count, read, row };
}

/** A long-running process reads each page once. */
const opened = new Map<string, { key: string; index: EntryIndex }>();
const MAX_OPENED = 16;
let readsWhole = false;

type Check = (shownIds: ReadonlySet<string>) => Promise<boolean>;
const checks: Check[] = [];

/** For an index that can tell only from the entries that are to be shown whether the answer stands. */
export function checkAfterLook(check: Check): void {
  checks.push(check);
}

/**
 * Runs `look` again if its answer fails a check, or if it meets a damaged page, after which indexes are read whole.
 * A look that puts a question to an index needs `listShown`.
 */
export function withIndexes<T>(
  look: () => Promise<T>,
  listShown: (answer: T) => { entry: { id: string } }[] = () => [],
): Promise<T> {
  async function lookUntilChecked(): Promise<T> {
    const answer = await look().finally(closePages);
    let stands = true;
    for (const check of checks.splice(0))
      stands = (await check(new Set(listShown(answer).map(({ entry }) => entry.id)))) && stands;
    return stands ? answer : lookUntilChecked();
  }
  return lookUntilChecked().catch((error: unknown) => {
    if (!(error instanceof DamagedPages)) throw error;
    opened.clear();
    readsWhole = true;
    return lookUntilChecked();
  });
}

/** The index for `key`, for use within `withIndexes`. `update` is given the head of the one that is out of date. */
export async function openIndex<Index extends EntryIndex>(
  store: Store,
  name: string,
  key: string,
  update: (earlier?: IndexHead) => Promise<Index>,
): Promise<Index> {
  const id = `${name} ${store.folder}`;
  const known = opened.get(id);
  if (known?.key === key) return known.index as Index;
  const { current, earlier } = readCache<IndexHead>(store, name, key);
  const pages = current && (readsWhole ? readAllPages : openPages)(store, namePages(name), current);
  const index = current && pages ? viewIndex(current, pages) : await update(earlier);
  opened.delete(id);
  if (!index.isPartial) opened.set(id, { key, index });
  if (opened.size > MAX_OPENED) opened.delete(opened.keys().next().value as string);
  return index as Index;
}
