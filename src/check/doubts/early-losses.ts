// A fact may wait in the inbox, on a branch or in the work tree while the code moves on. This finds the names that the
// source lost between the time at which a claim was written and its baseline.

import { findNames, isPlainWord, keyOfName, type Name } from "../../core/code-names.js";
import { groupBy } from "../../core/collections.js";
import { tellsOfChange } from "../../core/says-gone.js";
import type { Claim } from "./doubt.js";
import { type DatedCommit, describeCommits, type FileChange, readChanges, readCommitsSince } from "./history.js";
import { findHolders } from "./source.js";
import type { Target } from "./target.js";

/** A name, a file that had it, and the last commit at which it was seen there. */
export type EarlyLoss = Name & { files: string[]; seenIn: string };

export interface LossSearch {
  claim: Claim;
  /** Its names that the source lacks at its baseline or, if it is not committed, at HEAD. */
  names: Name[];
}

interface Step {
  older: string;
  newer: string;
}

/** So many commits after a claim was written are read one by one, and the rest as one. */
const SINGLE_STEPS = 30;
/** No time zone is further ahead of UTC. */
const ZONE_SECONDS = 14 * 3600;

/** The names that count before the baseline, where the claim may have been written about the very change. */
export function listEarlyNames({ text, isLine, baseline, date, confirmed }: Claim): Name[] {
  if (isLine || !(baseline || date || confirmed) || tellsOfChange(text)) return [];
  return findNames(text).filter((name) => !name.isDisowned && !isPlainWord(name));
}

export function findEarlyLosses(
  target: Target,
  searches: readonly LossSearch[],
  steps = listSteps(
    target,
    searches.map(({ claim }) => claim),
  ),
): Map<LossSearch, EarlyLoss[]> {
  const changes = readSteps(
    target,
    searches.flatMap(({ claim }) => steps.get(claim) ?? []),
  );
  const versions = [...changes.values()]
    .flat()
    .flatMap(({ path, before, after }) => [...before, after].map((blob) => ({ path, blob })));
  const allNames = new Map(searches.map((search) => [search, findNames(search.claim.text)]));
  const holders = findHolders(target.blobs, versions, [...allNames.values()].flat());

  const findFiles = (name: Name, step: Step, side: "before" | "after"): string[] => {
    const holding = holders.get(keyOfName(name)) ?? [];
    return (changes.get(keyOfStep(step)) ?? [])
      .filter((change) => holding.some(({ path, blob }) => path === change.path && change[side].includes(blob)))
      .map(({ path }) => path);
  };
  const isOnly = (name: Name, step: Step, side: "before" | "after"): boolean =>
    findFiles(name, step, side).length > 0 &&
    findFiles(name, step, side === "before" ? "after" : "before").length === 0;
  const findLosses = (search: LossSearch): EarlyLoss[] =>
    search.names.flatMap((name) => {
      const step = steps.get(search.claim)?.findLast((own) => isOnly(name, own, "before"));
      // A claim that also names what took its place knows of the change.
      if (!step || allNames.get(search)?.some((other) => isOnly(other, step, "after"))) return [];
      return { ...name, files: findFiles(name, step, "before"), seenIn: step.older };
    });
  return new Map(searches.map((search) => [search, findLosses(search)]));
}

/** The steps from each claim's time to its baseline, the oldest first. A merge is one step, taken when it was made. */
export function listSteps({ top, head }: Target, claims: readonly Claim[]): Map<Claim, Step[]> {
  if (claims.length === 0) return new Map();
  const undated = claims.filter(({ date }) => !date).flatMap(({ baseline }) => baseline ?? []);
  const described = describeCommits(top, undated);
  const findStart = ({ date, confirmed = "", baseline = "" }: Claim): number => {
    const dayStart = Date.parse(date ?? "") / 1000 - ZONE_SECONDS;
    // A rebase keeps the time at which a commit was authored.
    return Date.parse(confirmed) / 1000 || dayStart || (described.get(baseline)?.authored ?? Infinity);
  };
  const starts = claims.map(findStart);
  const commits = readCommitsSince(top, head, Math.min(...starts));
  return new Map(
    claims.map((claim, at) => {
      const { baseline, date, confirmed } = claim;
      const start = starts[at] as number;
      const isLater = ({ id, day, time, authored }: DatedCommit): boolean => {
        // Whoever confirmed the claim had seen what was authored by then, and what was committed along with it.
        if (confirmed) return authored > start && id !== baseline;
        // The day is that of the commit's own zone, so that every clone agrees.
        return date ? day >= date : time > start;
      };
      const steps: Step[] = [];
      for (
        let commit = commits.get(baseline ?? head);
        commit && commit.time >= start;
        commit = commits.get(commit.parent)
      )
        if (commit.parent && isLater(commit)) steps.push({ older: commit.parent, newer: commit.id });
      return [claim, joinLateSteps(steps.reverse())];
    }),
  );
}

function joinLateSteps(steps: readonly Step[]): Step[] {
  const [first, last] = [steps[SINGLE_STEPS], steps.at(-1)];
  return [...steps.slice(0, SINGLE_STEPS), ...(first && last ? [{ older: first.older, newer: last.newer }] : [])];
}

const keyOfStep = ({ older, newer }: Step): string => `${newer} ${older}`;

/** What each step changed in the source, by its key. */
function readSteps({ top, isOwnSource }: Target, steps: readonly Step[]): Map<string, FileChange[]> {
  const changes = new Map<string, FileChange[]>();
  let unread = [...new Map(steps.map((step) => [keyOfStep(step), step])).values()];
  while (unread.length > 0) {
    // git labels a comparison with the newer commit alone, so each call has that once.
    const keys = new Map(unread.map((step) => [step.newer, keyOfStep(step)]));
    const found = readChanges(top, ["diff-tree"], [...keys.values()]).filter(({ path }) => isOwnSource(path));
    const byCommit = groupBy(found, ({ commit }) => commit);
    for (const [newer, key] of keys) changes.set(key, byCommit.get(newer) ?? []);
    unread = unread.filter((step) => !changes.has(keyOfStep(step)));
  }
  return changes;
}
