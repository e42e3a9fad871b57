import type { Entry } from "../core/entry.js";
import type { Store } from "../core/store.js";
import { cached } from "../store/cache.js";
import type { BlockSource } from "./blocks.js";

/** The entries that a model already has from files with these `texts`, less the doubtful ones. `reader` names whoever loads them. */
export async function findLoaded(
  store: Store,
  { document, personal, marks }: BlockSource,
  texts: readonly string[],
  reader: string,
): Promise<Set<Entry>> {
  const all = [...document.entries, ...personal];
  if (texts.length === 0 || all.length === 0) return new Set();
  const key = [document.source, ...personal.map(({ text, group }) => `${group}\n${text}`), ...texts].join("\0");
  const stands = await cached(store, `loaded-${reader}`, key, async () => {
    const { makeStandsInTest } = await import("../core/stands-in.js");
    return all.map(makeStandsInTest(texts));
  });
  return new Set(all.filter(({ id }, at) => stands[at] && !marks?.has(id)));
}
