import { errorCode, MemoryError } from "../core/errors.js";
import type { Store } from "../core/store.js";
import { say } from "../messages/git-run.js";
import { readCache, writeCache } from "../store/cache.js";
import { readGitState } from "../store/git-state.js";
import { FIND_RENAMES, git, isYesOrNo, type PathChange, pathChanges, unlessGitFails } from "../store/run-git.js";

/** A file that left its path in a commit or, if that is empty, in the index. */
export type Deletion = Pick<PathChange, "commit" | "path">;

interface History {
  head: string;
  /** The latest first. Null: reading them took too long. */
  deletions: [commit: string, path: string][] | null;
}

const CACHE = "deletions";
// Without -c, log skips what a merge commit deleted by itself.
const LOG = ["log", "-c", "--format=%H", "--diff-filter=D", "--no-renames", "--no-show-signature", "--no-color"];

/** Every deletion in the history of HEAD, the latest first. */
export function readDeletions(store: Store, top: string, timeout?: number): Deletion[] {
  let head = readGitState(top)?.head ?? "";
  if (!/^[0-9a-f]+$/.test(head)) head = git(top, ["rev-parse", "--verify", "--quiet", "HEAD"], { accept: isYesOrNo });
  if (!head) return [];
  const { current, earlier } = readCache<History>(store, CACHE, head);
  let deletions = current?.deletions;
  // Once the history has proved too long, only a run without a timeout tries again.
  if (!deletions && !(timeout && earlier?.deletions === null)) {
    deletions = readHistory(top, head, earlier, timeout);
    writeCache(store, CACHE, head, { head, deletions });
  }
  if (!deletions) throw new MemoryError("git-timeout", say.slowHistory());
  return deletions.map(([commit, path]) => ({ commit, path }));
}

/** Reads only the commits that differ from `earlier`, if git still has that. */
function readHistory(top: string, head: string, earlier?: History, timeout?: number): History["deletions"] {
  const options = { timeout, offline: true };
  const log = (range: string): [string, string][] =>
    pathChanges(top, [...LOG, range], options).map(({ commit, path }) => [commit, path]);
  const update = (): History["deletions"] => {
    if (!earlier?.deletions) return null;
    const left = new Set(git(top, ["rev-list", `${head}..${earlier.head}`], options).split("\n"));
    return [...log(`${earlier.head}..${head}`), ...earlier.deletions.filter(([commit]) => !left.has(commit))];
  };
  try {
    return unlessGitFails(update) ?? log(head);
  } catch (error) {
    if (errorCode(error) === "git-timeout") return null;
    throw error;
  }
}

/** The renames in `commits`. Finding them compares contents, so it is done only for the few commits that matter. */
export function readRenames(top: string, commits: readonly string[], timeout?: number): PathChange[] {
  const args = ["diff-tree", "--stdin", "-r", "-m", "--diff-filter=R", ...FIND_RENAMES];
  const options = { input: `${commits.join("\n")}\n`, offline: true, timeout };
  return (commits.length > 0 && unlessGitFails(() => pathChanges(top, args, options))) || [];
}
