import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Entry } from "../../core/entry.js";
import type { Store } from "../../core/store.js";
import { readCache } from "../../store/cache.js";
import { cacheFolder } from "../../store/cache-folders.js";
import { readCutCommits, readGitState } from "../../store/git-state.js";
import { allowedWait, hookWaitLeft, noteWait } from "../../store/git-wait.js";
import { workTreeTop } from "../../store/locate.js";
import type { Doubt, Doubts, PlacedDoubt } from "./doubt.js";
import { type Answers, keyOfEntry, listCaches } from "./known-doubts.js";

export interface DoubtOptions {
  /** Leaves out what is only staged, and does not wait long for git: what is known is used, and the rest is caught up. */
  quick?: boolean;
  /** Gives `code-changed` also for an entry that names something gone, and every rename in `paths`. */
  all?: boolean;
  /** Called now and then while git is read. */
  onStep?(): void;
  /** Told how many entries a shallow clone lacks the history for, if any. */
  onShallow?(count: number): void;
}

/** Runs `action`, which reads the memory and then finds its doubts. With no cache, git starts on those at once. */
export async function withHistoryAhead<T>(store: Store, action: () => Promise<T>): Promise<T> {
  // In a hook the walks would only slow the parsing: a history that gains by them takes longer than a hook waits.
  if (hookWaitLeft() !== undefined || existsSync(cacheFolder(store))) return action();
  const stop = (await import("./read-ahead.js")).startReadingAhead(store);
  return action().finally(stop);
}

/** What git's history says against `entries`, live or archived. Nothing without git, or for a personal memory. */
export async function findDoubts(store: Store, entries: readonly Entry[], options: DoubtOptions = {}): Promise<Doubts> {
  const top = entries.length > 0 && store.root && workTreeTop(store.root);
  const state = top && readGitState(top);
  if (!top) return new Map();
  if (!state) return findInShallowClone(store, top, entries, options);
  const [cache, key] = listCaches(state)[options.quick ? "committed" : "staged"];
  const { current, earlier } = readCache<Answers>(store, cache, key);
  let answers = new Map(current);
  const keys = entries.map(keyOfEntry);
  if (!keys.every((own) => answers.has(own))) {
    const { isFirstLook, listOwnFiles, refreshDoubts } = await import("./refresh-doubts.js");
    const began = Date.now();
    const isFirst = options.quick && isFirstLook(store, earlier !== undefined);
    if (isFirst) answers = new Map(earlier);
    const unknown = entries.filter((_, at) => !answers.has(keys[at] as string));
    const found = await refreshDoubts(store, top, state, unknown, {
      deadline: options.quick ? began + allowedWait() : undefined,
      staged: !options.quick,
      archiveFiles: isFirst ? listOwnFiles(unknown) : undefined,
      onStep: options.onStep,
    });
    noteWait(Date.now() - began);
    if (found) answers = new Map([...answers, ...found]);
    // Until the catching up is done, the answers of an earlier commit are better than none.
    else if (options.quick) answers = new Map(earlier);
  }
  return toDoubts(top, entries, answers, options);
}

async function findInShallowClone(
  store: Store,
  top: string,
  entries: readonly Entry[],
  options: DoubtOptions,
): Promise<Doubts> {
  // With no cache to go by, there is no quick way.
  if (options.quick || readCutCommits(top).length === 0) return new Map();
  const { judgeInShallowClone } = await import("./shallow-doubts.js");
  const answers = await judgeInShallowClone(store, top, entries, { onStep: options.onStep });
  if (answers.length < entries.length) options.onShallow?.(entries.length - answers.length);
  return toDoubts(top, entries, new Map(answers), options);
}

function toDoubts(
  top: string,
  entries: readonly Entry[],
  answers: Map<string, PlacedDoubt[]>,
  { all }: DoubtOptions,
): Doubts {
  const doubts: Doubts = new Map();
  for (const entry of entries) {
    const own = keepStanding(top, answers.get(keyOfEntry(entry)) ?? [], all);
    if (own.length > 0) doubts.set(entry.id, own);
  }
  return doubts;
}

/** Corrects cached doubts by what is on disk, where a file may have come or gone without a commit. */
export function keepStanding(top: string, placed: readonly PlacedDoubt[], all = false): Doubt[] {
  const exists = (place: string): boolean => existsSync(join(top, place));
  const doubts = placed
    .filter(({ oldPlaces }) => !oldPlaces?.some(exists))
    .map(({ oldPlaces: _, newPlace, ...doubt }) =>
      newPlace && !exists(newPlace) ? { ...doubt, to: undefined } : doubt,
    );
  return all ? doubts : preferGone(doubts);
}

/** Drops `code-changed` if the claim also names something gone, which is the more exact finding. */
export function preferGone(all: readonly PlacedDoubt[]): Doubt[] {
  const doubts = all.filter(({ isMinor }) => !isMinor);
  const gone = doubts.filter(({ code }) => code !== "code-changed");
  return gone.length > 0 ? gone : doubts;
}

/** Each path or name once, though the text may repeat it or `paths` have it too. */
export const withoutRepeats = (doubts: readonly Doubt[]): Doubt[] =>
  doubts.filter(({ code, name, file }, at) => {
    const isSame = (other: Doubt): boolean =>
      other.code === code && (other.name === name || (code === "stale-path" && other.file === file));
    return doubts.findIndex(isSame) === at;
  });
