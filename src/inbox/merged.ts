// Whether git shows that a proposal's branch was merged into the one that is checked out. Being an ancestor is not
// enough: so is a branch that has no commits yet, and the branch that this one began from.
import { readdirSync } from "node:fs";
import { join, sep } from "node:path";
import { attempt } from "../core/errors.js";
import type { Store } from "../core/store.js";
import type { Checkout, Head, Move, Origin } from "../store/checkout.js";
import {
  findCheckout,
  hasOwnCommits,
  listOtherCheckouts,
  placeOf,
  readCheckoutHead,
  readMoves,
  readOrigin,
  readRef,
} from "../store/checkout.js";
import type { Proposal } from "../store/inbox.js";
import { git, gitRecords, isAncestor, type Reading, readOffline, unlessGitFails } from "../store/run-git.js";
import { findMerge, isMadeHere, isRenamedFrom, keyOfOrigin, saveVerdicts } from "./branches.js";

/** How many commits are searched for a merge or a squash, and in how many of a branch's files. */
const MAX_COMMITS = 500;
const MAX_FILES = 100;
/** As git, GitLab, GitHub and Bitbucket word it. */
const MERGE_SUBJECT =
  /^Merge (?:branch '([^']+)'|remote-tracking branch '[^'/]+\/([^']+)'|pull request #\d+ from [^/ ]+\/(\S+))|^Merged in (\S+)/;

interface Here {
  checkout: Checkout;
  head: Head;
  moves: Move[];
}

const isCommit = (id: string): boolean => /^[0-9a-f]{40,64}$/.test(id) && !/^0+$/.test(id);

/** The name that a proposal's branch has now. */
function findPresentName(checkout: Checkout, origin: Origin): string {
  const { branch } = origin;
  if (!branch || readRef(checkout, `refs/heads/${branch}`)) return branch;
  const logs = attempt(() => readdirSync(join(checkout.common, "logs/refs/heads"), { recursive: true })) ?? [];
  const hadName = (name: string): boolean => isRenamedFrom(origin, readMoves(checkout, name));
  return logs.map((name) => String(name).replaceAll(sep, "/")).find(hadName) ?? branch;
}

/** The last commit that a deleted branch is known to have had, or a detached HEAD. */
function findLastTip(
  checkout: Checkout,
  { branch, commit, time, hasCommits }: Origin,
): { tip: string; isOwn: boolean } {
  const moves = readMoves(checkout, "");
  const leaving = moves.findLastIndex(
    (move) => move.time >= time && move.message.startsWith(`checkout: moving from ${branch} to `),
  );
  if (leaving >= 0) {
    const isOwn = hasCommits || moves[leaving - 1]?.message.startsWith("commit") === true;
    return { tip: (moves[leaving] as Move).from, isOwn };
  }
  return { tip: readRef(checkout, `refs/remotes/origin/${branch}`) || commit, isOwn: hasCommits };
}

/** Whether the changes of `tip` arrived as other commits: in one, by a squash, or one by one, by a rebase. */
function isCopied(top: string, tip: string): boolean {
  const base = git(top, ["merge-base", "HEAD", tip]);
  const changed = gitRecords(top, ["diff-tree", "-r", "--name-only", "-z", base, tip]);
  // A merge rearranges the memory, so its files count only if there is nothing else.
  const code = changed.filter((path) => !`/${path}`.includes("/.claude-mem/"));
  const paths = (code.length > 0 ? code : changed).slice(0, MAX_FILES).map((path) => `:(literal)${path}`);
  if (paths.length === 0) return false;
  const listPatchIds = (args: string[], input?: string): string[] => {
    const patches = git(top, ["diff-tree", "-p", "-U0", "--full-index", ...args, "--", ...paths], { input });
    const lines = git(top, ["patch-id", "--stable"], { input: `${patches}\n` }).split("\n");
    return lines.map((line) => line.split(" ")[0] as string).filter(Boolean);
  };
  const listIdsUpTo = (end: string): string[] => {
    const commits = git(top, ["rev-list", "--no-merges", `-${MAX_COMMITS}`, `${base}..${end}`, "--", ...paths]);
    return commits ? listPatchIds(["--stdin"], `${commits}\n`) : [];
  };
  const arrived = new Set(listIdsUpTo("HEAD"));
  const haveArrived = (ids: string[]): boolean => ids.length > 0 && ids.every((id) => arrived.has(id));
  return arrived.size > 0 && (haveArrived(listPatchIds([base, tip])) || haveArrived(listIdsUpTo(tip)));
}

