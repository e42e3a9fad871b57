// Judges claims against the code. A verdict records what it depends on, so that after a commit only the claims that
// the commit touches are judged again, and from where their last verdict left off.

import { keyOfName, type Sought } from "../../core/code-names.js";
import { groupBy } from "../../core/collections.js";
import { printable } from "../../core/text.js";
import { isAncestor, unlessGitFails } from "../../store/run-git.js";
import { compare, hasAnchorLeft, listFiles, startComparison } from "./compare.js";
import type { Claim, PlacedDoubt } from "./doubt.js";
import { listEarlyNames } from "./early-losses.js";
import { findGonePaths, type GonePaths } from "./gone-paths.js";
import type { Grounds } from "./grounds.js";
import { describeCommits, readChanges } from "./history.js";
import type { Comparison, Places } from "./places.js";
import { readGrounds } from "./read-grounds.js";
import { findHolders } from "./source.js";
import type { Target } from "./target.js";
import { findUntouched, type Untouched } from "./untouched.js";

/** Plain data, so that it can be cached. */
export interface Verdict {
  head: string;
  baseline?: string;
  paths: GonePaths;
  /** Nothing if there is nothing to compare yet, or git lacks the files of that time. */
  code?: { grounds: Grounds; places: Places; doubts: PlacedDoubt[] };
  /** Stands in for `code` while the claim is new. */
  untouched?: Untouched;
}

export function listDoubts({ paths, code }: Verdict): PlacedDoubt[] {
  // `paths` are often just the files that a chat edited. Losing one says little while the claim's lines live on.
  const isSupported = code !== undefined && hasAnchorLeft(code);
  const gone = paths.doubts.flatMap((doubt) => {
    if (doubt.start !== undefined || !isSupported) return doubt;
    return doubt.to ? { ...doubt, isMinor: paths.hasPathLeft } : [];
  });
  return [...gone, ...(code?.doubts ?? [])];
}

interface Case {
  claim: Claim;
  earlier?: Verdict;
  /** The parts of the earlier verdict that still hold, and then the new ones. */
  paths?: GonePaths;
  code?: Verdict["code"];
  untouched?: Untouched;
  /** Where to go on from, if the code has to be compared again. */
  comparison?: Comparison;
}

/** A verdict for each of `claims`. `earlier` has, in the same order, any that they got at another commit. */
export function judge(
  target: Target,
  claims: readonly Claim[],
  earlier: readonly (Verdict | undefined)[] = [],
): Verdict[] {
  const cases = claims.map((claim, at): Case => {
    return { claim, earlier: earlier[at]?.baseline === claim.baseline ? earlier[at] : undefined };
  });
  for (const [head, own] of groupBy(cases, ({ earlier }) => earlier?.head)) if (head) reuseVerdicts(target, head, own);

  const withoutPaths = cases.filter(({ paths }) => !paths);
  const gone = findGonePaths(
    target,
    withoutPaths.map(({ claim }) => claim),
  );
  for (const [at, own] of withoutPaths.entries()) own.paths = gone[at];
  // Nothing can have changed since the baseline while that is the target.
  const isPast = (baseline?: string): boolean =>
    baseline !== undefined && (baseline !== target.head || target.staged.length > 0);
  const open = cases.filter(({ code }) => !code);
  // Whether a gone path counts depends on the claim's anchors.
  const watches = open.flatMap(({ claim, paths, comparison, untouched }) =>
    !comparison && paths?.doubts.length === 0 ? { claim, parts: paths.parts, earlier: untouched } : [],
  );
  const untouched = unlessGitFails(() => findUntouched(target, watches));
  unlessGitFails(() =>
    judgeCode(
      target,
      open.filter(
        ({ claim }) => !untouched?.has(claim) && (isPast(claim.baseline) || listEarlyNames(claim).length > 0),
      ),
    ),
  );

  const verdicts = cases.map(({ claim, paths, code }) => ({
    head: target.head,
    baseline: claim.baseline,
    paths: paths as GonePaths,
    code,
    untouched: untouched?.get(claim),
  }));
  const unnamed = verdicts.flatMap(listDoubts).filter(({ commit, subject }) => commit && !subject);
  const commits = describeCommits(
    target.top,
    unnamed.map(({ commit }) => commit as string),
  );
  for (const doubt of unnamed)
    doubt.subject = printable(commits.get(doubt.commit as string)?.subject ?? "").slice(0, 2000);
  return verdicts;
}

