import type { PlacedEntry } from "../memory/entry.js";
import type { Language } from "../memory/section.js";
import { masker } from "../store/memory-file.js";
import type { Store } from "../store/store.js";
import { type Hit, type SearchOptions, type SearchResult, search } from "./search.js";
import { stalePaths, staleRemarks } from "./stale-paths.js";

/** At most five entries that are relevant to `text`, and usually none. */
export const recallFor = (store: Store, text: string, options: SearchOptions = {}): Promise<SearchResult> =>
  searchForModel(store, text, { ...options, gated: true });

/** A search whose results have any secret masked. */
export async function searchForModel(store: Store, text: string, options: SearchOptions): Promise<SearchResult> {
  const { hits, notices } = await search(store, text, options);
  if (hits.length === 0) return { hits, notices };
  const { maskEach } = await import("../secrets/secrets.js");
  const mask = masker({ masked: await maskEach(hits.map(({ entry }) => entry.text)) });
  return { hits: hits.map((hit) => ({ ...hit, entry: mask(hit.entry) })), notices };
}

/** What to tell a model about the paths that have gone stale in these results, by id. */
export async function remarksOn(store: Store, hits: readonly Hit[], language: Language): Promise<Map<string, string>> {
  const entries = hits.filter(({ place }) => place !== "personal").map(({ entry }) => entry as PlacedEntry);
  return staleRemarks(await stalePaths(store, { entries }, { quick: true }), language);
}
