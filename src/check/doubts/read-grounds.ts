// Chooses the commit at which each claim's grounds are gathered, and adds the names that were lost before it.
import { keyOfName, type Name } from "../../core/code-names.js";
import { unlessGitFails } from "../../store/run-git.js";
import type { Claim } from "./doubt.js";
import { findEarlyLosses, listEarlyNames } from "./early-losses.js";
import { type Followers, fitsBetter, listFollowers } from "./followers.js";
import { gatherGrounds } from "./gather-grounds.js";
import type { Grounds } from "./grounds.js";
import { findPointers } from "./own-files.js";
import { readSnapshots } from "./source.js";
import type { Target } from "./target.js";

type Based = Claim & { baseline: string };

export function readGrounds(target: Target, claims: readonly Claim[]): Grounds[] {
  const based = claims.filter((claim): claim is Based => claim.baseline !== undefined);
  const unbased = claims.filter(({ baseline }) => baseline === undefined);
  const found = [...readAtBaselines(target, based), ...readAtHead(target, unbased)];
  const byClaim = new Map([...based, ...unbased].map((claim, at) => [claim, found[at] as Grounds]));
  const searches = Array.from(byClaim, ([claim, grounds]) => ({
    claim,
    grounds,
    names: listEarlyNames(claim).filter((name) => !hasName(grounds.names, name)),
  })).filter(({ names }) => names.length > 0);
  // A partial clone may have the files of the baseline, and no older ones.
  const losses = unlessGitFails(() => findEarlyLosses(target, searches));
  for (const search of searches) {
    const { claim, grounds, names } = search;
    grounds.names.push(...(losses?.get(search) ?? []));
    if (!claim.baseline) grounds.unseen = names.filter((name) => !hasName(grounds.names, name));
  }
  return claims.map((claim) => byClaim.get(claim) as Grounds);
}

const hasName = (names: readonly Name[], name: Name): boolean => names.map(keyOfName).includes(keyOfName(name));

/** A claim that is not committed may be ahead of its code, so it rests on its names alone. */
function readAtHead(target: Target, claims: readonly Claim[]): Grounds[] {
  if (claims.length === 0) return [];
  const { top, head, project } = target;
  const readings = claims.map((claim) => ({
    claim,
    pointers: findPointers(claim, project),
    commit: head,
    isSettled: true,
  }));
  const found = gatherGrounds(target, readSnapshots(top, head, target.readTrees().committed, []), readings);
  return claims.map((claim, at) => {
    const early = listEarlyNames(claim);
    const names = (found[at] as Grounds).names.filter((name) => hasName(early, name));
    const shared = names.map((name) => ({ ...name, isOwn: false }));
    return { commit: head, isSettled: true, files: [], names: shared, anchors: [] };
  });
}

function readAtBaselines(target: Target, claims: readonly Based[]): Grounds[] {
  if (claims.length === 0) return [];
  const { top, head, history, project } = target;
  const baselines = claims.map(({ baseline }) => baseline);
  history.reach(baselines);
  const windows = listFollowers(target, baselines);
  const readings = claims.map((claim) => {
    const pointers = findPointers(claim, project);
    const { followers, isClosed } = windows.get(claim.baseline) as Followers;
    const touchesOwn = (id: string): boolean =>
      history
        .changesIn([id])
        .some(({ path }) => pointers.some(({ matches, otherwise }) => matches(path) || otherwise?.matches(path)));
    const next = pointers.length > 0 ? followers.find(touchesOwn) : followers[0];
    const commits = [claim.baseline, next ?? followers[0] ?? claim.baseline];
    return { claim, pointers, commits: [...new Set(commits)], isSettled: isClosed || next !== undefined };
  });
  const distance = (commit: string): number => history.position(head) - history.position(commit);
  const commits = [...new Set(readings.flatMap(({ commits }) => commits))].sort((a, b) => distance(a) - distance(b));
  const snapshots = readSnapshots(top, head, target.readTrees().committed, commits);
  const found = gatherGrounds(
    target,
    snapshots,
    readings.flatMap(({ commits, ...rest }) => commits.map((commit) => ({ ...rest, commit }))),
  );
  let at = 0;
  return readings.map(({ commits }) => {
    const [first, next] = found.slice(at, at + commits.length) as [Grounds, Grounds?];
    at += commits.length;
    return next && fitsBetter(next, first) ? next : first;
  });
}
