// A new claim's grounds take a search of the whole source, and the next commits may still change them. It is quicker to
// see from the few files that have changed that there is nothing to compare.

import { findNames, keyOfName, type Sought } from "../../core/code-names.js";
import { groupBy } from "../../core/collections.js";
import type { Claim } from "./doubt.js";
import { findEarlyLosses, listEarlyNames, listSteps } from "./early-losses.js";
import type { FileChange } from "./history.js";
import { isMemoryFile } from "./own-files.js";
import { findHolders, type Version } from "./source.js";
import type { Target } from "./target.js";

/** After more commits the grounds are worked out anyway, so that the commit that changes the code is quick to judge. */
const FEW_COMMITS = 10;

/** No commit up to `head` has changed a claim's files, or one that had its names. So its code raises no doubt. */
export interface Untouched {
  head: string;
  /** How many have followed its baseline. */
  commits: number;
  /** Nothing until some source has changed. */
  names?: Sought[];
}

export interface Watch {
  claim: Claim;
  /** The last part of each path that it names. It is empty for a glob that may match anywhere. */
  parts: readonly string[];
  /** What was found at an ancestor of the target. */
  earlier?: Untouched;
}

/** Those of the claims that are committed, new and untouched. */
export function findUntouched(target: Target, watches: readonly Watch[]): Map<Claim, Untouched> {
  const { history } = target;
  const byStart = groupBy(
    watches.filter(({ claim }) => claim.baseline),
    ({ claim, earlier }) => earlier?.head ?? (claim.baseline as string),
  );
  history.reach(
    watches.flatMap(({ claim, earlier }) => (earlier || claim.baseline === target.head ? [] : (claim.baseline ?? []))),
  );
  const groups = Array.from(byStart, ([start, all]) => {
    const since = history.since(start);
    // A merge that takes one side's file drops what the other had there, and no commit's changes show that.
    const own = since.some(({ parents }) => parents.length > 1)
      ? []
      : all.filter(({ earlier }) => (earlier?.commits ?? 0) + since.length <= FEW_COMMITS);
    return { commits: since.map(({ id }) => id), own };
  }).filter(({ own }) => own.length > 0);
  history.changesIn(groups.flatMap(({ commits }) => commits));

  const candidates = groups.map(({ commits, own }) => passFiles(target, commits, own));
  const holders = findHolders(
    target.blobs,
    candidates.flatMap(({ versions }) => versions),
    candidates.flatMap(({ versions, passed }) =>
      versions.length > 0 ? passed.flatMap(({ now }) => now.names ?? []) : [],
    ),
  );
  const untouched = candidates.flatMap(({ versions, passed }) => {
    const changed = new Set(versions);
    const isTouched = (name: Sought): boolean => holders.get(keyOfName(name))?.some((own) => changed.has(own)) ?? false;
    return passed.filter(({ now }) => !now.names?.some(isTouched));
  });
  const doubtful = listEarlyLosers(
    target,
    untouched.filter(({ claim, earlier }) => !earlier && !claim.isLine).map(({ claim }) => claim),
  );
  return new Map(untouched.filter(({ claim }) => !doubtful.has(claim)).map(({ claim, now }) => [claim, now]));
}

interface Candidates {
  /** The source files that have changed, as they were before. */
  versions: Version[];
  passed: (Watch & { now: Untouched })[];
}

/** Those of `watches` whose files neither `commits` nor what is staged have changed. */
function passFiles({ head, history, isOwnSource }: Target, commits: string[], watches: readonly Watch[]): Candidates {
  const changes = history.changesIn([...commits, ""]).filter(({ path }) => !isMemoryFile(path));
  const changed = new Set(changes.flatMap(({ path }) => ["", ...path.split("/")]));
  const versions = changes.filter(({ path }) => isOwnSource(path)).flatMap(listOldVersions);
  const passed = watches
    .filter(({ parts }) => !parts.some((part) => changed.has(part)))
    .map((watch) => {
      const names = watch.earlier?.names ?? (versions.length > 0 ? listSought(watch.claim) : undefined);
      return { ...watch, now: { head, commits: (watch.earlier?.commits ?? 0) + commits.length, names } };
    });
  return { versions, passed };
}

const listSought = ({ text }: Claim): Sought[] => findNames(text).map(({ kind, text }) => ({ kind, text }));

const listOldVersions = ({ path, before }: FileChange): Version[] =>
  before.filter(Boolean).map((blob) => ({ path, blob }));

/** Those of which the source may have lost a name before their baselines. */
function listEarlyLosers(target: Target, claims: readonly Claim[]): Set<Claim> {
  const steps = listSteps(target, claims);
  const searches = claims
    .map((claim) => ({ claim, names: steps.get(claim)?.length ? listEarlyNames(claim) : [] }))
    .filter(({ names }) => names.length > 0);
  const near = searches.filter(({ claim }) => (steps.get(claim)?.length ?? 0) <= FEW_COMMITS);
  const losses = findEarlyLosses(target, near, steps);
  return new Set(searches.filter((search) => losses.get(search)?.length !== 0).map(({ claim }) => claim));
}
