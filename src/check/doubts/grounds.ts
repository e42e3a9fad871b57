// What a claim rested on at its baseline. This never changes, so it is worked out once.

import { findNames, isPlainWord, keyOfName, makeNameTest, type Name, usesAsCode } from "../../core/code-names.js";
import { noteStep, unlessGitFails } from "../../store/run-git.js";
import { type Anchor, findAnchors, findTerms, isValue } from "./anchors.js";
import type { Claim } from "./doubt.js";
import { findEarlyLosses, listEarlyNames } from "./early-losses.js";
import { describeCommits } from "./history.js";
import { findMentions, replacePaths } from "./mentions.js";
import { findFormerNames, findPointers, isDocument, isMemoryFile, type Pointer } from "./own-files.js";
import { findHolders, readSnapshots, type Snapshots } from "./source.js";
import type { Target } from "./target.js";

export interface Grounds {
  /** The baseline, or the commit just after it that brought the claim's code. HEAD, if the claim is not committed. */
  commit: string;
  /** No future commit can change `commit`, so the grounds may be reused. */
  isSettled: boolean;
  /** The files that it is about, under their names then and since. */
  files: string[];
  /** Its names that the source had, each with some of the files that had it. */
  names: FoundName[];
  /** The names that a claim without a baseline has, and the source has not had. */
  unseen?: Name[];
  /** Its text says which file it is about. */
  namesItsFile?: boolean;
  anchors: Anchor[];
  /** A line of a document rests on a file that it names, or else on the values that it states. */
  line?: "file" | "values";
}

interface FoundName extends Name {
  files: string[];
  /** Those files are the claim's own. */
  isOwn?: boolean;
  /** If the source lost it before the baseline, a commit that still had it. */
  seenIn?: string;
}

type Based = Claim & { baseline: string };

/** A claim's code is looked for in this many commits after its baseline… */
const NEXT_COMMITS = 3;
/** …if they were made within this long. */
const NEXT_SECONDS = 24 * 3600;
/** A name in more files than this does not tell which code a claim is about. */
export const FEW_FILES = 3;
const MAX_FILES = 40;

export function readGrounds(target: Target, claims: readonly Claim[]): Grounds[] {
  const based = claims.filter((claim): claim is Based => claim.baseline !== undefined);
  const unbased = claims.filter(({ baseline }) => baseline === undefined);
  const found = [...readAtBaselines(target, based), ...readAtHead(target, unbased)];
  const byClaim = new Map([...based, ...unbased].map((claim, at) => [claim, found[at] as Grounds]));
  const searches = Array.from(byClaim, ([claim, grounds]) => ({
    claim,
    grounds,
    names: listEarlyNames(claim).filter((name) => !hasName(grounds.names, name)),
  })).filter(({ names }) => names.length > 0);
  // A partial clone may have the files of the baseline, and no older ones.
  const losses = unlessGitFails(() => findEarlyLosses(target, searches));
  for (const search of searches) {
    const { claim, grounds, names } = search;
    grounds.names.push(...(losses?.get(search) ?? []));
    if (!claim.baseline) grounds.unseen = names.filter((name) => !hasName(grounds.names, name));
  }
  return claims.map((claim) => byClaim.get(claim) as Grounds);
}

const hasName = (names: readonly Name[], name: Name): boolean => names.map(keyOfName).includes(keyOfName(name));

/** A claim that is not committed may be ahead of its code, so it rests on its names alone. */
function readAtHead(target: Target, claims: readonly Claim[]): Grounds[] {
  if (claims.length === 0) return [];
  const { top, head, project } = target;
  const readings = claims.map((claim) => ({
    claim,
    pointers: findPointers(claim, project),
    commit: head,
    isSettled: true,
  }));
  const found = readAt(target, readSnapshots(top, head, target.readTrees().committed, []), readings);
  return claims.map((claim, at) => {
    const early = listEarlyNames(claim);
    const names = (found[at] as Grounds).names.filter((name) => hasName(early, name));
    const shared = names.map((name) => ({ ...name, isOwn: false }));
    return { commit: head, isSettled: true, files: [], names: shared, anchors: [] };
  });
}

