import { existsSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { joinPath } from "../core/join-path.js";

// Starting git takes as long as a whole `inject`, so whether anything has changed is read from its files.

const readStamp = (path: string): string => {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats ? `${stats.size} ${stats.mtimeMs} ${stats.ino}` : "";
};
export const readGitFile = (path: string): string =>
  statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, "utf8").trim() : "";

export interface GitState {
  /** Differs whenever HEAD is another commit. It is that commit's id, unless the branch is packed. */
  head: string;
  /** Differs whenever something was staged. */
  index: string;
}

/** A linked worktree's or a submodule's is named in the file `.git`. */
export function findGitFolder(top: string): string {
  const named = readGitFile(joinPath(top, ".git"));
  return named ? resolve(top, named.replace(/^gitdir: /, "")) : joinPath(top, ".git");
}

/** Differs after any commit, checkout, reset or stash, and in any other copy of the repository. */
export function readCheckoutStamp(top: string): string {
  const own = findGitFolder(top);
  return ["HEAD", "logs/HEAD", "COMMIT_EDITMSG", "reftable/tables.list"]
    .map((name) => readStamp(joinPath(own, name)))
    .join();
}

/** Whether git's index has a path that ends in `name`, which must be too unusual to be there by chance. */
export function isInIndex(top: string, name: string): boolean {
  const path = joinPath(findGitFolder(top), "index");
  return existsSync(path) && readFileSync(path).includes(`${name}\0`);
}

/** The folder that all work trees share. */
export function findCommonFolder(own: string): string {
  const named = readGitFile(joinPath(own, "commondir"));
  return named ? resolve(own, named) : own;
}

/** The commits whose parents a shallow clone lacks. None in a whole clone. */
export const readCutCommits = (top: string): string[] =>
  readGitFile(joinPath(findCommonFolder(findGitFolder(top)), "shallow"))
    .split("\n")
    .filter(Boolean);

/** Nothing for a shallow clone, whose history is cut short, or where git's files cannot be read. */
export function readGitState(top: string): GitState | undefined {
  try {
    const own = findGitFolder(top);
    const common = findCommonFolder(own);
    if (existsSync(joinPath(common, "shallow"))) return undefined;
    const head = readGitFile(joinPath(own, "HEAD"));
    const branch = head.startsWith("ref: ") ? readGitFile(joinPath(common, head.slice("ref: ".length))) : head;
    const packed = [
      joinPath(common, "packed-refs"),
      joinPath(own, "reftable/tables.list"),
      joinPath(common, "reftable/tables.list"),
    ];
    return { head: branch || [head, ...packed.map(readStamp)].join(" "), index: readStamp(joinPath(own, "index")) };
  } catch {
    return undefined;
  }
}
