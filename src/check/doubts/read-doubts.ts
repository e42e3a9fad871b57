// The slow side of finding doubts, loaded only when the cache has no answer.
import { withoutExclusions } from "../../core/paths.js";
import type { Store } from "../../core/store.js";
import { excerpt, printable } from "../../core/text.js";
import { readBaselines } from "../../store/baselines.js";
import { readCache, writeCache } from "../../store/cache.js";
import { findMasks } from "../../store/masks.js";
import { gitFolder, type Reading, readHead, readOffline, unlessGitFails } from "../../store/run-git.js";
import type { Claim, PlacedDoubt } from "./doubt.js";
import { type History, readChanges } from "./history.js";
import { judge, listDoubts, type Verdict } from "./judge.js";
import type { Stated } from "./known-doubts.js";
import { Target } from "./target.js";

/** Verdicts are kept for this many claims besides the most that were asked about, since the memory and recalls take turns. */
const OTHERS_KEPT = 500;
const LONGEST_SUBJECT = 72;

/** The doubts about each claim as of HEAD and, if asked for, with what is staged. */
export interface Judged {
  committed: PlacedDoubt[][];
  staged: PlacedDoubt[][];
}

export interface JudgeOptions extends Reading {
  staged?: boolean;
  /** Finds the baselines without the history of the archive's other files, for answers that will be replaced. */
  archiveFiles?: readonly string[];
}

/** `makeClaims` is given HEAD and its history. @throws {MemoryError} if git fails or the deadline passes. */
export async function judgeClaims(
  store: Store,
  top: string,
  makeClaims: (head: string, history: History) => Claim[],
  options: JudgeOptions,
): Promise<Judged> {
  const judged = readOffline(options, (): Judged => {
    const head = readHead(top);
    if (!head) return { committed: [], staged: [] };
    const target = new Target(store, top, head);
    const claims = makeClaims(head, target.history);
    const keys = claims.map(({ text, paths, date, confirmed, isLine }) =>
      JSON.stringify([text, paths, date, confirmed, isLine]),
    );
    const cached = readCache<{ most: number; verdicts: [string, Verdict][] }>(store, "verdicts", "").current;
    const known = new Map(cached?.verdicts);
    const verdicts = judge(
      target,
      claims,
      keys.map((key) => known.get(key)),
    );
    for (const [at, key] of keys.entries()) {
      known.delete(key);
      known.set(key, verdicts[at] as Verdict);
    }
    options.onStep?.();
    const most = Math.max(cached?.most ?? 0, keys.length);
    writeCache(store, "verdicts", "", { most, verdicts: [...known].slice(-(most + OTHERS_KEPT)) });
    const changes = options.staged ? readChanges(top, ["diff-index", "--cached", head, "--"]) : [];
    const staged = changes.length > 0 ? judge(new Target(store, top, head, changes), claims, verdicts) : verdicts;
    return { committed: verdicts.map(listDoubts), staged: staged.map(listDoubts) };
  });
  return maskEvidence(judged);
}

export const toClaim = ({ text, paths, date, confirmed }: Stated, baseline?: string): Claim => ({
  text,
  paths: withoutExclusions(paths),
  date,
  confirmed,
  baseline,
});

export const judgeEntries = (
  store: Store,
  top: string,
  entries: readonly Stated[],
  options: JudgeOptions,
): Promise<Judged> =>
  judgeClaims(
    store,
    top,
    (head, history) => {
      const folder = gitFolder(top, store.folder);
      const isUnchangedSince = (start: string): boolean =>
        history.changesAfter(start)?.every(({ path }) => !path.startsWith(folder)) ?? false;
      // Paths can be judged without the old files, which a partial clone lacks.
      const baselines = unlessGitFails(() => readBaselines(store, top, head, { ...options, isUnchangedSince }));
      return entries.map((entry) => toClaim(entry, baselines?.find(entry)));
    },
    options,
  );

/** Subjects and file names are anyone's text. They are masked whole, since cutting one may hide a secret from the masks. */
async function maskEvidence({ committed, staged }: Judged): Promise<Judged> {
  const all = [...committed, ...staged].flat();
  const masks = new Map(
    await findMasks(all.flatMap(({ name, subject, to = "" }) => [name, subject, to]).filter(Boolean)),
  );
  const show = (text: string, length: number): string => excerpt(printable(masks.get(text) ?? text), length);
  const mask = (doubt: PlacedDoubt): PlacedDoubt => ({
    ...doubt,
    name: doubt.code === "code-changed" || masks.has(doubt.name) ? show(doubt.name, 120) : doubt.name,
    subject: show(doubt.subject, LONGEST_SUBJECT),
    to: doubt.to && doubt.to.length <= 200 && !masks.has(doubt.to) ? doubt.to : undefined,
  });
  return { committed: committed.map((own) => own.map(mask)), staged: staged.map((own) => own.map(mask)) };
}