function readAtBaselines(target: Target, claims: readonly Based[]): Grounds[] {
  if (claims.length === 0) return [];
  const { top, head, history, project } = target;
  const baselines = claims.map(({ baseline }) => baseline);
  history.reach(baselines);
  const windows = listFollowers(target, baselines);
  const readings = claims.map((claim) => {
    const pointers = findPointers(claim, project);
    const { followers, isClosed } = windows.get(claim.baseline) as Followers;
    const touchesOwn = (id: string): boolean =>
      history
        .changesIn([id])
        .some(({ path }) => pointers.some(({ matches, otherwise }) => matches(path) || otherwise?.matches(path)));
    const next = pointers.length > 0 ? followers.find(touchesOwn) : followers[0];
    const commits = [claim.baseline, next ?? followers[0] ?? claim.baseline];
    return { claim, pointers, commits: [...new Set(commits)], isSettled: isClosed || next !== undefined };
  });
  const distance = (commit: string): number => history.position(head) - history.position(commit);
  const commits = [...new Set(readings.flatMap(({ commits }) => commits))].sort((a, b) => distance(a) - distance(b));
  const snapshots = readSnapshots(top, head, target.readTrees().committed, commits);
  const found = readAt(
    target,
    snapshots,
    readings.flatMap(({ commits, ...rest }) => commits.map((commit) => ({ ...rest, commit }))),
  );
  let at = 0;
  return readings.map(({ commits }) => {
    const [first, next] = found.slice(at, at + commits.length) as [Grounds, Grounds?];
    at += commits.length;
    return next && fitsBetter(next, first) ? next : first;
  });
}

type Followers = { followers: string[]; isClosed: boolean };

