import { relative, sep } from "node:path";
import type { MemoryDocument } from "../markdown/document.js";
import type { PlacedEntry } from "../memory/entry.js";
import { type Mention, matchPaths, mentionsIn, saysItIsGone } from "../memory/paths.js";
import { type Deletion, readDeletions, readRenames } from "../store/deletions.js";
import { gitRecords, orNo, type PathChange, stagedChanges, unlessGitFails } from "../store/git.js";
import type { Store } from "../store/store.js";
import type { Traced } from "./stale-paths.js";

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

/** With a `timeout`, only commits count; without, what is staged counts too. */
export function traceInHistory(store: Store, top: string, document: MemoryDocument, timeout?: number): Traced[] {
  let staged: PathChange[] = [];
  const past: Past = {
    top,
    project: relative(top, store.root ?? top)
      .replaceAll(sep, "/")
      .replace(/.$/, "$&/"),
    deletions() {
      if (!timeout) staged = stagedChanges(top).filter(leavesItsPath);
      return [...staged, ...readDeletions(store, top, timeout)];
    },
    tracked: () => gitRecords(top, timeout ? ["ls-tree", "-r", "-z", "--name-only", "HEAD"] : ["ls-files", "-z"]),
    renames: (commits) => [...staged, ...readRenames(top, commits.filter(Boolean), timeout)],
  };
  return unlessGitFails(() => tracePaths(document.entries, past)) ?? [];
}

type Match = { file: Deletion; whole: string };

const BUILD_OUTPUT = /(?:^|\/)(?:dist|build|out|target|coverage|node_modules|__pycache__|\.next)(?:\/|$)/;

/** A path is stale if no tracked file ends with it now, but one did once. Most words with a slash are no path at all. */
export function tracePaths(entries: readonly PlacedEntry[], past: Past): Traced[] {
  const mentioned = entries.map((entry) => ({ entry, mentions: mentionsIn(entry.text) }));
  const mentions = new Map(mentioned.flatMap(({ mentions }) => mentions.map((mention) => [mention.path, mention])));
  if (mentions.size === 0) return [];
  const deletions = past.deletions();
  const once = matchPaths(mentions.keys(), deletions, ({ path }) => path);
  if (once.size === 0) return [];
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
  if (gone.size === 0) return [];
  const left = [...gone.values()].flat().map(({ file }) => file);
  const fates = followRenames(left, deletions, new Set(tracked), past);
  const input = left.map(({ path }) => `./${path}\0`).join("");
  const ignored = new Set(
    unlessGitFails(() => gitRecords(past.top, ["check-ignore", "--stdin", "-z"], { input, accept: orNo })),
  );

  return mentioned.flatMap(({ entry, mentions }) => {
    const traced: Traced[] = [];
    const claimed: Mention[] = [];
    for (const mention of mentions) {
      const matches = gone.get(mention.path);
      const overlaps = claimed.some(({ start, end }) => start < mention.end && mention.start < end);
      if (matches || now.has(mention.path)) claimed.push(mention);
      if (!matches || overlaps || matches.every(({ file }) => ignored.has(`./${file.path}`))) continue;
      const found = trace(entry, mention, matches, fates, past.project);
      // "Moved a.ts to b.ts" and "Removed a.ts" are still true.
      const isTold = found.to
        ? mentions.some(
            ({ path }) => `/${found.newPlace}`.endsWith(`/${path}`) && !`/${mention.path}`.endsWith(`/${path}`),
          )
        : saysItIsGone(entry.text, mention) || BUILD_OUTPUT.test(mention.path);
      if (!isTold) traced.push(found);
    }
    return traced.sort((a, b) => a.start - b.start);
  });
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
  entry: PlacedEntry,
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
    id: entry.id,
    line: entry.span.start + entry.text.slice(0, start).split("\n").length,
    path,
    start,
    end,
    commit: file.commit || null,
    to,
    oldPlaces: [...new Set([project + path, ...meant.map((match) => match.whole)])],
    newPlace: to && place,
  };
}