function judgeCode(target: Target, cases: readonly Case[]): void {
  const fresh = cases.filter(({ comparison }) => !comparison);
  const grounds = readGrounds(
    target,
    fresh.map(({ claim }) => claim),
  );
  for (const [at, own] of fresh.entries()) own.comparison = startComparison(grounds[at] as Grounds);
  const comparisons = cases.map(({ comparison }) => comparison as Comparison);
  for (const [at, doubts] of compare(target, comparisons).entries()) {
    const { grounds, places } = comparisons[at] as Comparison;
    const own = cases[at] as Case;
    // A confirmation that is not committed yet vouches for what is staged with it.
    const isVouched = own.claim.confirmed && !own.claim.baseline;
    own.code = { grounds, places, doubts: doubts.filter(({ commit }) => commit || !isVouched) };
  }
}

/** Keeps what the changes since `head` leave true of the verdicts made there. */
function reuseVerdicts(target: Target, head: string, cases: readonly Case[]): void {
  const { top } = target;
  const known = head === target.head ? [] : target.history.changesAfter(head);
  if (!known && !isAncestor(top, head, target.head)) {
    for (const own of cases) {
      const { baseline, code } = own.earlier as Verdict;
      if (code?.grounds.isSettled && code.grounds.commit === baseline) own.comparison = startComparison(code.grounds);
    }
    return;
  }
  const changes = [...(known ?? readChanges(top, ["diff-tree", head, target.head])), ...target.staged];
  const changed = new Set(changes.map(({ path }) => path));
  const parts = new Set(
    changes.filter(({ before, after }) => !before[0] || !after).flatMap(({ path }) => path.split("/")),
  );
  const listAbsent = ({ code }: Verdict): Sought[] =>
    code?.grounds.names.filter((name) => code.places[keyOfName(name)]?.seenIn) ?? [];
  const absent = cases.flatMap(({ earlier }) =>
    earlier ? [...earlier.paths.unmentioned, ...listAbsent(earlier), ...(earlier.code?.grounds.unseen ?? [])] : [],
  );
  const versions = changes
    .filter(({ path }) => target.isOwnSource(path))
    .map(({ path, after }) => ({ path, blob: after }));
  const returned = unlessGitFails(() => findHolders(target.blobs, versions, absent));
  if (!returned) return;

  for (const own of cases) {
    const earlier = own.earlier as Verdict;
    const { paths, code } = earlier;
    own.untouched = earlier.untouched;
    const isBack = (name: Sought): boolean => returned.has(keyOfName(name));
    const isTouched = paths.parts.some((part) => parts.has(part)) || paths.mentioners.some((file) => changed.has(file));
    if (!isTouched && !paths.unmentioned.some(isBack) && !parts.has(".gitignore")) own.paths = paths;
    if (!code || (!code.grounds.isSettled && head !== target.head) || code.grounds.unseen?.some(isBack)) continue;
    const back = listAbsent(earlier).filter(isBack);
    if (back.length === 0 && !listFiles(code).some((file) => changed.has(file))) own.code = code;
    else {
      own.comparison = { grounds: code.grounds, places: structuredClone(code.places), commit: head };
      for (const key of back.map(keyOfName))
        own.comparison.places[key] = { files: returned.get(key)?.map(({ path }) => path) ?? [] };
    }
  }
}
