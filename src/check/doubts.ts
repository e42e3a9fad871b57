import { groupBy } from "../core/collections.js";
import type { Entry } from "../core/entry.js";
import type { Store } from "../core/store.js";
import type { Doubt, Doubts } from "./doubt.js";
import { findStalePaths } from "./stale-paths.js";

export interface DoubtOptions {
  /** Leaves out what is only staged, and does not wait long for git. */
  quick?: boolean;
}

/** What git's history says against `entries`, live or archived. Nothing where it cannot tell. */
export async function findDoubts(store: Store, entries: readonly Entry[], options: DoubtOptions = {}): Promise<Doubts> {
  const placed = entries.map((entry) => ({ ...entry, span: { start: 0, end: 0 } }));
  const byId = groupBy(await findStalePaths(store, { entries: placed }, options), ({ id }) => id);
  const found: Doubts = new Map();
  for (const [id, stale] of byId) {
    const doubts = stale.map(({ path, commit, to, start, end }): Doubt => {
      return { code: "stale-path", name: path, file: path, commit, subject: "", baseline: null, to, start, end };
    });
    found.set(id, doubts);
  }
  return found;
}
