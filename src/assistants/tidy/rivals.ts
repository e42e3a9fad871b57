// What it takes to settle entries that contradict each other: which came later, and the code as it is now.

import { describeCommits } from "../../check/doubts/history.js";
import { readGrounds } from "../../check/doubts/read-grounds.js";
import { Target } from "../../check/doubts/target.js";
import type { Contradiction } from "../../core/contradictions/pairs.js";
import type { Entry } from "../../core/entry.js";
import type { Store } from "../../core/store.js";
import { printable } from "../../core/text.js";
import { readBaselines } from "../../store/baselines.js";
import { readGitState } from "../../store/git-state.js";
import { readHead, readOffline, unlessGitFails } from "../../store/run-git.js";
import { chooseHunks, maskLines, mayHoldSecrets } from "./diffs.js";

export interface Excerpt {
  file: string;
  lines: string;
}

const MOST_FILES = 3;

/** By their dates or, on one day, by when their commits were authored. Nothing if neither tells. */
export function findNewer(store: Store, top: string | undefined, pair: Contradiction): Entry | undefined {
  if (pair.isOrderKnown) return pair.newer;
  if (!top || !readGitState(top)) return undefined;
  const find = (): Entry | undefined => {
    const head = readHead(top);
    const baselines = head ? readBaselines(store, top, head) : undefined;
    const commits = [pair.older, pair.newer].flatMap((entry) => baselines?.find(entry) ?? []);
    const described = describeCommits(top, commits);
    const [first, second] = commits.map((commit) => described.get(commit)?.authored);
    if (!first || !second || first === second) return undefined;
    return first > second ? pair.older : pair.newer;
  };
  return unlessGitFails(() => readOffline({}, find));
}

/** The lines at HEAD that bear on `entries`, from their files or those that have their names, with secrets masked. */
export async function readPresentCode(store: Store, top: string, entries: readonly Entry[]): Promise<Excerpt[]> {
  const text = entries.map((entry) => entry.text).join("\n");
  const paths = [...new Set(entries.flatMap((entry) => entry.paths))];
  const read = (): { file: string; content: string; names: string[] }[] => {
    const head = readHead(top);
    if (!head) return [];
    const target = new Target(store, top, head);
    return readGrounds(target, [{ text, paths, baseline: head }]).flatMap(({ anchors, names, files }) => {
      const telling = new Set([...anchors.map(({ file }) => file), ...names.flatMap((name) => name.files)]);
      return files
        .filter((file) => telling.has(file) && !mayHoldSecrets(file))
        .slice(0, MOST_FILES)
        .map((file) => ({
          file,
          content: target.blobs.textOf(target.blobOf(file)) ?? "",
          names: names.map((name) => name.text),
        }));
    });
  };
  const excerpts: Excerpt[] = [];
  for (const { file, content, names } of unlessGitFails(() => readOffline({}, read)) ?? []) {
    // Lines are masked and chosen as in a diff that adds the whole file.
    const added = await maskLines(
      printable(content)
        .trimEnd()
        .split("\n")
        .map((line) => `+${line}`),
    );
    const lines = chooseHunks(added, text, names).replace(/^\+/gm, "");
    if (lines) excerpts.push({ file, lines });
  }
  return excerpts;
}
