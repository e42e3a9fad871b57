// How far each entry is about some files, by its `paths` and by the paths in its text.
import { isBareName, isGlob, withoutExclusions } from "../core/paths.js";
import { listFolders, splitPath } from "./path-parts.js";
import type { Overlap } from "./rank.js";
import { rateRarity } from "./rarity.js";
import { findPostings, type IndexedEntry, type Segment } from "./segment.js";
import { PATH_TERM } from "./terms.js";

/** The entries with `term` that pass `test` are about a path to this degree, from 0 to 1. */
interface Lookup {
  term: string;
  degree: number;
  test?(entry: IndexedEntry): boolean;
}

/** For what lies within a given folder or glob, and for a file known by its name alone. */
const INEXACT = 0.7;
/** Among many paths, each says less. */
const PATHS_POWER = 0.4;
/** The parts of a deeper path are no more telling, and their runs grow as the square. */
const DEEPEST = 12;

/**
 * For each entry that is about any, the sum over the paths of how closely it is about each, times how few entries are.
 * An entry alone in being about the only path has 1. `named` are from a prompt, which may leave out a file's folders.
 * Nothing if no entry is.
 */
export async function measureOverlap(
  segments: readonly Segment[],
  given: readonly string[],
  named: readonly string[],
): Promise<Overlap | undefined> {
  const total = segments.reduce((sum, { size }) => sum + size, 0);
  const overlap = segments.map(() => new Map<number, number>());
  const paths = new Set([...given, ...named]);
  let hasAny = false;
  for (const path of paths) {
    const lookups = [...listLookups(path), ...(await listGlobLookups(segments, path))];
    if (named.includes(path)) lookups.push({ term: PATH_TERM.fileName + path, degree: INEXACT });
    const degrees = findDegrees(segments, lookups);
    await dropExcluding(segments, degrees, path);
    const count = degrees.reduce((sum, { size }) => sum + size, 0);
    hasAny ||= count > 0;
    const worth = rateRarity(count, total) / paths.size ** PATHS_POWER;
    overlap.forEach((values, at) => {
      for (const [number, degree] of degrees[at] ?? []) values.set(number, (values.get(number) ?? 0) + degree * worth);
    });
  }
  return hasAny ? overlap : undefined;
}

/** For each segment, the greatest degree of each entry that a lookup finds. */
function findDegrees(segments: readonly Segment[], lookups: readonly Lookup[]): Map<number, number>[] {
  const degrees = segments.map(() => new Map<number, number>());
  for (const { term, degree, test } of lookups)
    findPostings(segments, term).forEach((postings, at) => {
      const [found, { entry }] = [degrees[at] as Map<number, number>, segments[at] as Segment];
      for (let next = 0; next < postings.length; next++) {
        const number = (postings[next] as number) >> 8;
        if (degree > (found.get(number) ?? 0) && (!test || test(entry(number)))) found.set(number, degree);
      }
    });
  return degrees;
}

/** Takes the entries that exclude `path` out of `degrees`. */
async function dropExcluding(
  segments: readonly Segment[],
  degrees: Map<number, number>[],
  path: string,
): Promise<void> {
  for (const [at, postings] of findPostings(segments, PATH_TERM.excluding).entries()) {
    const [found, { entry }] = [degrees[at] as Map<number, number>, segments[at] as Segment];
    const numbers = Array.from(postings, (posting) => posting >> 8).filter((number) => found.has(number));
    if (numbers.length === 0) continue;
    const { isExcluded } = await import("../core/globs.js");
    for (const number of numbers) if (isExcluded(entry(number).paths, path)) found.delete(number);
  }
}

/** An entry with `paths` has stated its scope, and its text names other folders only in passing. */
const hasNoPaths = ({ paths }: IndexedEntry): boolean => withoutExclusions(paths).length === 0;

/** The path itself, what lies in it, and the folders that hold it, which count for more the deeper they are. */
function listLookups(path: string): Lookup[] {
  const parts = splitPath(path);
  const depth = parts.length + (isGlob(path) ? 1 : 0);
  const lookups: Lookup[] = isGlob(path) ? [] : [{ term: PATH_TERM.folder + parts.join("/"), degree: INEXACT }];
  const name = parts.at(-1) ?? "";
  if (isBareName(name)) lookups.push({ term: PATH_TERM.own + name, degree: INEXACT });
  for (let end = Math.max(1, parts.length - DEEPEST); end <= parts.length; end++) {
    lookups.push({ term: PATH_TERM.own + parts.slice(0, end).join("/"), degree: end / depth });
    const test = end < depth ? hasNoPaths : undefined;
    for (let start = Math.max(0, end - DEEPEST); start < end; start++) {
      const share = (end - start) / depth;
      const degree = end === depth ? Math.max(share, INEXACT) : share;
      lookups.push({ term: PATH_TERM.named + parts.slice(start, end).join("/"), degree, test });
    }
  }
  return lookups;
}

/** Matches of an entry's globs, and of `path` if it is one. The matcher is loaded only if there can be any. */
async function listGlobLookups(segments: readonly Segment[], path: string): Promise<Lookup[]> {
  const parts = splitPath(path);
  const starts = listFolders(parts.slice(0, DEEPEST))
    .map((folder, depth) => ({ term: PATH_TERM.glob + folder, degree: Math.min(1, (depth + 1) / (parts.length + 1)) }))
    .filter(({ term }) => findPostings(segments, term).some(({ length }) => length > 0));
  if (starts.length === 0 && !isGlob(path)) return [];

  const { globToRegExp } = await import("../core/globs.js");
  const patterns = new Map<string, RegExp>();
  function matches(glob: string, file: string): boolean {
    const pattern = patterns.get(glob) ?? globToRegExp(glob);
    patterns.set(glob, pattern);
    return pattern.test(file);
  }
  // A glob such as src/**/*.ts reaches into every folder below src.
  const isFolder = path.endsWith("/") || !parts.at(-1)?.includes(".");
  const reachesIn = (glob: string): boolean =>
    isFolder && !isGlob(path) && glob.includes("/**/") && path.startsWith(glob.slice(0, glob.indexOf("/**/") + 1));
  const covers = (glob: string): boolean => isGlob(glob) && (glob === path || matches(glob, path) || reachesIn(glob));
  const lookups: Lookup[] = starts.map((start) => ({
    ...start,
    test: ({ paths }) => withoutExclusions(paths).some(covers),
  }));
  if (!isGlob(path)) return lookups;

  const { listNamedPaths } = await import("./entry-paths.js");
  const isWithin = (own: string): boolean => matches(path, own);
  const test = (entry: IndexedEntry): boolean =>
    withoutExclusions(entry.paths).some(isWithin) || listNamedPaths(entry).some(isWithin);
  return [...lookups, { term: PATH_TERM.folder + parts.join("/"), degree: INEXACT, test }];
}
