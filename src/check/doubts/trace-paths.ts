import { isBareName } from "../../core/paths.js";
import { saysItIsGone } from "../../core/says-gone.js";
import type { Deletion } from "../../git/deletions.js";
import { gitRecords, isYesOrNo, type PathChange, unlessGitFails } from "../../store/run-git.js";
import { type Mention, matchPaths, type PathMatch } from "./mentions.js";

/** What became of a path that a text names. */
export interface Trace extends Pick<Mention, "path" | "start" | "end"> {
  /** The commit that took it away, or null if that is only staged. */
  commit: string | null;
  /** The file that left, from the top of the work tree. */
  file: string;
  /** What to write instead, if it was renamed and there is no doubt to what. */
  to?: string;
  /** The places, from the top of the work tree, that tell whether this still holds. */
  oldPlaces: string[];
  newPlace?: string;
}

/** What is stale in each entry, by its text. */
export type Traces = Map<string, Trace[]>;

/** What is known of a repository's files. */
export interface Repository {
  top: string;
  /** The project's folder, from the top, with a final slash; or empty. */
  project: string;
  /** The latest first. */
  deletions(): Deletion[];
  /** Those, if they have been read. */
  knownDeletions(): Deletion[] | undefined;
  /** The files that there are now. */
  tracked(): string[];
  renames(commits: string[]): PathChange[];
}

export const leavesItsPath = ({ status }: PathChange): boolean => status === "D" || status === "R";

type Match = PathMatch<Deletion>;

const BUILD_OUTPUT = /(?:^|\/)(?:dist|build|out|target|coverage|node_modules|__pycache__|\.next)(?:\/|$)/;

/** A path is stale if no tracked file ends with it now, but one did once. Most words with a slash are no path at all. */
export function tracePaths(mentioned: ReadonlyMap<string, Mention[]>, repository: Repository): Traces {
  const { top, project } = repository;
  const mentions = new Map([...mentioned.values()].flat().map((mention) => [mention.path, mention]));
  if (mentions.size === 0) return new Map();
  const deletions = repository.deletions();
  const once = matchPaths([...mentions.keys()], deletions, ({ path }) => path);
  if (once.size === 0) return new Map();
  const tracked = repository.tracked();
  const now = matchPaths([...mentions.keys()], tracked, (path) => path);

  const gone = new Map<string, Match[]>();
  for (const [name, matches] of once) {
    // Another project in the repository may well have a file of the same name.
    const isMeant = ({ whole }: PathMatch<unknown>): boolean =>
      [name, project + name].includes(whole) ||
      (whole.startsWith(project) && Boolean(mentions.get(name)?.looksLikePath));
    const meant = matches.filter(isMeant);
    const inProject = meant.filter(({ whole }) => whole.startsWith(project));
    const scope = inProject.length > 0 ? project : "";
    const isThere = now.get(name)?.some((file) => file.whole.startsWith(scope) && (scope === project || isMeant(file)));
    if (meant.length > 0 && !isThere) gone.set(name, inProject.length > 0 ? inProject : meant);
  }
  if (gone.size === 0) return new Map();
  const left = [...gone.values()].flat().map(({ file }) => file);
  const newPaths = followRenames(left, deletions, new Set(tracked), repository);
  const isIgnored = makeIgnoreTest(top, left);

  const traceText = (text: string, readings: readonly Mention[]): Trace[] => {
    // Of readings that overlap, the longest that names a real file is the one meant.
    const real: Mention[] = [];
    for (const reading of readings.filter(({ path }) => gone.has(path) || now.has(path)))
      if (!real.some(({ start, end }) => start < reading.end && reading.start < end)) real.push(reading);
    return real
      .sort((a, b) => a.start - b.start)
      .flatMap((mention) => {
        const matches = gone.get(mention.path);
        if (!matches || matches.every(isIgnored)) return [];
        const found = traceMention(mention, matches, newPaths, project);
        // "Moved a.ts to b.ts" and "Removed a.ts" are still true.
        const namesNewPlace = ({ path }: Mention): boolean =>
          `/${found.newPlace}`.endsWith(`/${path}`) && !`/${mention.path}`.endsWith(`/${path}`);
        const isStillTrue =
          saysItIsGone(text, mention) || (found.to ? real.some(namesNewPlace) : BUILD_OUTPUT.test(mention.path));
        return isStillTrue ? [] : found;
      });
  };
  return new Map(Array.from(mentioned, ([text, mentions]) => [text, traceText(text, mentions)]));
}

