// A shallow clone can judge an entry only if it has the entry's baseline and every commit since.
import { MemoryError } from "../../core/errors.js";
import type { Store } from "../../core/store.js";
import { readBaselines } from "../../store/baselines.js";
import { withoutCaches } from "../../store/cache.js";
import { readCutCommits } from "../../store/git-state.js";
import type { Claim, PlacedDoubt } from "./doubt.js";
import { History } from "./history.js";
import { type Answers, keyOfEntry, type Stated } from "./known-doubts.js";
import { type JudgeOptions, judgeClaims, toClaim } from "./read-doubts.js";

/** Answers for those of `entries` that can be judged. Nothing is cached, since a fetch may deepen the history. */
export async function judgeInShallowClone(
  store: Store,
  top: string,
  entries: readonly Stated[],
  options: JudgeOptions,
): Promise<Answers> {
  let judged: Stated[] = [];
  const makeClaims = (head: string): Claim[] => {
    const cuts = new Set(readCutCommits(top));
    const { find } = readBaselines(store, top, head);
    const history = new History(top, head);
    history.reach(entries.flatMap((entry) => find(entry) ?? []));
    // Everything seems to arrive in a commit whose parents are cut off.
    const isWhole = (baseline?: string): boolean =>
      baseline !== undefined && !cuts.has(baseline) && !history.since(baseline).some(({ id }) => cuts.has(id));
    judged = entries.filter((entry) => isWhole(find(entry)));
    return judged.map((entry) => toClaim(entry, find(entry)));
  };
  try {
    const { staged } = await withoutCaches(() => judgeClaims(store, top, makeClaims, { ...options, staged: true }));
    return judged.map((entry, at) => [keyOfEntry(entry), staged[at] as PlacedDoubt[]]);
  } catch (error) {
    if (error instanceof MemoryError) return [];
    throw error;
  }
}
