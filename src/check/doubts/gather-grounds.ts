// Finds the files, names and anchors that a claim has in the code of one commit.
import { findNames, isPlainWord, keyOfName, makeNameTest, type Name, usesAsCode } from "../../core/code-names.js";
import { noteStep } from "../../store/run-git.js";
import { type Anchor, findAnchors, findTerms } from "./anchors.js";
import type { Claim } from "./doubt.js";
import { FEW_FILES, type Grounds } from "./grounds.js";
import { findMentions, replacePaths } from "./mentions.js";
import { findFormerNames, isDocument, isMemoryFile, type Pointer } from "./own-files.js";
import { findHolders, type Snapshots } from "./source.js";
import type { Target } from "./target.js";

const MAX_FILES = 40;

type Reading = Pick<Grounds, "commit" | "isSettled"> & { claim: Claim; pointers: Pointer[] };

/** Grounds whose files and names are still being looked for. */
interface Pending extends Omit<Grounds, "anchors" | "line"> {
  claim: Claim;
  /** One of the files that the claim points at was there. */
  hasOwnFiles: boolean;
}

export function gatherGrounds(target: Target, snapshots: Snapshots, readings: readonly Reading[]): Grounds[] {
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
  const textAt = (commit: string, file: string): string => blobs.textOf(blobAt(commit, file)) ?? "";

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
  // A claim is read at two commits, which mostly have the same files.
  const known = new Map<string, Anchor[]>();
  return pending.map((own) => {
    noteStep();
    const { claim, commit, files } = own;
    const words = withoutPaths(claim.text, files);
    const key = JSON.stringify([words, files, files.map((file) => blobAt(commit, file))]);
    const anchors =
      known.get(key) ?? findAnchors(findTerms(words), new Map(files.map((file) => [file, textAt(commit, file)])));
    known.set(key, anchors);
    return toGrounds(own, anchors, words !== claim.text);
  });
}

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

function toGrounds(pending: Pending, anchors: readonly Anchor[], namesItsFile: boolean): Grounds {
  const { claim, commit, isSettled, files, names, hasOwnFiles } = pending;
  const restsOn = hasOwnFiles ? "file" : "values";
  // The claim expects the lines with a name that it disowns to go.
  const disowned = names.filter(({ isDisowned }) => isDisowned).map(makeNameTest);
  return {
    commit,
    isSettled,
    line: claim.isLine ? restsOn : undefined,
    files,
    namesItsFile,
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
