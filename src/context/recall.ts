import { markDoubts } from "../check/marks.js";
import type { Store } from "../core/store.js";
import type { Language } from "../messages/language.js";
import { type Hit, type SearchOptions, type SearchResult, search } from "../search/search.js";

/** At most five entries that are relevant to `text`, and usually none. */
export const recallFor = (store: Store, text: string, options: SearchOptions = {}): Promise<SearchResult> =>
  search(store, text, { ...options, gated: true });

/** What to tell a model about the doubtful ones of these results, by id. */
export async function findMarks(store: Store, hits: readonly Hit[], language: Language): Promise<Map<string, string>> {
  const entries = hits.filter(({ place }) => place !== "personal").map(({ entry }) => entry);
  return markDoubts(store, entries, language);
}
