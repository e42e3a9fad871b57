import { posix } from "node:path";
import type { ArchivedEntry } from "../core/entry.js";
import { indexById } from "../core/id.js";
import { parseArchive } from "../format/archive-file.js";
import { ARCHIVE_FOLDER, type ArchiveSummary } from "../format/archive-index.js";
import { decode } from "../format/decode.js";
import { summarizeAll } from "../store/archive.js";
import { isArchiveFile, sortArchiveFiles } from "../store/archive-files.js";
import { git, readBlobs, treeFiles, unlessGitFails } from "../store/run-git.js";
import { type BranchArchives, mergeArchive } from "./merge-files.js";
import { bothChanged, mapSides, pickChanged, type Side, type Sides } from "./three-way.js";

/** Blob ids by name, such as `archive/2027-01-02-archive.md`. */
type Blobs = Map<string, string>;

const SEARCHED_COMMITS = 2000;

/** git tells a driver nothing but three texts. The commits that hold those texts hold each side's archive too. */
function findArchiveBlobs(top: string, path: string, sources: Sides<string>): Sides<Blobs> | undefined {
  // `git merge` names the commits that it merges in the environment; after a pull, no ref need lead to them.
  const merging = Object.keys(process.env).flatMap((name) => /^GITHEAD_([0-9a-f]+)$/.exec(name)?.[1] ?? []);
  const walk = ["rev-list", `-${SEARCHED_COMMITS}`, "--full-history", "--all", "--reflog", ...merging];
  const commits = ["HEAD", ...merging, ...git(top, [...walk, "--", `:(literal)${path}`]).split("\n")];
  const input = commits.map((commit) => `${commit}:${path}\n`).join("");
  const blobs = git(top, ["cat-file", "--batch-check=%(objectname)"], { input }).split("\n");
  const folder = posix.dirname(path);
  const blobsBySide = mapSides(sources, (source): Blobs | undefined => {
    if (!source) return new Map();
    const commit = commits[blobs.indexOf(git(top, ["hash-object", "--stdin", "--no-filters"], { input: source }))];
    if (!commit) return undefined;
    const files = treeFiles(top, commit, posix.join(folder, ARCHIVE_FOLDER));
    const named = files.map(({ path, blob }) => [posix.relative(folder, path), blob] as const);
    return new Map(named.filter(([name]) => isArchiveFile(name)));
  });
  const { base, ours, theirs } = blobsBySide;
  if (!ours || !theirs) return undefined;
  // The base of a criss-cross merge is in no commit. What both sides have alike stands in for its archive.
  return { ours, theirs, base: base ?? new Map([...ours].filter(([name, blob]) => theirs.get(name) === blob)) };
}

export function readBranchArchives(top: string, path: string, sources: Sides<string>): BranchArchives {
  const found = unlessGitFails(() => findArchiveBlobs(top, path, sources));
  if (!found) return { summaries: sortSummaries };
  const names = [...new Set(Object.values(found).flatMap((side) => [...side.keys()]))];
  const blobsOf = (name: string): Sides<string> => mapSides(found, (side) => side.get(name) ?? "");
  const read = (wanted: readonly string[]): [name: string, texts: Sides<string>][] => {
    const bytes = readBlobs(top, wanted.flatMap((name) => Object.values(blobsOf(name))).filter(Boolean));
    const textOf = (blob: string, name: string): string => decode(bytes.get(blob) ?? Buffer.of(), name);
    return wanted.map((name) => [name, mapSides(blobsOf(name), (blob) => textOf(blob, name))]);
  };
  const touched = read(sortArchiveFiles(names).filter((name) => new Set(Object.values(blobsOf(name))).size > 1));
  const archivedBy = (side: Side): ArchivedEntry[] =>
    touched.flatMap(([name, texts]) => {
      if (texts[side] === texts.base) return [];
      const earlier = new Set(parseArchive(name, texts.base).entries.map(({ id, text }) => id + text));
      return parseArchive(name, texts[side]).entries.filter(({ id, text }) => !earlier.has(id + text));
    });

  return {
    archived: { ours: indexById(archivedBy("ours")), theirs: indexById(archivedBy("theirs")) },
    summaries(suggested) {
      const documents = read(names).flatMap(([name, texts]) => {
        const source = bothChanged(texts) ? mergeArchive(texts).source : pickChanged(texts);
        return source ? parseArchive(name, source) : [];
      });
      // A stash leaves a new archive file in the work tree, where no commit holds it.
      const untracked = suggested.filter(({ file }) => isArchiveFile(file) && !names.includes(file));
      return sortSummaries([...summarizeAll(documents), ...untracked]);
    },
  };
}

function sortSummaries(summaries: readonly ArchiveSummary[]): ArchiveSummary[] {
  const byFile = new Map(summaries.map((summary) => [summary.file, summary]));
  return sortArchiveFiles([...byFile.keys()]).flatMap((file) => byFile.get(file) ?? []);
}
