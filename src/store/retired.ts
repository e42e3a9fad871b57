// A merge by lines can leave an entry in memory.md that one side removed or replaced. memory.md is the truth, so it
// shows, with a mark, until a person decides.
import type { Entry } from "../core/entry.js";
import { attempt } from "../core/errors.js";
import type { Store } from "../core/store.js";
import { readArchiveKey } from "./archive-listing.js";
import { cached } from "./cache.js";
import type { Retired } from "./find-retired.js";

/** Those of the `live` entries that the archive has as removed or replaced. */
export async function readRetired(store: Store, live: readonly Entry[]): Promise<Retired> {
  // A broken archive stops only those who read the archive.
  const version = attempt(() => readArchiveKey(store));
  if (!version) return {};
  const key = `${version}\n${live.map(({ id, text }) => id + text).join("\n")}`;
  return cached<Retired>(store, "retired", key, async (earlier) =>
    (await import("./find-retired.js")).findRetired(store, live, earlier),
  );
}
