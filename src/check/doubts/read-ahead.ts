// With no cache, most of the time for doubts goes to two walks through all of history. They need nothing from the
// memory, so they run side by side while that is parsed.

import type { Store } from "../../core/store.js";
import { queryDeletions } from "../../git/deletions.js";
import { queryMemoryCommits } from "../../store/baselines.js";
import { type RunningQuery, startQuery } from "../../store/git-ahead.js";
import { readGitState } from "../../store/git-state.js";
import { workTreeTop } from "../../store/locate.js";
import { readHead, unlessGitFails } from "../../store/run-git.js";
import type { Stated } from "./known-doubts.js";
import { findMentions } from "./mentions.js";

/** By the memory's folder. */
const running = new Map<string, Record<"commits" | "deletions", RunningQuery>>();

/** Gives a function that ends what is still running. */
export function startReadingAhead(store: Store): (() => void) | undefined {
  const top = store.root && !running.has(store.folder) && workTreeTop(store.root);
  const head = top && readGitState(top) && unlessGitFails(() => readHead(top));
  if (!top || !head) return undefined;
  const deletions = startQuery(top, queryDeletions(head));
  const commits = startQuery(top, queryMemoryCommits(store, top, head));
  running.set(store.folder, { commits, deletions });
  return () => {
    running.delete(store.folder);
    commits.stop();
    deletions.stop();
  };
}

/** Waits until what `entries` need of it has been read, or until `deadline`. */
export async function finishReadingAhead(store: Store, entries: readonly Stated[], deadline?: number): Promise<void> {
  const queries = running.get(store.folder);
  if (!queries) return;
  const namesPath = entries.some(({ text }) => findMentions(text).length > 0);
  const ended = Promise.all([queries.commits.ended, namesPath && queries.deletions.ended]);
  await new Promise((resolve) => {
    const timer = deadline === undefined ? undefined : setTimeout(resolve, deadline - Date.now() + 1);
    ended.then(() => resolve(clearTimeout(timer)));
  });
}
