import type { Store } from "../core/store.js";
import { readCache, writeCache } from "../store/cache.js";
import {
  FIND_RENAMES,
  type GitQuery,
  git,
  type PathChange,
  pathChanges,
  unlessGitFails,
  withNameStatus,
} from "../store/run-git.js";

/** A file that left its path in a commit or, if that is empty, in the index. */
export type Deletion = Pick<PathChange, "commit" | "path">;

interface KnownDeletions {
  head: string;
  /** The latest first. */
  deletions: [commit: string, path: string][];
}

const CACHE = "deletions";
// Without -c, what a merge commit deleted by itself would be skipped.
const DIFF = ["diff-tree", "--stdin", "-r", "-c", "--diff-filter=D", "--no-renames"];

const listCommits = (range: string): string[] => ["rev-list", range, "--"];

/** What `readDeletions` asks git if there is no cache. */
export const queryDeletions = (head: string): GitQuery => ({
  args: withNameStatus(DIFF),
  inputFrom: listCommits(head),
});

/** Every deletion in the history of `head`, the latest first. */
export function readDeletions(store: Store, top: string, head: string): Deletion[] {
  const { current, earlier } = readCache<KnownDeletions>(store, CACHE, head);
  const deletions = current?.deletions ?? readHistory(top, head, earlier);
  if (!current) writeCache(store, CACHE, head, { head, deletions });
  return deletions.map(([commit, path]) => ({ commit, path }));
}

/** Reads only the commits that differ from `earlier`, if git still has that. */
function readHistory(top: string, head: string, earlier?: KnownDeletions): KnownDeletions["deletions"] {
  const log = (range: string): KnownDeletions["deletions"] =>
    pathChanges(top, DIFF, { inputFrom: listCommits(range) }).map(({ commit, path }) => [commit, path]);
  const update = (known: KnownDeletions): KnownDeletions["deletions"] => {
    const left = new Set(git(top, listCommits(`${head}..${known.head}`)).split("\n"));
    return [...log(`${known.head}..${head}`), ...known.deletions.filter(([commit]) => !left.has(commit))];
  };
  return (earlier && unlessGitFails(() => update(earlier))) ?? log(head);
}

/** The renames in `commits`. Finding them compares contents, so it is done only for the few commits that matter. */
export function readRenames(store: Store, top: string, commits: readonly string[]): PathChange[] {
  const known = new Map(readCache<[string, PathChange[]][]>(store, "renames", "").current);
  const unread = commits.filter((commit) => !known.has(commit));
  const args = ["diff-tree", "--stdin", "-r", "-m", "--diff-filter=R", "-l1000", ...FIND_RENAMES];
  const found = unread.length > 0 && unlessGitFails(() => pathChanges(top, args, { input: `${unread.join("\n")}\n` }));
  if (found) {
    for (const commit of unread) known.set(commit, []);
    for (const rename of found) known.get(rename.commit)?.push(rename);
    writeCache(store, "renames", "", [...known]);
  }
  return commits.flatMap((commit) => known.get(commit) ?? []);
}