/** For each baseline, the first commits after it that change more than the memory. A merge brings others' code. */
function listFollowers({ top, history }: Target, baselines: readonly string[]): Map<string, Followers> {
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
function fitsBetter(later: Grounds, earlier: Grounds): boolean {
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

type Reading = Pick<Grounds, "commit" | "isSettled"> & { claim: Claim; pointers: Pointer[] };

/** Grounds whose files and names are still being looked for. */
interface Pending extends Omit<Grounds, "anchors" | "line"> {
  claim: Claim;
  /** One of the files that the claim points at was there. */
  hasOwnFiles: boolean;
}

function readAt(target: Target, snapshots: Snapshots, readings: readonly Reading[]): Grounds[] {
  const { blobs, isOwnSource } = target;
  const { blobAt } = snapshots;
  const paths = snapshots.paths.filter((path) => !isMemoryFile(path));
  const pending = readings.map(({ claim, pointers, commit, isSettled }): Pending => {
    noteStep();
    const files = listOwnFiles(target, snapshots, paths, { commit, pointers });
    const names = findNames(claim.text).map((name) => ({ ...name, files: [] }));
    return { claim, commit, isSettled, files, names, hasOwnFiles: files.some((file) => blobAt(commit, file)) };
  });
  const loadFiles = (): void =>
    blobs.load(pending.flatMap(({ commit, files }) => files.map((file) => blobAt(commit, file))));
  const textAt: TextAt = (commit, file) => blobs.textOf(blobAt(commit, file)) ?? "";

  loadFiles();
  for (const { own, name } of listNames(pending)) {
    const test = makeNameTest(name);
    name.files = own.files.filter((file) => isOwnSource(file) && test(textAt(own.commit, file), file));
    name.isOwn = name.files.length > 0;
  }
  // Only a name that the claim's own files lack is looked for in all the source.
  const sought = listNames(pending).filter(({ name }) => name.files.length === 0);
  searchSource(target, snapshots, sought);

  const mayBeProse = listNames(pending).filter(
    ({ own, name }) => (own.claim.isLine || isPlainWord(name)) && name.files.length <= FEW_FILES,
  );
  blobs.load(mayBeProse.flatMap(({ own, name }) => name.files.map((file) => blobAt(own.commit, file))));
  for (const { own, name } of mayBeProse)
    name.files = name.files.filter((file) => !hasOnlyAsProse(textAt(own.commit, file), name, own.claim));

  for (const { own, name } of sought) {
    if (!own.hasOwnFiles && name.files.length <= FEW_FILES && !name.isDisowned)
      own.files = [...new Set([...own.files, ...name.files])];
  }
  loadFiles();
  return pending.map((own) => addAnchors(own, textAt));
}

type TextAt = (commit: string, file: string) => string;
type PendingName = { own: Pending; name: Pending["names"][number] };

const listNames = (pending: readonly Pending[]): PendingName[] =>
  pending.flatMap((own) => own.names.map((name) => ({ own, name })));

/** Those of `paths` that the pointers stand for at `commit`. */
function listOwnFiles(
  target: Target,
  { blobAt }: Snapshots,
  paths: readonly string[],
  { commit, pointers }: Pick<Reading, "commit" | "pointers">,
): string[] {
  const files = pointers.flatMap((pointer) => {
    const { matches, limit } = pointer.otherwise && !paths.some(pointer.matches) ? pointer.otherwise : pointer;
    const all = paths.filter(matches);
    const then = all.filter((path) => blobAt(commit, path));
    const now = all.filter(target.blobOf);
    if (then.length > 0) return then.length > limit ? [] : then;
    // `check --fix` gives a claim the new name of a file, and leaves its baseline.
    return now.length > limit || now.length === 0 ? [] : [...now, ...findFormerNames(target, commit, now)];
  });
  // A chat often edits a document along with the code, and the fact holds however that is reworded.
  const code = files.filter((file) => !isDocument(file));
  return [...new Set(code.length > 0 ? code : files)].slice(0, MAX_FILES);
}

/** Gives each name all the source files that had it at its claim's commit. */
function searchSource({ blobs, isOwnSource }: Target, snapshots: Snapshots, sought: readonly PendingName[]): void {
  const commits = sought.map(({ own }) => own.commit);
  const versions = snapshots.versionsIn(commits).filter(({ path }) => isOwnSource(path));
  const names = sought.map(({ name }) => name);
  const holders = findHolders(blobs, versions, names);
  for (const { own, name } of sought) {
    const held = holders.get(keyOfName(name))?.filter(({ path, blob }) => snapshots.blobAt(own.commit, path) === blob);
    name.files = [...new Set(held?.map(({ path }) => path))].sort();
  }
}

const hasOnlyAsProse = (content: string, name: Name, { text, isLine = false }: Claim): boolean =>
  (isPlainWord(name) && !usesAsCode(content, name)) || (isLine && quotesProse(content, text));

function addAnchors({ claim, commit, isSettled, files, names, hasOwnFiles }: Pending, textAt: TextAt): Grounds {
  noteStep();
  const restsOn = hasOwnFiles ? "file" : "values";
  const texts = new Map(files.map((file) => [file, textAt(commit, file)]));
  const words = withoutPaths(claim.text, files);
  const anchors = findAnchors(findTerms(words), texts);
  // The claim expects the lines with a name that it disowns to go.
  const disowned = names.filter(({ isDisowned }) => isDisowned).map(makeNameTest);
  return {
    commit,
    isSettled,
    line: claim.isLine ? restsOn : undefined,
    files,
    namesItsFile: words !== claim.text,
    names: names
      .filter((name) => name.files.length > 0 && !name.isDisowned)
      .map((name) => ({ ...name, files: name.files.slice(0, FEW_FILES) })),
    anchors: anchors.filter(({ line, file }) => !disowned.some((test) => test(line, file))),
  };
}

/** A path says where to look. Its words would only find the file's header and usage line. */
function withoutPaths(text: string, files: readonly string[]): string {
  const own = findMentions(text).filter(({ path }) => files.some((file) => `/${file}`.endsWith(`/${path}`)));
  return own.reduce((rest, { start, end }) => replacePaths(rest, [{ start, end, to: " ".repeat(end - start) }]), text);
}

/** A template that prints a document has the words of its lines in a row, and defines none of their names. */
function quotesProse(content: string, text: string): boolean {
  const words = text.match(/\w+/g) ?? [];
  const hasProse = /[A-Za-z]{2}/.test(text.replace(/`[^`]*`/g, ""));
  return hasProse && words.length >= 4 && new RegExp(words.slice(0, 40).join("\\W{1,20}")).test(content);
}
