import type { Store } from "../core/store.js";
import { type SearchOptions, type SearchResult, search } from "../search/search.js";

/** At most five entries that are relevant to `text`, and usually none. */
export const recallFor = (store: Store, text: string, options: SearchOptions = {}): Promise<SearchResult> =>
  search(store, text, { ...options, gated: true });
