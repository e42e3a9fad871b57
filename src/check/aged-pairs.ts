// A file or an error recalls the same aged entries in every chat, and comparing them takes a third of such a hook.
import type { Pair } from "../core/contradictions/pairs.js";
import type { Entry } from "../core/entry.js";
import type { Store } from "../core/store.js";
import { readCache, writeCache } from "../store/cache.js";

const CACHE = "aged-pairs";
const KEPT_ANSWERS = 50;

/** All of the entries that their pairs depend on. */
const toKey = (entries: readonly Entry[]): string =>
  JSON.stringify(
    entries.map(({ id, text, group, paths, replaces, rival }) => [id, text, group, paths, replaces, rival]),
  );

/** The pairs of one of the `aged` entries and one of the `live`. */
export async function findAgedPairs(store: Store, live: readonly Entry[], aged: readonly Entry[]): Promise<Pair[]> {
  if (aged.length === 0) return [];
  const [key, question] = [toKey(live), toKey(aged)];
  const answers = readCache<[string, Pair[]][]>(store, CACHE, key).current ?? [];
  const known = new Map(answers).get(question);
  if (known) return known;
  const pairs = (await import("../core/contradictions/contradictions.js")).findPairs(live, aged);
  writeCache(store, CACHE, key, [...answers, [question, pairs]].slice(-KEPT_ANSWERS));
  return pairs;
}