/** What became of each of `paths` that is gone. They are bare names, or whole paths from the project's folder without a final slash. */
export function traceWholePaths(paths: readonly string[], repository: Repository): Map<string, Trace> {
  const known = repository.knownDeletions();
  // Either list can show that nothing is gone, which spares reading the other.
  if (paths.length === 0 || (known && matchPaths([...paths], known, ({ path }) => path).size === 0)) return new Map();
  const { top, project } = repository;
  const tracked = repository.tracked();
  const isOnceAtTop = (name: string): boolean => repository.deletions().some(({ path }) => path === project + name);
  const matchWhole = <T>(names: string[], files: T[], pathOf: (file: T) => string): Map<string, PathMatch<T>[]> => {
    const matches = Array.from(matchPaths(names, files, pathOf), ([name, all]) => {
      const exact = all.filter(({ whole }) => whole === project + name);
      const isElsewhere = exact.length === 0 && isBareName(name) && !isOnceAtTop(name);
      return [name, isElsewhere ? all.filter(({ whole }) => whole.startsWith(project)) : exact] as const;
    });
    return new Map(matches.filter(([, whole]) => whole.length > 0));
  };
  const now = matchWhole([...new Set(paths)], tracked, (path) => path);
  const absent = [...new Set(paths)].filter((path) => !now.has(path) && !BUILD_OUTPUT.test(path));
  const deletions = absent.length > 0 ? repository.deletions() : [];
  const gone = [...matchWhole(absent, deletions, ({ path }) => path)];
  if (gone.length === 0) return new Map();
  const left = gone.flatMap(([, matches]) => matches.map(({ file }) => file));
  const newPaths = followRenames(left, deletions, new Set(tracked), repository);
  const isIgnored = makeIgnoreTest(top, left);
  return new Map(
    gone
      .filter(([, matches]) => !matches.every(isIgnored))
      .map(([path, matches]) => [path, traceMention({ path, start: 0, end: 0 }, matches, newPaths, project)]),
  );
}

/** A file that git was told to ignore is not gone, only no longer tracked. */
function makeIgnoreTest(top: string, files: readonly Deletion[]): (match: Match) => boolean {
  const input = files.map(({ path }) => `./${path}\0`).join("");
  const ignored = new Set(
    unlessGitFails(() => gitRecords(top, ["check-ignore", "--stdin", "-z"], { input, accept: isYesOrNo })),
  );
  return ({ file }) => ignored.has(`./${file.path}`);
}

/** Where each file is now, through any number of renames. Nothing for one that was deleted on the way. */
function followRenames(
  files: readonly Deletion[],
  deletions: readonly Deletion[],
  tracked: ReadonlySet<string>,
  repository: Repository,
): Map<Deletion, string> {
  const latest = new Map(deletions.toReversed().map((deletion) => [deletion.path, deletion]));
  const newPaths = new Map<Deletion, string>();
  let open = files.map((file) => ({ file, step: file, seen: new Set([file]) }));
  while (open.length > 0) {
    const renames = repository.renames([...new Set(open.map(({ step }) => step.commit))]);
    const targets = new Map(renames.map(({ commit, path, to }) => [`${commit} ${path}`, to]));
    open = open.flatMap(({ file, step, seen }) => {
      const to = targets.get(`${step.commit} ${step.path}`);
      if (to && tracked.has(to)) newPaths.set(file, to);
      const next = to && !tracked.has(to) ? latest.get(to) : undefined;
      return next && !seen.has(next) ? { file, step: next, seen: seen.add(next) } : [];
    });
  }
  return newPaths;
}

function traceMention(
  mention: Pick<Mention, "path" | "start" | "end">,
  matches: Match[],
  newPaths: Map<Deletion, string>,
  project: string,
): Trace {
  const { path, start, end } = mention;
  // A path that is whole as it stands means that file, not another that ends the same way.
  const exact = matches.filter(({ whole }) => whole === project + path && path.includes("/"));
  const meant = exact.length > 0 ? exact : matches;
  const { file, whole } = meant[0] as Match;
  const lastCommits = new Map(meant.toReversed().map((match) => [match.whole, match.file.commit]));
  // A folder has moved if the last files in it all went to one other, each keeping its place.
  const places = new Set(
    meant
      .filter((match) => match.file.commit === lastCommits.get(match.whole))
      .map((match) => {
        const [newPath, inside] = [newPaths.get(match.file), match.file.path.slice(match.whole.length)];
        return newPath?.endsWith(inside) ? newPath.slice(0, newPath.length - inside.length) : undefined;
      }),
  );
  const [place] = places.size === 1 ? places : [];
  const unwritten = whole.slice(0, -path.length);
  const base = [unwritten, project, ""].find((prefix) => place?.startsWith(prefix)) ?? "";
  // A file's name is the repository's text, and must not break the line or the entry that it is put in.
  const to = place && !/[\p{Cc}`<>]/u.test(place) ? place.slice(base.length) : undefined;
  const oldPlaces = [...new Set([project + path, ...meant.map((match) => match.whole)])];
  return { path, start, end, file: file.path, commit: file.commit || null, to, oldPlaces, newPlace: to && place };
}
