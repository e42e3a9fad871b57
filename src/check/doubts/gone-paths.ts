import { keyOfName, type Sought } from "../../core/code-names.js";
import { fixedPart } from "../../core/paths.js";
import { readDeletions, readRenames } from "../../git/deletions.js";
import { type PathChange, stagedChanges, unlessGitFails } from "../../store/run-git.js";
import type { Claim, PlacedDoubt } from "./doubt.js";
import { findMentions } from "./mentions.js";
import { findHolders } from "./source.js";
import type { Target } from "./target.js";
import { leavesItsPath, type Repository, type Trace, tracePaths, traceWholePaths } from "./trace-paths.js";

export interface GonePaths {
  doubts: PlacedDoubt[];
  /** One of the claim's `paths` is not gone. */
  hasPathLeft: boolean;
  /** A file or folder of one of these names that comes or goes may change the answer. */
  parts: string[];
  /** Source files that still mention a deleted file. A change to one may change the answer too. */
  mentioners: string[];
  /** Deleted files that no source mentions. So may a new mention of one. */
  unmentioned: Sought[];
}

/** The paths of each claim, in its text or its `paths`, that git once tracked and that are gone. */
export function findGonePaths(target: Target, claims: readonly Claim[]): GonePaths[] {
  if (claims.length === 0) return [];
  const { history } = target;
  const repository = openRepository(target);
  const mentioned = new Map(claims.map(({ text }) => [text, findMentions(text)]));
  const inTexts = tracePaths(mentioned, repository);
  const inPaths = traceWholePaths(claims.flatMap(({ paths }) => paths.map(fixedPart)).filter(Boolean), repository);
  const vague = new Map(
    [...inTexts.values()]
      .flat()
      .filter(isVague)
      .map((trace) => [trace, toSought(trace)]),
  );
  const holders =
    vague.size > 0
      ? unlessGitFails(() => findHolders(target.blobs, target.listSource(), [...vague.values()]))
      : undefined;

  const hasTrace = ({ text, paths }: Claim): boolean =>
    Boolean(inTexts.get(text)?.length) || paths.some((path) => inPaths.has(fixedPart(path)));
  history.reach(claims.filter(hasTrace).flatMap(({ baseline }) => baseline ?? []));

  return claims.map(({ text, paths, baseline, confirmed }) => {
    const isNews = ({ commit }: Trace): boolean =>
      baseline !== undefined && (!commit || history.since(baseline).some(({ id }) => id === commit));
    const toDoubt = ({ path, ...trace }: Trace): PlacedDoubt => {
      return { code: "stale-path", name: path, subject: "", baseline: baseline ?? null, ...trace };
    };
    const hasPathLeft = paths.some((path) => !inPaths.has(fixedPart(path)));
    const result: GonePaths = { doubts: [], hasPathLeft, parts: [], mentioners: [], unmentioned: [] };
    const traces = inTexts.get(text) ?? [];
    for (const trace of traces.filter((own) => !confirmed || isNews(own))) {
      const sought = vague.get(trace);
      const mentioner = sought && holders?.get(keyOfName(sought))?.find(({ path }) => path !== trace.newPlace);
      if (mentioner) result.mentioners.push(mentioner.path);
      else if (!sought || holders) result.doubts.push(toDoubt(trace));
      if (sought && !mentioner) result.unmentioned.push(sought);
    }
    const mentions = mentioned.get(text)?.map(({ path }) => path) ?? [];
    for (const path of paths) {
      const trace = inPaths.get(fixedPart(path));
      if (!trace) continue;
      const to = trace.to && trace.to + path.slice(trace.path.length);
      // The chat that saved the claim may have deleted or renamed the file itself, or its text may tell of that.
      const isTold =
        mentions.some((name) => `/${trace.path}`.endsWith(`/${name}`)) &&
        !traces.some(({ oldPlaces }) => oldPlaces.includes(target.project + trace.path));
      const isStale = to && !confirmed ? !paths.includes(to) : isNews(trace);
      if (isStale && !isTold)
        result.doubts.push({ ...toDoubt(trace), name: path, to, start: undefined, end: undefined });
    }
    const watched = [...mentions, ...paths.map(fixedPart), ...result.doubts.flatMap(({ newPlace }) => newPlace ?? [])];
    return { ...result, parts: [...new Set(watched.map((path) => path.slice(path.lastIndexOf("/") + 1)))] };
  });
}

/** A name, or the end of a path, may mean a file that users have, of which the repository only had an example. */
const isVague = ({ path, oldPlaces }: Trace): boolean =>
  /\.\w+$/.test(path) && (!path.includes("/") || oldPlaces.length > 1);

const toSought = ({ path, oldPlaces }: Trace): Sought => ({
  kind: "file",
  text: path,
  except: oldPlaces.filter((place) => place !== path),
});

function openRepository(target: Target): Repository {
  const { store, top, head, project } = target;
  const staged: PathChange[] = target.staged.some(({ after }) => !after)
    ? stagedChanges(top).filter(leavesItsPath)
    : [];
  let deletions: ReturnType<Repository["deletions"]> | undefined;
  return {
    top,
    project,
    deletions() {
      deletions ??= [...staged, ...readDeletions(store, top, head)];
      return deletions;
    },
    knownDeletions: () => deletions,
    tracked: () => [...target.readTrees().now.keys()],
    renames: (commits) => [...staged, ...readRenames(store, top, commits.filter(Boolean))],
  };
}
