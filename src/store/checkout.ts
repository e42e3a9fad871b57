// The checkouts and branches of a repository, read from git's files, since a hook does not wait for git.

import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { attempt } from "../core/errors.js";
import { joinPath } from "../core/join-path.js";
import type { Store } from "../core/store.js";
import { findCommonFolder, findGitFolder, readGitFile } from "./git-state.js";
import { workTreeTop } from "./locate.js";

export interface Checkout {
  top: string;
  /** Git's folder for this work tree, and the one that all share. */
  own: string;
  common: string;
}

export function checkoutAt(top: string): Checkout | undefined {
  const own = findGitFolder(top);
  if (!existsSync(joinPath(own, "HEAD"))) return undefined;
  return { top, own, common: findCommonFolder(own) };
}

/** Nothing for a memory that is no project's, or outside git. */
export function findCheckout({ root }: Store): Checkout | undefined {
  const top = root && workTreeTop(root);
  return top ? checkoutAt(top) : undefined;
}

/** The repository's other work trees that are still there. */
export function listOtherCheckouts({ own, common }: Checkout): Checkout[] {
  const linked = (attempt(() => readdirSync(joinPath(common, "worktrees"))) ?? []).map((name) => {
    const folder = joinPath(common, "worktrees", name);
    return dirname(resolve(folder, readGitFile(joinPath(folder, "gitdir"))));
  });
  const others = [dirname(common), ...linked].flatMap((top) => attempt(() => checkoutAt(top)) ?? []);
  // A copy of a repository still names the work trees of the original.
  return others.filter((other) => other.common === common && other.own !== own);
}

/** The commit of a ref such as `refs/heads/main`. Empty if there is none. */
export function readRef({ common }: Checkout, ref: string): string {
  const loose = attempt(() => readGitFile(joinPath(common, ref)));
  if (loose) return loose;
  const packed = `\n${readGitFile(joinPath(common, "packed-refs"))}\n`;
  const end = packed.indexOf(` ${ref}\n`);
  return end < 0 ? "" : packed.slice(packed.lastIndexOf("\n", end) + 1, end);
}

/** Where a checkout stands. */
export interface Head {
  /** Empty for a detached HEAD. */
  branch: string;
  /** Empty before the first commit. */
  commit: string;
  /** Git's name for a linked work tree. Empty for the main one. */
  worktree: string;
}

export function readCheckoutHead(checkout: Checkout): Head {
  const { own, common } = checkout;
  const head = readGitFile(joinPath(own, "HEAD"));
  // A rebase detaches HEAD, but the work is still the branch's.
  const ref = head.startsWith("ref: ")
    ? head.slice("ref: ".length)
    : readGitFile(joinPath(own, "rebase-merge/head-name")) || readGitFile(joinPath(own, "rebase-apply/head-name"));
  // With reftable, the file names only this stand-in.
  const isNamed = ref.startsWith("refs/heads/") && ref !== "refs/heads/.invalid";
  return {
    branch: isNamed ? ref.slice("refs/heads/".length) : "",
    commit: head.startsWith("ref: ") ? readRef(checkout, ref) : head,
    worktree: own === common ? "" : basename(own),
  };
}

/** One line of a reflog. */
export interface Move {
  from: string;
  to: string;
  /** In seconds. */
  time: number;
  message: string;
}

/** Oldest first. Without a branch, those of this checkout's HEAD. */
export function readMoves({ own, common }: Checkout, branch: string): Move[] {
  const log = attempt(() =>
    readGitFile(branch ? joinPath(common, "logs/refs/heads", branch) : joinPath(own, "logs/HEAD")),
  );
  return (log ? log.split("\n") : []).map((line) => {
    const [details = "", message = ""] = line.split("\t");
    const words = details.split(" ");
    return { from: words[0] as string, to: words[1] ?? "", time: Number(words.at(-2)), message };
  });
}

const COMMITTING = ["commit", "cherry-pick", "revert", "am:"];

/** Whether commits were made on a branch, or on a detached HEAD since it was checked out. */
export function hasOwnCommits(checkout: Checkout, branch: string): boolean {
  const moves = readMoves(checkout, branch);
  const start = moves.findLastIndex(({ message }) => message.startsWith("checkout:")) + 1;
  return moves.slice(start).some(({ message }) => COMMITTING.some((word) => message.startsWith(word)));
}

/** Where and when a proposal was made. */
export interface Origin extends Head {
  /** In seconds. */
  time: number;
  /** Its branch had commits of its own by then. */
  hasCommits: boolean;
}

export function readOrigin(checkout: Checkout): Origin {
  const head = readCheckoutHead(checkout);
  return { ...head, time: Math.floor(Date.now() / 1000), hasCommits: hasOwnCommits(checkout, head.branch) };
}

/** The same for all that was proposed on one branch, or at one commit of a detached HEAD. */
export const placeOf = ({ branch, worktree, commit }: Head): string => branch || `${worktree} ${commit}`;
