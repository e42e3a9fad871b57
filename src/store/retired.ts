// A merge by lines can leave an entry in memory.md that one side removed or replaced. memory.md is the truth, so it
// shows, with a mark, until a person decides.
import type { Entry } from "../core/entry.js";
import { attempt } from "../core/errors.js";
import type { Store } from "../core/store.js";
import { listArchiveFiles, readArchiveKey } from "./archive-listing.js";
import { cached, hasCache } from "./cache.js";
import type { Retired } from "./find-retired.js";

const CACHE = "retired";
const MANY_FILES = 500;

export interface LiveMemory {
  entries: readonly Entry[];
  /** The version of the change files that they come from, which spares another look at each. */
  changes?: string;
}

/** Those of the live entries that the archive has as removed or replaced. */
export async function readRetired(store: Store, { entries: live, changes }: LiveMemory): Promise<Retired> {
  const find = async (earlier?: Retired, files?: string[]): Promise<Retired> =>
    (await import("./find-retired.js")).findRetired(store, live, earlier, files);
  // A broken archive stops only those who read the archive.
  const files = hasCache(store, CACHE) ? [] : (attempt(() => listArchiveFiles(store)) ?? []);
  // Making the key would take longer than finding the first answer, so that is saved without one.
  if (files.length > MANY_FILES) return cached(store, CACHE, "", () => find({}, files));
  const version = attempt(() => readArchiveKey(store, changes));
  if (!version) return {};
  const key = `${version}\n${live.map(({ id, text }) => id + text).join("\n")}`;
  return cached<Retired>(store, CACHE, key, find);
}
