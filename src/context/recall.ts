import { findStalePaths, markStalePaths } from "../check/stale-paths.js";
import type { PlacedEntry } from "../core/entry.js";
import type { Store } from "../core/store.js";
import type { Language } from "../messages/language.js";
import { type Hit, type SearchOptions, type SearchResult, search } from "../search/search.js";

/** At most five entries that are relevant to `text`, and usually none. */
export const recallFor = (store: Store, text: string, options: SearchOptions = {}): Promise<SearchResult> =>
  search(store, text, { ...options, gated: true });

/** What to tell a model about the paths that have gone stale in these results, by id. */
export async function findMarks(store: Store, hits: readonly Hit[], language: Language): Promise<Map<string, string>> {
  const entries = hits.filter(({ place }) => place !== "personal").map(({ entry }) => entry as PlacedEntry);
  return markStalePaths(await findStalePaths(store, { entries }, { quick: true }), language);
}
