// Lists that can be long, cut to what a browser shows at once.

import type { ArchivedEntry } from "../core/entry.js";
import type { Store } from "../core/store.js";
import { openArchive, withoutHidden } from "../store/archive.js";
import { type Hit, type SearchOptions, type SearchResult, search } from "./search.js";

const PAGE_SIZE = 30;

export interface Listing extends Pick<SearchResult, "notices"> {
  rows: (Pick<Hit, "place" | "entry"> & Partial<Hit>)[];
  /** How many rows come before these. */
  offset: number;
  hasMore: boolean;
}

/** The archive, the latest to leave first. Only the files that hold the page are read. */
export async function readArchivePage(store: Store, { page }: { page: number }): Promise<Listing> {
  const archive = await openArchive(store);
  const offset = page * PAGE_SIZE;
  const entries: ArchivedEntry[] = [];
  let total = 0;
  for (const { file, size, hidden } of archive.survey().reverse()) {
    const count = size - hidden.length;
    const [start, end] = [Math.max(0, offset - total), offset + PAGE_SIZE - total];
    if (start < count && end > 0)
      entries.push(...withoutHidden(archive.document(file).entries, hidden).reverse().slice(start, end));
    total += count;
  }
  const rows = entries.map((entry) => ({ entry, place: "archive" as const }));
  return { rows, offset, hasMore: offset + PAGE_SIZE < total, notices: [] };
}

type PageOptions = Pick<SearchOptions, "section" | "all"> & { query: string; page: number };

export async function searchPage(store: Store, { query, page, ...filters }: PageOptions): Promise<Listing> {
  const [offset, end] = [page * PAGE_SIZE, (page + 1) * PAGE_SIZE];
  const { hits, notices } = await search(store, query, { ...filters, limit: end + 1, notesUse: false });
  return { rows: hits.slice(offset, end), offset, hasMore: hits.length > end, notices };
}
