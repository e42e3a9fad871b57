import { MemoryError } from "../../core/errors.js";
import type { Store } from "../../core/store.js";
import { say } from "../../messages/git-run.js";
import { readCache, writeCache } from "../../store/cache.js";
import { CATCH_UP_MS, isCatchingUp, runJob } from "../../store/catch-up.js";
import { type GitState, readGitState } from "../../store/git-state.js";
import { workTreeTop } from "../../store/locate.js";
import { forgetWanted, judgeLater, readWanted } from "./catch-up.js";
import type { PlacedDoubt } from "./doubt.js";
import { noteLateAnswer } from "./hurry.js";
import { type Answers, keyOfEntry, listCaches, type Stated } from "./known-doubts.js";
import { finishReadingAhead } from "./read-ahead.js";
import { type JudgeOptions, judgeEntries } from "./read-doubts.js";

export { isFirstLook, listOwnFiles } from "./first-look.js";

/** Judges `entries` and saves the answers. Nothing if git fails, or takes too long: then another process goes on. */
export async function refreshDoubts(
  store: Store,
  top: string,
  state: GitState,
  entries: readonly Stated[],
  options: JudgeOptions,
): Promise<Answers | undefined> {
  const save = ([cache, key]: [string, string], doubts: PlacedDoubt[][]): Answers => {
    const answers: Answers = entries.map((entry, at) => [keyOfEntry(entry), doubts[at] ?? []]);
    const known = readCache<Answers>(store, cache, key).current ?? [];
    // An answer lasts only until the next commit, so these cannot pile up.
    writeCache(store, cache, key, [...new Map([...known, ...answers])]);
    return answers;
  };
  // A hook would only do the same work as the process that is catching up, and not finish it.
  const isBusy =
    options.deadline !== undefined && options.deadline - Date.now() < 1000 && isCatchingUp(store, "doubts");
  try {
    if (!isBusy && entries.length > 0) {
      await finishReadingAhead(store, entries, options.deadline);
      const { committed, staged } = await judgeEntries(store, top, entries, options);
      options.onStep?.();
      const caches = listCaches(state);
      if (options.archiveFiles) {
        // Under no commit's key, they are only used until there are better ones.
        const first = save([caches.committed[0], ""], committed);
        leaveForLater(store, entries);
        return first;
      }
      const answers = save(caches.committed, committed);
      return options.staged ? save(caches.staged, staged) : answers;
    }
  } catch (error) {
    if (!(error instanceof MemoryError)) throw error;
    if (error.code !== "git-timeout") return undefined;
  }
  leaveForLater(store, entries);
  return undefined;
}

function leaveForLater(store: Store, entries: readonly Stated[]): void {
  noteLateAnswer();
  judgeLater(store, entries);
}

/** Judges the entries that hooks had no time for, also those that they ask about meanwhile. */
export const catchUp = (store: Store): Promise<void> =>
  runJob(store, "doubts", (isWanted) => judgeWanted(store, isWanted));

async function judgeWanted(store: Store, isWanted: () => boolean): Promise<void> {
  const top = store.root && workTreeTop(store.root);
  const deadline = Date.now() + CATCH_UP_MS;
  const onStep = (): void => {
    if (!isWanted() || Date.now() > deadline) throw new MemoryError("git", say.slowHistory());
  };
  const done = new Set<string>();
  for (;;) {
    const state = top ? readGitState(top) : undefined;
    const keyOf = (entry: Stated): string => `${state?.head} ${keyOfEntry(entry)}`;
    const wanted = readWanted(store).filter((entry) => !done.has(keyOf(entry)));
    if (!top || !state || wanted.length === 0 || !(await refreshDoubts(store, top, state, wanted, { onStep }))) break;
    for (const entry of wanted) done.add(keyOf(entry));
  }
  forgetWanted(store);
}
