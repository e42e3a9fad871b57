// A fact may be committed just before its code. Then a commit that follows its baseline takes that one's place.
import { keyOfName } from "../../core/code-names.js";
import { isValue } from "./anchors.js";
import type { Grounds } from "./grounds.js";
import { describeCommits } from "./history.js";
import { isMemoryFile } from "./own-files.js";
import type { Target } from "./target.js";

/** A claim's code is looked for in this many commits after its baseline… */
const NEXT_COMMITS = 3;
/** …if they were made within this long. */
const NEXT_SECONDS = 24 * 3600;

export type Followers = { followers: string[]; isClosed: boolean };

/** For each baseline, the first commits after it that change more than the memory. A merge brings others' code. */
export function listFollowers({ top, history }: Target, baselines: readonly string[]): Map<string, Followers> {
  const times = describeCommits(top, baselines);
  const lines = Array.from(new Set(baselines), (baseline) => ({
    baseline,
    line: history.descendants(baseline, 3 * NEXT_COMMITS),
  }));
  history.changesIn(lines.flatMap(({ line }) => line.map(({ id }) => id)));
  return new Map(
    lines.map(({ baseline, line }) => {
      const end = line.findIndex(
        ({ parents, time }) => parents.length > 1 || time > (times.get(baseline)?.time ?? 0) + NEXT_SECONDS,
      );
      const followers = (end < 0 ? line : line.slice(0, end))
        .map(({ id }) => id)
        .filter((id) => history.changesIn([id]).some(({ path }) => !isMemoryFile(path)))
        .slice(0, NEXT_COMMITS);
      const isClosed = end >= 0 || followers.length === NEXT_COMMITS || line.length === 3 * NEXT_COMMITS;
      return [baseline, { followers, isClosed }];
    }),
  );
}

/** The later code has a name or a number of the claim's that the earlier lacks, or more of its words and loses none. */
export function fitsBetter(later: Grounds, earlier: Grounds): boolean {
  const listTerms = ({ anchors }: Grounds): string[] => anchors.flatMap(({ terms }) => terms);
  const listFacts = (grounds: Grounds): string[] => [
    ...grounds.names.map(keyOfName),
    ...listTerms(grounds).filter(isValue),
  ];
  const adds = (list: (grounds: Grounds) => string[], a: Grounds, b: Grounds): boolean => {
    const known = new Set(list(b));
    return list(a).some((item) => !known.has(item));
  };
  if (adds(listFacts, later, earlier)) return true;
  const count = (grounds: Grounds): number => new Set(listTerms(grounds)).size;
  return !adds(listFacts, earlier, later) && count(later) > count(earlier);
}
