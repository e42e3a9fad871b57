import type { Store } from "../store/store.js";
import { type SearchOptions, type SearchResult, search } from "./search.js";

/** At most five entries that are relevant to `text`, and usually none. */
export const recallFor = (
  store: Store,
  text: string,
  options: Pick<SearchOptions, "exclude" | "personal" | "timeoutMs" | "notesUse" | "onProgress"> = {},
): Promise<SearchResult> => search(store, text, { ...options, gated: true });
