// A new claim's grounds take a search of the whole source, and the next commits may still change them. It is quicker to
// see from the few files that have changed that there is nothing to compare.

import { findNames, keyOfName } from "../../core/code-names.js";
import type { Claim } from "./doubt.js";
import { findEarlyLosses, listEarlyNames, listSteps } from "./early-losses.js";
import type { FileChange } from "./history.js";
import { isMemoryFile } from "./own-files.js";
import { findHolders, type Version } from "./source.js";
import type { Target } from "./target.js";

/** After more commits than this, working out the grounds once costs less than reading the changes at each commit. */
const FEW_COMMITS = 10;

export interface Watched {
  claim: Claim;
  /** The last part of each path that it names. It is empty for a glob that may match anywhere. */
  parts: readonly string[];
}

/** Those of the committed claims that are new, and whose files and names no commit has touched. They raise no doubt. */
export function findUntouched(target: Target, watched: readonly Watched[]): Set<Claim> {
  const { history, blobs, isOwnSource } = target;
  const baselines = [...new Set(watched.flatMap(({ claim }) => claim.baseline ?? []))];
  history.reach(baselines);
  const ranges = baselines
    .map((baseline) => ({ baseline, commits: history.since(baseline).map(({ id }) => id) }))
    .filter(({ commits }) => commits.length <= FEW_COMMITS);
  history.changesIn(ranges.flatMap(({ commits }) => commits));

  const untouched = ranges.map(({ baseline, commits }) => {
    const changes = history.changesIn([...commits, ""]).filter(({ path }) => !isMemoryFile(path));
    const changed = new Set(changes.flatMap(({ path }) => ["", ...path.split("/")]));
    const own = watched.filter(
      ({ claim, parts }) => claim.baseline === baseline && !parts.some((part) => changed.has(part)),
    );
    const versions = changes.filter(({ path }) => isOwnSource(path)).flatMap(listOldVersions);
    const claims = own.map(({ claim }) => ({ claim, names: versions.length > 0 ? findNames(claim.text) : [] }));
    return { claims, versions };
  });
  const holders = findHolders(
    blobs,
    untouched.flatMap(({ versions }) => versions),
    untouched.flatMap(({ claims }) => claims.flatMap(({ names }) => names)),
  );
  const claims = untouched.flatMap(({ claims, versions }) => {
    const own = new Set(versions);
    return claims.filter(
      ({ names }) => !names.some((name) => holders.get(keyOfName(name))?.some((held) => own.has(held))),
    );
  });
  return withoutEarlyLosses(
    target,
    claims.map(({ claim }) => claim),
  );
}

const listOldVersions = ({ path, before }: FileChange): Version[] =>
  before.filter(Boolean).map((blob) => ({ path, blob }));

/** Leaves out those of which the source may have lost a name before their baselines. */
function withoutEarlyLosses(target: Target, claims: readonly Claim[]): Set<Claim> {
  const steps = listSteps(
    target,
    claims.filter(({ isLine }) => !isLine),
  );
  const countSteps = (claim: Claim): number => steps.get(claim)?.length ?? 0;
  const searches = claims
    .map((claim) => ({ claim, names: countSteps(claim) > 0 ? listEarlyNames(claim) : [] }))
    .filter(({ names }) => names.length > 0);
  const losses = findEarlyLosses(
    target,
    searches.filter(({ claim }) => countSteps(claim) <= FEW_COMMITS),
    steps,
  );
  const kept = new Set(claims);
  for (const search of searches) if (losses.get(search)?.length !== 0) kept.delete(search.claim);
  return kept;
}
