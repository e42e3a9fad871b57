// git tells a driver nothing but three texts. The commits that hold them hold each side's archive and history too.
import { git, isYesOrNo } from "../store/run-git.js";
import { mapSides, type Sides } from "./three-way.js";

export interface Commits {
  ours: string;
  theirs: string;
  /** Several after a criss-cross merge, and none for unrelated histories. */
  bases: string[];
  /** Their side is work that was never committed, as in a stash, so git may not track its new files. */
  isUncommitted?: boolean;
}

const SEARCHED_COMMITS = 2000;
/** What git is applying once it has stopped at a conflict, and what a pull fetched: no branch need lead to these. */
const APPLIED = ["REBASE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "FETCH_HEAD"];

const listLines = (output: string): string[] => output.split("\n").filter(Boolean);

/** The id of each named object, or nothing where there is none. */
export function findObjects(top: string, names: readonly string[]): (string | undefined)[] {
  const input = names.map((name) => `${name}\n`).join("");
  const lines = listLines(git(top, ["cat-file", "--batch-check=%(objectname)"], { input }));
  return lines.map((line) => (/^[0-9a-f]+$/.test(line) ? line : undefined));
}

/** The merge bases of `commit` and of what merging the `others` would give. */
export const findMergeBases = (top: string, commit: string, ...others: string[]): string[] =>
  listLines(git(top, ["merge-base", "--all", commit, ...others], { accept: isYesOrNo }));

/** The commits whose versions of `path` are `sources`, if they can be found. */
export function findCommits(top: string, path: string, sources: Sides<string>): Commits | undefined {
  const blobs = mapSides(sources, (input) => git(top, ["hash-object", "--stdin", "--no-filters"], { input }));
  const keepHolding = (blob: string, commits: readonly string[], suffix = ""): string[] => {
    const names = commits.map((commit) => `${commit}${suffix}:${path}`);
    const found = findObjects(top, names);
    return commits.filter((_, at) => found[at] === blob);
  };
  const keepExisting = (names: readonly string[]): string[] => findObjects(top, names).flatMap((id) => id ?? []);
  const asMerge = (ours: string, theirs: string): Commits => ({
    ours,
    theirs,
    bases: findMergeBases(top, ours, theirs),
  });

  // While `git merge` runs, only the environment names what it merges.
  const named = Object.keys(process.env).flatMap((name) => /^GITHEAD_([0-9a-f]+)$/.exec(name)?.[1] ?? []);
  for (const head of keepExisting([...named, "MERGE_HEAD"])) {
    const merge = asMerge("HEAD", head);
    // git first merges the bases of a criss-cross merge with each other.
    const [ours, theirs] = [keepHolding(blobs.ours, merge.bases)[0], keepHolding(blobs.theirs, merge.bases)[0]];
    const isOuter = keepHolding(blobs.ours, ["HEAD"]).length + keepHolding(blobs.theirs, [head]).length === 2;
    if (isOuter && keepHolding(blobs.base, merge.bases).length === 1) return merge;
    if (ours && theirs) return asMerge(ours, theirs);
    if (isOuter) return merge;
  }

  const stashes = [...keepExisting(["MERGE_AUTOSTASH"]), ...listLines(git(top, ["stash", "list", "--format=%H"]))];
  const applied = keepExisting(APPLIED);
  const walk = ["rev-list", `-${SEARCHED_COMMITS}`, "--full-history", "--all", "--reflog", ...applied, ...named];
  const commits = [...stashes, ...applied, ...listLines(git(top, [...walk, "--", `:(literal)${path}`]))];
  const [withOurs, withTheirs, withBase] = [blobs.ours, blobs.theirs, blobs.base].map((blob) =>
    keepHolding(blob, ["HEAD", ...commits]),
  ) as [string[], string[], string[]];
  // Our version is in no commit if it is only staged, or if git has just merged it from two of three bases.
  if (named.length > 0 && withOurs.length === 0) return undefined;
  const ours = withOurs[0] ?? "HEAD";
  const [picked] = keepHolding(blobs.base, withTheirs, "^");
  if (picked) return { ours, theirs: picked, bases: [`${picked}^`], isUncommitted: stashes.includes(picked) };
  const [reverted] = keepHolding(blobs.theirs, withBase, "^");
  if (reverted) return { ours, theirs: `${reverted}^`, bases: [reverted] };
  if (withTheirs[0]) return asMerge(ours, withTheirs[0]);
  return withBase[0] ? { ours, theirs: withBase[0], bases: [withBase[0]], isUncommitted: true } : undefined;
}
