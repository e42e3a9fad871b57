import { posix } from "node:path";
import type { ArchivedEntry } from "../core/entry.js";
import { indexById } from "../core/id.js";
import { parseArchive } from "../format/archive-file.js";
import { ARCHIVE_FOLDER, type ArchiveSummary } from "../format/archive-index.js";
import { decode } from "../format/decode.js";
import { git, readBlobs, treeFiles, unlessGitFails } from "../git/run.js";
import { summarize } from "../store/archive.js";
import { isArchiveFile, sortArchiveFiles } from "../store/archive-files.js";
import { type ArchiveKnowledge, type MergedFile, mergeArchive, mergeMemory } from "./merge-files.js";
import { areRivals, changed, mapSides, type Sides } from "./three-way.js";

/** Merges three versions of memory.md or of an archive file. `path` is the file's, from `top`. */
export function mergeFile(sources: Sides<string>, top?: string, path?: string): MergedFile {
  // The section headings of an archive file also give a reason.
  const isArchive = path
    ? posix.basename(posix.dirname(path)) === ARCHIVE_FOLDER
    : /^## .*\((?:aged|replaced|removed)\)\s*$/m.test(sources.base + sources.ours + sources.theirs);
  if (isArchive) return mergeArchive(sources);
  return mergeMemory(sources, top && path ? archiveKnowledge(top, path, sources) : {});
}

/** Blob ids by name, such as `archive/2027-01-02-archive.md`. */
type Snapshot = Map<string, string>;

const SEARCHED_COMMITS = 2000;

/** git tells a driver nothing but three texts. The commits that hold those texts hold each side's archive too. */
function findSnapshots(top: string, path: string, sources: Sides<string>): Sides<Snapshot> | undefined {
  // `git merge` names the commits that it merges in the environment; after a pull, no ref need lead to them.
  const merging = Object.keys(process.env).flatMap((name) => /^GITHEAD_([0-9a-f]+)$/.exec(name)?.[1] ?? []);
  const walk = ["rev-list", `-${SEARCHED_COMMITS}`, "--full-history", "--all", "--reflog", ...merging];
  const commits = ["HEAD", ...merging, ...git(top, [...walk, "--", `:(literal)${path}`]).split("\n")];
  const input = commits.map((commit) => `${commit}:${path}\n`).join("");
  const blobs = git(top, ["cat-file", "--batch-check=%(objectname)"], { input }).split("\n");
  const folder = posix.dirname(path);
  const snapshots = mapSides(sources, (source): Snapshot | undefined => {
    if (!source) return new Map();
    const commit = commits[blobs.indexOf(git(top, ["hash-object", "--stdin", "--no-filters"], { input: source }))];
    if (!commit) return undefined;
    const files = treeFiles(top, commit, posix.join(folder, ARCHIVE_FOLDER));
    return new Map(
      files
        .map(({ path, blob }) => [posix.relative(folder, path), blob] as const)
        .filter(([name]) => isArchiveFile(name)),
    );
  });
  // The base of a criss-cross merge is in no commit. What both sides have alike stands in for its archive.
  const {
    ours,
    theirs,
    base = new Map([...(ours ?? [])].filter(([name, blob]) => theirs?.get(name) === blob)),
  } = snapshots;
  return ours && theirs && { base, ours, theirs };
}

export function archiveKnowledge(
  top: string,
  path: string,
  sources: Sides<string>,
): Required<Pick<ArchiveKnowledge, "summaries">> & ArchiveKnowledge {
  const found = unlessGitFails(() => findSnapshots(top, path, sources));
  if (!found) return { summaries: inOrder };
  const names = [...new Set(Object.values(found).flatMap((snapshot) => [...snapshot.keys()]))];
  const blobsOf = (name: string): Sides<string> => mapSides(found, (snapshot) => snapshot.get(name) ?? "");
  const read = (wanted: readonly string[]): [name: string, texts: Sides<string>][] => {
    const bytes = readBlobs(top, wanted.flatMap((name) => Object.values(blobsOf(name))).filter(Boolean));
    return wanted.map((name) => [
      name,
      mapSides(blobsOf(name), (blob) => decode(bytes.get(blob) ?? Buffer.of(), name)),
    ]);
  };
  const touched = read(sortArchiveFiles(names).filter((name) => new Set(Object.values(blobsOf(name))).size > 1));
  const archivedBy = (side: "ours" | "theirs"): Map<string, ArchivedEntry> => {
    const entries = touched.flatMap(([name, texts]) => {
      if (texts[side] === texts.base) return [];
      const earlier = new Set(parseArchive(name, texts.base).entries.map(({ id, text }) => id + text));
      return parseArchive(name, texts[side]).entries.filter(({ id, text }) => !earlier.has(id + text));
    });
    return indexById(entries);
  };

  return {
    archived: { ours: archivedBy("ours"), theirs: archivedBy("theirs") },
    summaries(suggested) {
      const exact = read(names).flatMap(([name, texts]) => {
        const source = areRivals(texts) ? mergeArchive(texts).source : changed(texts);
        return source ? summarize(parseArchive(name, source)) : [];
      });
      // A stash leaves a new archive file in the work tree, where no commit holds it.
      const untracked = suggested.filter(({ file }) => isArchiveFile(file) && !names.includes(file));
      return inOrder([...exact, ...untracked]);
    },
  };
}

function inOrder(summaries: readonly ArchiveSummary[]): ArchiveSummary[] {
  const byFile = new Map(summaries.map((summary) => [summary.file, summary]));
  return sortArchiveFiles([...byFile.keys()]).flatMap((file) => byFile.get(file) ?? []);
}
