// Lists that can be long, cut to what a browser shows at once.

import type { ArchivedEntry } from "../core/entry.js";
import type { Store } from "../core/store.js";
import type { Said } from "../messages/catalogue.js";
import { type Hit, type SearchOptions, search } from "../search/search.js";
import { openArchive } from "../store/archive.js";
import { type LoggedWrite, log } from "../write/history.js";

const PAGE_SIZE = 30;
const CHANGES_SHOWN = 30;

export interface Listing {
  rows: (Pick<Hit, "place"> & Partial<Hit> & Pick<Hit, "entry">)[];
  /** How many rows come before these. */
  offset: number;
  hasMore: boolean;
  notices: Said[];
}

/** The archive, the latest to leave first. Only the files that hold the page are read. */
export async function archivePage(store: Store, page: number): Promise<Listing> {
  const archive = await openArchive(store);
  const offset = page * PAGE_SIZE;
  const entries: ArchivedEntry[] = [];
  let total = 0;
  for (const { file, count } of archive.summaries().reverse()) {
    const [start, end] = [Math.max(0, offset - total), offset + PAGE_SIZE - total];
    if (start < count && end > 0) entries.push(...archive.document(file).entries.toReversed().slice(start, end));
    total += count;
  }
  const rows = entries.map((entry) => ({ entry, place: "archive" as const }));
  return { rows, offset, hasMore: offset + PAGE_SIZE < total, notices: [] };
}

export async function searchPage(
  store: Store,
  { query, page, ...filters }: { query: string; page: number } & Pick<SearchOptions, "section" | "all">,
): Promise<Listing> {
  const [offset, end] = [page * PAGE_SIZE, (page + 1) * PAGE_SIZE];
  const { hits, notices } = await search(store, query, { ...filters, limit: end + 1, notesUse: false });
  return { rows: hits.slice(offset, end), offset, hasMore: hits.length > end, notices };
}

export const timeline = (store: Store): (LoggedWrite & { total: number })[] =>
  log(store).map((write) => ({
    ...write,
    changes: write.changes.slice(0, CHANGES_SHOWN),
    total: write.changes.length,
  }));