/** Whether the reflog or a merge commit says so, since the proposal was made. */
function isMergedByName({ checkout: { top }, moves }: Here, origin: Origin, name: string): boolean {
  if (!name) return false;
  const merge = findMerge(origin, moves) ?? findMerge({ ...origin, branch: name }, moves);
  if (merge && isAncestor(top, merge.to, "HEAD")) return true;
  const range = isCommit(origin.commit) ? ["--ignore-missing", "HEAD", `^${origin.commit}`] : ["HEAD"];
  const log = git(top, [
    "rev-list",
    "--merges",
    `-${MAX_COMMITS}`,
    `--max-age=${origin.time}`,
    "--format=%s",
    ...range,
  ]);
  const names = log.split("\n").map((subject) => MERGE_SUBJECT.exec(subject)?.slice(1).join(""));
  return names.includes(name) || names.includes(origin.branch);
}

/** What became of a detached HEAD's work, in a work tree that is still there: a branch, or further commits. */
function followDetached(checkout: Checkout, origin: Origin): Origin {
  const holder = [checkout, ...listOtherCheckouts(checkout)].find(
    (other) => readCheckoutHead(other).worktree === origin.worktree,
  );
  const now = holder && readOrigin(holder);
  return now && isMadeHere(origin, now, readMoves(holder, now.branch)) ? { ...now, time: origin.time } : origin;
}

function isMerged(here: Here, origin: Origin, name: string): boolean {
  const { checkout } = here;
  if (isMergedByName(here, origin, name)) return true;
  const present = name && readRef(checkout, `refs/heads/${name}`);
  const { tip, isOwn } = present
    ? { tip: present, isOwn: hasOwnCommits(checkout, name) }
    : findLastTip(checkout, origin);
  if (!isCommit(tip)) return false;
  if (!isAncestor(checkout.top, tip, "HEAD")) return isCopied(checkout.top, tip);
  return isOwn && !isAncestor(checkout.top, tip, findStart(here));
}

/** The earliest commit that the reflog knows of the checked-out branch, or else HEAD's. */
function findStart({ head, moves: [first] }: Here): string {
  if (!head.branch || !first) return head.commit;
  return isCommit(first.from) ? first.from : first.to;
}

export interface Placement {
  /** Where it was proposed: a branch's present name, or the start of a detached HEAD's commit. Nothing outside git. */
  branch?: string;
  /** That is another branch, and git does not show it as merged. */
  isElsewhere?: boolean;
}

/**
 * Where each proposal belongs, by its id. Git is started only for those of other branches.
 * @throws {MemoryError} `git-timeout` past the deadline of `limits`.
 */
export function placeProposals(
  store: Store,
  proposals: readonly Proposal[],
  isWholeInbox = false,
  limits: Reading = {},
): Map<string, Placement> {
  const checkout = proposals.length > 0 ? findCheckout(store) : undefined;
  if (!checkout) return new Map();
  const head = readCheckoutHead(checkout);
  const here = { checkout, head, moves: readMoves(checkout, head.branch) };
  const merged: Record<string, boolean> = {};
  const known = new Map<string, Placement>();
  const place = (origin: Origin): Placement => {
    const detached = origin.commit.slice(0, 7) || undefined;
    if (isMadeHere(origin, head, here.moves)) return { branch: head.branch || detached };
    // A branch's proposals share one answer, unless it was merged between them.
    const key = `${placeOf(origin)} ${origin.commit} ${findMerge(origin, here.moves)?.to}`;
    let placement = known.get(key);
    if (!placement) {
      const followed = origin.branch ? origin : followDetached(checkout, origin);
      const name = findPresentName(checkout, followed);
      const isElsewhere = !readOffline(limits, () => unlessGitFails(() => isMerged(here, followed, name)));
      placement = { branch: name || detached, isElsewhere };
      known.set(key, placement);
    }
    merged[keyOfOrigin(origin)] = !placement.isElsewhere;
    return placement;
  };
  const placements = proposals.map(({ id, origins = [] }): [string, Placement] => {
    const places = origins.map(place);
    return [id, places.find(({ isElsewhere }) => !isElsewhere) ?? places[0] ?? {}];
  });
  if (isWholeInbox && known.size > 0) saveVerdicts(store, { head, merged });
  return new Map(placements);
}
