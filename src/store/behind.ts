import { readFileSync } from "node:fs";
import { join } from "node:path";
import { findNames, isPlainWord, isSource, makeNameTest, type Name } from "../core/code-names.js";
import { groupBy } from "../core/collections.js";
import type { Entry } from "../core/entry.js";
import { attempt } from "../core/errors.js";
import type { Store } from "../core/store.js";
import { readBaselines } from "./baselines.js";
import { readGitState } from "./git-state.js";
import { isHookWaitOver } from "./git-wait.js";
import { workTreeTop } from "./locate.js";
import { git, gitFolder, gitRecords, isYesOrNo, readHead, readOffline, unlessGitFails } from "./run-git.js";

/** The ids of those `entries` whose project's code, as it is on disk, differs from that at their baseline, or has lost one of their names. */
export function findBehind(store: Store, entries: readonly Entry[]): Set<string> | undefined {
  const top = store.root && workTreeTop(store.root);
  if (!top || !readGitState(top)) return undefined;
  const project = gitFolder(top, store.root ?? top);
  const code = [`:(literal)${project || "."}`, ":(exclude,glob)**/.claude-mem/**"];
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
  const isInSource = (name: Name): boolean => {
    const grep = [
      "grep",
      "-lzIF",
      "--no-color",
      "--no-recurse-submodules",
      "-e",
      name.text.replace(/^--/, ""),
      "--",
      ...code,
    ];
    const test = makeNameTest(name);
    return gitRecords(top, grep, { accept: isYesOrNo })
      .filter((file) => isSource(file.slice(project.length)))
      .some((file) => test(attempt(() => readFileSync(join(top, file), "utf8")) ?? "", file));
  };
  // A name may have gone before the entry's baseline, and the entry may have no baseline.
  const hasLostName = ({ text, date, confirmed }: Entry): boolean => {
    const since = confirmed ?? (date && `${date}T00:00:00+14:00`);
    const log = ["log", "-1", "--first-parent", "-m", "--format=%H", "-s", "--no-textconv", `--since=${since}`];
    const wasChanged = (name: Name): boolean =>
      git(top, [...log, `-S${name.text.replace(/^--/, "")}`, "--", ...code]) !== "";
    const names = since ? findNames(text).filter((name) => !name.isDisowned && !isPlainWord(name)) : [];
    return names.some((name) => !isInSource(name) && wasChanged(name));
  };
  const find = (): Set<string> | undefined => {
    const head = readHead(top);
    if (!head) return undefined;
    const baselines = readBaselines(store, top, head);
    const byBaseline = groupBy(entries, baselines.find);
    const behind = [...byBaseline].flatMap(([commit, own]) =>
      commit && differs(commit) ? own : own.filter(hasLostName),
    );
    return new Set(behind.map(({ id }) => id));
  };
  const behind = unlessGitFails(() => readOffline({}, find));
  // A hook may have no time to find out. A needless confirmation does no harm, but a dropped one is lost.
  return behind ?? (isHookWaitOver() ? new Set(entries.map(({ id }) => id)) : undefined);
}
