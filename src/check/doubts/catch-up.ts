// The entries that hooks had no time to judge, which another process does for the next call.
import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Store } from "../../core/store.js";
import { readCache, writeCache } from "../../store/cache.js";
import { cacheFolder } from "../../store/cache-folders.js";
import { startCatchingUp } from "../../store/catch-up.js";
import { keyOfEntry, type Stated } from "./known-doubts.js";

const CACHE = "wanted";
const MAX_WANTED = 1000;

export const readWanted = (store: Store): Stated[] => readCache<Stated[]>(store, CACHE, "").current ?? [];

export function judgeLater(store: Store, entries: readonly Stated[]): void {
  const stated = entries.map(({ text, paths, date, confirmed, baseline }) => ({
    text,
    paths,
    date,
    confirmed,
    baseline,
  }));
  const wanted = new Map([...readWanted(store), ...stated].map((entry) => [keyOfEntry(entry), entry]));
  writeCache(store, CACHE, "", [...wanted.values()].slice(-Math.max(MAX_WANTED, entries.length)));
  if (readWanted(store).length > 0) startCatchingUp(store, "doubts");
}

export const forgetWanted = (store: Store): void => rmSync(join(cacheFolder(store), CACHE), { force: true });
