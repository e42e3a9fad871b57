import { groupBy } from "../core/collections.js";
import type { Entry } from "../core/entry.js";
import type { Store } from "../core/store.js";
import { readBaselines } from "./baselines.js";
import { readGitState } from "./git-state.js";
import { workTreeTop } from "./locate.js";
import { git, gitFolder, readHead, readOffline, unlessGitFails } from "./run-git.js";

/** The ids of those `entries` whose project's code, as it is on disk, differs from that at their baseline. */
export function findBehind(store: Store, entries: readonly Entry[]): Set<string> | undefined {
  const top = store.root && workTreeTop(store.root);
  if (!top || !readGitState(top)) return undefined;
  const code = [`:(literal)${gitFolder(top, store.root ?? top) || "."}`, ":(exclude,glob)**/.claude-mem/**"];
  const differs = (baseline: string): boolean => {
    const options = ["--quiet", "--no-renames", "--no-ext-diff", "--no-textconv", "--ignore-submodules"];
    let status = 0;
    const accept = (given: number): boolean => {
      status = given;
      return given <= 1;
    };
    // Without the refresh, a file that was only touched would count.
    git(top, ["-c", "diff.autoRefreshIndex=true", "diff", ...options, baseline, "--", ...code], { accept });
    return status === 1;
  };
  const find = (): Set<string> | undefined => {
    const head = readHead(top);
    if (!head) return undefined;
    const baselines = readBaselines(store, top, head);
    const byBaseline = groupBy(entries, baselines.find);
    return new Set(
      [...byBaseline].flatMap(([commit, own]) => (commit && differs(commit) ? own.map(({ id }) => id) : [])),
    );
  };
  return unlessGitFails(() => readOffline({}, find));
}
