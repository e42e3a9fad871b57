import { MemoryError } from "../core/errors.js";
import type { Store } from "../core/store.js";
import { readCache, writeCache } from "../store/cache.js";
import { FIND_RENAMES, git, isYesOrNo, type PathChange, pathChanges, unlessGitFails } from "./run.js";
import { gitState } from "./state.js";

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

const tooSlow = (): MemoryError =>
  new MemoryError("git-timeout", "The history takes long to read.", {
    hint: "Run `claude-mem check` to read it once.",
  });

/** Every deletion in the history of HEAD, the latest first. Only the commits that differ from last time are read. */
export function readDeletions(store: Store, top: string, timeout?: number): Deletion[] {
  const read = gitState(top)?.head ?? "";
  const head = /^[0-9a-f]+$/.test(read)
    ? read
    : git(top, ["rev-parse", "--verify", "--quiet", "HEAD"], { accept: isYesOrNo });
  const known = JSON.parse(readCache(store, CACHE)?.toString() ?? "null") as History | null;
  if (!head) return [];
  if (known?.deletions === null && timeout) throw tooSlow();
  const options = { timeout, offline: true };
  const log = (range: string): [string, string][] =>
    pathChanges(top, [...LOG, range], options).map(({ commit, path }) => [commit, path]);
  const update = ({ head: before, deletions }: History): History["deletions"] => {
    if (before === head || !deletions) return deletions;
    const left = new Set(git(top, ["rev-list", `${head}..${before}`], options).split("\n"));
    return [...log(`${before}..${head}`), ...deletions.filter(([commit]) => !left.has(commit))];
  };
  let deletions: History["deletions"] = null;
  try {
    deletions = (known && unlessGitFails(() => update(known))) ?? log(head);
  } catch (error) {
    if (!(error instanceof MemoryError) || error.code !== "git-timeout") throw error;
  }
  if (deletions !== known?.deletions) writeCache(store, CACHE, Buffer.from(JSON.stringify({ head, deletions })));
  if (!deletions) throw tooSlow();
  return deletions.map(([commit, path]) => ({ commit, path }));
}

/** The renames in `commits`. Finding them compares contents, so it is done only for the few commits that matter. */
export function readRenames(top: string, commits: readonly string[], timeout?: number): PathChange[] {
  const args = ["diff-tree", "--stdin", "-r", "-m", "--diff-filter=R", ...FIND_RENAMES];
  const options = { input: `${commits.join("\n")}\n`, offline: true, timeout };
  return (commits.length > 0 && unlessGitFails(() => pathChanges(top, args, options))) || [];
}
