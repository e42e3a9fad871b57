import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { ArchivedEntry } from "../core/entry.js";
import { type ArchiveDocument, parseArchive } from "../format/archive-file.js";
import type { ArchiveSummary } from "../format/archive-index.js";
import { listRecords } from "../format/archive-records.js";
import { decode } from "../format/decode.js";
import { summarizeAll } from "../store/archive-documents.js";
import { isArchiveFile, sortArchiveFiles } from "../store/archive-files.js";
import { isPurgeMarker, purgedId } from "../store/purge-markers.js";
import { gitRecords, readBlobs, treeFiles } from "../store/run-git.js";
import { type Commits, findObjects } from "./find-commits.js";
import { mergeArchive } from "./merge-files.js";
import type { ArchiveNews } from "./past.js";
import { bothChanged, mapSides, pickChanged, type Side, type Sides } from "./three-way.js";

/** Texts by name, such as `archive/2027-01-02-archive-f3a91c07.md`. */
type Files = Map<string, string>;

export interface BranchArchives extends Record<Side, ArchiveNews> {
  /** Every record of the three sides. */
  records: ArchivedEntry[];
  purged: Set<string>;
  /** The names of every side's files. */
  files: string[];
  /** What the index says of the merged archive. */
  summaries: ArchiveSummary[];
}

/** The archive's files and the purge markers of each side. `folder` is the memory's, from the top. */
function readFiles(top: string, folder: string, { ours, theirs, bases, isUncommitted }: Commits): Sides<Files> {
  const folders = ["archive", "purged"].map((name) => posix.join(folder, name));
  const isWanted = (path: string): boolean =>
    [isArchiveFile, isPurgeMarker].some((test) => test(posix.relative(folder, path)));
  // `git stash -u` keeps untracked files in a third parent, and `git stash` leaves them where they are.
  const stashed = isUncommitted ? findObjects(top, [`${theirs}^3`]).flatMap((id) => id ?? []) : [];
  const listed = mapSides({ base: bases, ours: [ours], theirs: [theirs, ...stashed] }, (commits) =>
    commits
      .flatMap((commit) => folders.flatMap((own) => treeFiles(top, commit, own)))
      .filter(({ path }) => isWanted(path)),
  );
  const blobs = Object.values(listed).flatMap((files) => files.map(({ blob }) => blob));
  const bytes = readBlobs(top, blobs);
  const toFile = (path: string, content: Buffer): [string, string] => [
    posix.relative(folder, path),
    decode(content, path),
  ];
  const files = mapSides(
    listed,
    (side) => new Map(side.map(({ path, blob }) => toFile(path, bytes.get(blob) as Buffer))),
  );
  if (isUncommitted) {
    const pathspecs = folders.map((own) => `:(literal)${own}`);
    for (const path of gitRecords(top, ["ls-files", "--others", "-z", "--", ...pathspecs]).filter(isWanted))
      files.theirs.set(...toFile(path, readFileSync(join(top, path))));
  }
  return files;
}

/** One version of the whole archive. */
interface Contents {
  documents: ArchiveDocument[];
  records: Map<string, ArchivedEntry>;
  superseded: Set<string>;
}

/** The archive as git is about to leave it, and what each side brings to it. */
export function readBranchArchives(top: string, folder: string, commits: Commits): BranchArchives {
  const files = readFiles(top, folder, commits);
  const names = [...new Set(Object.values(files).flatMap((side) => [...side.keys()]))];
  const markers = names.filter((name) => isPurgeMarker(name) && pickChanged(mapSides(files, (side) => side.has(name))));
  const purged = new Set(markers.map(purgedId));

  const archiveNames = sortArchiveFiles(names.filter(isArchiveFile));
  const parsed = new Map<string, ArchiveDocument>();
  const readContents = (textOf: (name: string) => string): Contents => {
    const documents = archiveNames.flatMap((name) => {
      const source = textOf(name);
      if (!source) return [];
      if (parsed.get(name)?.source !== source) parsed.set(name, parseArchive(name, source));
      return parsed.get(name) as ArchiveDocument;
    });
    const records = new Map(documents.flatMap(listRecords).map(({ name, entry }) => [name, entry]));
    return { documents, records, superseded: new Set(documents.flatMap(({ supersedes }) => supersedes)) };
  };
  const sides = mapSides(files, (side) => readContents((name) => side.get(name) ?? ""));
  const merged = readContents((name) => {
    const texts = mapSides(files, (side) => side.get(name) ?? "");
    return bothChanged(texts) ? mergeArchive(texts).source : pickChanged(texts);
  });
  const records = new Map(Object.values(sides).flatMap((side) => [...side.records]));

  const findNews = (own: Contents, other: Contents): ArchiveNews => ({
    archived: [...own.records].flatMap(([name, entry]) => (sides.base.records.has(name) ? [] : entry)),
    left: [...merged.records].flatMap(([name, entry]) =>
      other.records.has(name) || merged.superseded.has(name) ? [] : entry,
    ),
    returned: [...merged.superseded].flatMap((name) => (other.superseded.has(name) ? [] : (records.get(name) ?? []))),
  });
  const theirs = findNews(sides.theirs, sides.ours);
  // A revert deletes the record of what it brings back, so memory.md is then the only place for that text.
  const reverted = [...sides.base.records].flatMap(([name, entry]) => (sides.theirs.records.has(name) ? [] : entry));
  return {
    ours: findNews(sides.ours, sides.theirs),
    theirs: { ...theirs, returned: [...theirs.returned, ...reverted] },
    records: [...records.values()],
    purged,
    files: names,
    summaries: summarizeAll(merged.documents, purged),
  };
}
