// Lists that can be long, cut to what a browser shows at once.

import type { Reason } from "../core/entry.js";
import type { Store } from "../core/store.js";
import { withIndexes } from "../store/entry-index.js";
import { readSettings } from "../store/settings.js";
import { type Filters, makeFilter } from "./filters.js";
import { type Hit, type SearchOptions, type SearchResult, search } from "./search.js";
import { readIndexes } from "./search-index.js";

const PAGE_SIZE = 30;

export interface Listing extends Pick<SearchResult, "notices"> {
  rows: (Pick<Hit, "place" | "entry"> & Partial<Hit>)[];
  /** The page that was asked for, or the last if there are not that many. */
  page: number;
  /** How many rows come before these. */
  offset: number;
  hasMore: boolean;
  /** A search is not counted to its end. */
  total?: number;
  lastPage?: number;
  /** Replaced or removed entries match too, and were left out. */
  hasRetired?: boolean;
  /** An embeddings endpoint is set up, and was not asked. */
  lacksMeaning?: boolean;
}

const findLastPage = (count: number): number => Math.max(0, Math.ceil(count / PAGE_SIZE) - 1);

function cutPage<T>(all: readonly T[], wanted: number): Pick<Listing, "page" | "offset" | "hasMore"> & { rows: T[] } {
  const page = Math.min(wanted, findLastPage(all.length));
  const offset = page * PAGE_SIZE;
  return { rows: all.slice(offset, offset + PAGE_SIZE), page, offset, hasMore: offset + PAGE_SIZE < all.length };
}

type ArchiveOptions = Pick<Filters, "section"> & { page: number; reason?: Reason; oldestFirst?: boolean };

/** The archive, in the order in which its entries left the memory. */
export const readArchivePage = (store: Store, options: ArchiveOptions): Promise<Listing> =>
  withIndexes(() => listArchivePage(store, options));

async function listArchivePage(store: Store, options: ArchiveOptions): Promise<Listing> {
  const { section, reason } = options;
  const indexes = (await readIndexes(store)).filter(({ place }) => place === "archive");
  const passes = makeFilter(indexes, { section, all: true });
  const found = indexes.flatMap((index, segment) =>
    Array.from({ length: index.size }, (_, number) => ({ index, number })).filter(
      ({ number }) => passes(segment, number) && (!reason || index.entry(number).reason === reason),
    ),
  );
  const cut = cutPage(options.oldestFirst ? found : found.reverse(), options.page);
  const rows = cut.rows.map(({ index, number }) => ({ entry: index.entry(number), place: index.place }));
  return { ...cut, rows, total: found.length, lastPage: findLastPage(found.length), notices: [] };
}

type PageOptions = Pick<SearchOptions, "section" | "all" | "wordsOnly" | "signal"> & { query: string; page: number };

export async function searchPage(store: Store, { query, page, ...given }: PageOptions): Promise<Listing> {
  const options = { ...given, notesUse: false };
  const { hits, notices } = await search(store, query, { ...options, limit: (page + 1) * PAGE_SIZE + 1 });
  const retired = given.all
    ? undefined
    : await search(store, query, { ...options, all: true, retiredOnly: true, wordsOnly: true });
  return {
    ...cutPage(hits, page),
    notices,
    hasRetired: Boolean(retired?.hits.length),
    lacksMeaning: Boolean(given.wordsOnly && readSettings(store).embeddingsUrl),
  };
}
