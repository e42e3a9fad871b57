import { relative, sep } from "node:path";
import type { Store } from "../core/store.js";
import { type Deletion, readDeletions, readRenames } from "../git/deletions.js";
import { gitRecords, isYesOrNo, type PathChange, stagedChanges, unlessGitFails } from "../git/run.js";
import { type Mention, matchPaths, mentionsIn, saysItIsGone } from "./mentions.js";
import type { Traced, Traces } from "./stale-paths.js";

/** What is known of a repository's files. */
export interface Past {
  top: string;
  /** The project's folder, from the top, with a final slash; or empty. */
  project: string;
  /** The latest first. */
  deletions(): Deletion[];
  /** The files that there are now. */
  tracked(): string[];
  renames(commits: string[]): PathChange[];
}

export const leavesItsPath = ({ status }: PathChange): boolean => status === "D" || status === "R";

/** The longest that a quick look waits for git, which matters only the first time in a very long history. */
const PATIENCE_MS = 2000;

/** Nothing if git cannot tell. If `quick`, only commits count; otherwise what is staged counts too. */
export function traceInHistory(
  store: Store,
  top: string,
  texts: readonly string[],
  quick: boolean,
): Traces | undefined {
  const timeout = quick ? PATIENCE_MS : undefined;
  let staged: PathChange[] = [];
  const past: Past = {
    top,
    project: relative(top, store.root ?? top)
      .replaceAll(sep, "/")
      .replace(/.$/, "$&/"),
    deletions() {
      if (!quick) staged = stagedChanges(top).filter(leavesItsPath);
      return [...staged, ...readDeletions(store, top, timeout)];
    },
    tracked: () => gitRecords(top, quick ? ["ls-tree", "-r", "-z", "--name-only", "HEAD"] : ["ls-files", "-z"]),
    renames: (commits) => [...staged, ...readRenames(top, commits.filter(Boolean), timeout)],
  };
  return unlessGitFails(() => tracePaths(texts, past));
}

type Match = { file: Deletion; whole: string };

const BUILD_OUTPUT = /(?:^|\/)(?:dist|build|out|target|coverage|node_modules|__pycache__|\.next)(?:\/|$)/;

/** A path is stale if no tracked file ends with it now, but one did once. Most words with a slash are no path at all. */
export function tracePaths(texts: readonly string[], past: Past): Traces {
  const mentioned = texts.map((text) => ({ text, mentions: mentionsIn(text) }));
  const mentions = new Map(mentioned.flatMap(({ mentions }) => mentions.map((mention) => [mention.path, mention])));
  if (mentions.size === 0) return new Map();
  const deletions = past.deletions();
  const once = matchPaths(mentions.keys(), deletions, ({ path }) => path);
  if (once.size === 0) return new Map();
  const tracked = past.tracked();
  const now = matchPaths(mentions.keys(), tracked, (path) => path);

  const gone = new Map<string, Match[]>();
  for (const [name, matches] of once) {
    // Another project in the repository may well have a file of the same name.
    const isMeant = ({ whole }: { whole: string }): boolean =>
      [name, past.project + name].includes(whole) ||
      (whole.startsWith(past.project) && Boolean(mentions.get(name)?.looksLikePath));
    const meant = matches.filter(isMeant);
    const inProject = meant.filter(({ whole }) => whole.startsWith(past.project));
    const scope = inProject.length > 0 ? past.project : "";
    const isThere = now
      .get(name)
      ?.some((match) => match.whole.startsWith(scope) && (scope === past.project || isMeant(match)));
    if (meant.length > 0 && !isThere) gone.set(name, inProject.length > 0 ? inProject : meant);
  }
  if (gone.size === 0) return new Map();
  const left = [...gone.values()].flat().map(({ file }) => file);
  const fates = followRenames(left, deletions, new Set(tracked), past);
  const input = left.map(({ path }) => `./${path}\0`).join("");
  const ignored = new Set(
    unlessGitFails(() => gitRecords(past.top, ["check-ignore", "--stdin", "-z"], { input, accept: isYesOrNo })),
  );

  const traceText = (text: string, readings: readonly Mention[]): Traced[] => {
    // Of readings that overlap, the longest that names a real file is the one meant.
    const real: Mention[] = [];
    for (const reading of readings.filter(({ path }) => gone.has(path) || now.has(path)))
      if (!real.some(({ start, end }) => start < reading.end && reading.start < end)) real.push(reading);
    return real
      .sort((a, b) => a.start - b.start)
      .flatMap((mention) => {
        const matches = gone.get(mention.path);
        if (!matches || matches.every(({ file }) => ignored.has(`./${file.path}`))) return [];
        const found = trace(mention, matches, fates, past.project);
        // "Moved a.ts to b.ts" and "Removed a.ts" are still true.
        const isTold = found.to
          ? real.some(
              ({ path }) => `/${found.newPlace}`.endsWith(`/${path}`) && !`/${mention.path}`.endsWith(`/${path}`),
            )
          : saysItIsGone(text, mention) || BUILD_OUTPUT.test(mention.path);
        return isTold ? [] : found;
      });
  };
  return new Map(mentioned.map(({ text, mentions }) => [text, traceText(text, mentions)]));
}

/** Where each file is now, through any number of renames. Nothing for one that was deleted on the way. */
function followRenames(
  files: readonly Deletion[],
  deletions: readonly Deletion[],
  tracked: ReadonlySet<string>,
  past: Past,
): Map<Deletion, string> {
  const latest = new Map(deletions.toReversed().map((deletion) => [deletion.path, deletion]));
  const fates = new Map<Deletion, string>();
  let open = files.map((file) => ({ file, step: file, seen: new Set([file]) }));
  while (open.length > 0) {
    const renames = past.renames([...new Set(open.map(({ step }) => step.commit))]);
    const targets = new Map(renames.map(({ commit, path, to }) => [`${commit} ${path}`, to]));
    open = open.flatMap(({ file, step, seen }) => {
      const to = targets.get(`${step.commit} ${step.path}`);
      if (to && tracked.has(to)) fates.set(file, to);
      const next = to && !tracked.has(to) ? latest.get(to) : undefined;
      return next && !seen.has(next) ? { file, step: next, seen: seen.add(next) } : [];
    });
  }
  return fates;
}

function trace(
  { path, start, end }: Mention,
  matches: readonly Match[],
  fates: ReadonlyMap<Deletion, string>,
  project: string,
): Traced {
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
        const [fate, inside] = [fates.get(match.file), match.file.path.slice(match.whole.length)];
        return fate?.endsWith(inside) ? fate.slice(0, fate.length - inside.length) : undefined;
      }),
  );
  const [place] = places.size === 1 ? places : [];
  const unwritten = whole.slice(0, -path.length);
  const base = [unwritten, project, ""].find((prefix) => place?.startsWith(prefix)) ?? "";
  // A file's name is the repository's text, and must not break the line or the entry that it is put in.
  const to = place && !/[\p{Cc}`<>]/u.test(place) ? place.slice(base.length) : undefined;
  return {
    path,
    start,
    end,
    commit: file.commit || null,
    to,
    oldPlaces: [...new Set([project + path, ...meant.map((match) => match.whole)])],
    newPlace: to && place,
  };
}
