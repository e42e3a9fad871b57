import type { Store } from "../core/store.js";
import { cached } from "../store/cache.js";
import type { BlockSource } from "./blocks.js";

/** `source` for a model that has files with these `texts`. Doubtful entries are still sent. `reader` names the cache. */
export async function withoutLoaded(
  store: Store,
  source: BlockSource,
  texts: readonly string[],
  reader: string,
): Promise<BlockSource> {
  const { document, personal, marks } = source;
  const all = [...document.entries, ...personal];
  if (texts.length === 0 || all.length === 0) return source;
  const key = [
    document.source,
    ...personal.map(({ text, group, source }) => `${source} ${group}\n${text}`),
    ...texts,
  ].join("\0");
  const stands = await cached(store, `loaded-${reader}`, key, async () => {
    const { makeStandsInTest } = await import("../core/stands-in.js");
    return [...all, { text: document.preamble }].map(makeStandsInTest(texts));
  });
  const loaded = new Set(all.filter(({ id }, at) => stands[at] && !marks?.has(id)));
  return { ...source, loaded, document: stands.at(-1) ? { ...document, preamble: "" } : document };
}
