import { existsSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";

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
export const findGitFolder = (top: string): string =>
  resolve(top, readGitFile(join(top, ".git")).replace(/^gitdir: /, "") || ".git");

/** Differs after any commit, checkout, reset or stash, and in any other copy of the repository. */
export function readCheckoutStamp(top: string): string {
  const own = findGitFolder(top);
  return ["HEAD", "logs/HEAD", "COMMIT_EDITMSG", "reftable/tables.list"]
    .map((name) => readStamp(join(own, name)))
    .join();
}

/** Whether git's index has a path that ends in `name`, which must be too unusual to be there by chance. */
export function isInIndex(top: string, name: string): boolean {
  const path = join(findGitFolder(top), "index");
  return existsSync(path) && readFileSync(path).includes(`${name}\0`);
}

const findCommonFolder = (own: string): string => resolve(own, readGitFile(join(own, "commondir")));

/** The commits whose parents a shallow clone lacks. None in a whole clone. */
export const readCutCommits = (top: string): string[] =>
  readGitFile(join(findCommonFolder(findGitFolder(top)), "shallow"))
    .split("\n")
    .filter(Boolean);

/** Nothing for a shallow clone, whose history is cut short, or where git's files cannot be read. */
export function readGitState(top: string): GitState | undefined {
  try {
    const own = findGitFolder(top);
    const common = findCommonFolder(own);
    if (existsSync(join(common, "shallow"))) return undefined;
    const head = readGitFile(join(own, "HEAD"));
    const branch = head.startsWith("ref: ") ? readGitFile(join(common, head.slice("ref: ".length))) : head;
    const packed = [
      join(common, "packed-refs"),
      join(own, "reftable/tables.list"),
      join(common, "reftable/tables.list"),
    ];
    return { head: branch || [head, ...packed.map(readStamp)].join(" "), index: readStamp(join(own, "index")) };
  } catch {
    return undefined;
  }
}
