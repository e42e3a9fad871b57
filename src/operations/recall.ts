import type { PlacedEntry } from "../memory/entry.js";
import type { Language } from "../memory/section.js";
import type { Store } from "../store/store.js";
import { type Hit, type SearchOptions, type SearchResult, search } from "./search.js";
import { stalePaths, staleRemarks } from "./stale-paths.js";

/** At most five entries that are relevant to `text`, and usually none. */
export const recallFor = (store: Store, text: string, options: SearchOptions = {}): Promise<SearchResult> =>
  search(store, text, { ...options, gated: true });

export { search as searchForModel };

/** What to tell a model about the paths that have gone stale in these results, by id. */
export async function remarksOn(store: Store, hits: readonly Hit[], language: Language): Promise<Map<string, string>> {
  const entries = hits.filter(({ place }) => place !== "personal").map(({ entry }) => entry as PlacedEntry);
  return staleRemarks(await stalePaths(store, { entries }, { quick: true }), language);
}
