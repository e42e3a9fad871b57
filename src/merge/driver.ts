import { posix } from "node:path";
import { MAX_ARCHIVE_FILE_BYTES } from "../core/limits.js";
import { ARCHIVE_FOLDER } from "../format/archive-index.js";
import { writeAtomically } from "../store/atomic.js";
import { workTreeTop } from "../store/locate.js";
import { git } from "../store/run-git.js";
import { mergeArchive, mergeMemory } from "./merge-files.js";
import { findNewContradictions } from "./new-contradictions.js";
import type { MergedFile } from "./print.js";
import { readBranches } from "./read-branches.js";
import { mapSides, type Sides } from "./three-way.js";

/** Merges three versions of memory.md or of an archive file into ours. `path` is the file's in the repository. */
export function mergeByEntries(
  files: Sides<string>,
  read: (file: string, limit: number) => string,
  path?: string,
  dryRun = false,
): MergedFile & { contradictions: string[][] } {
  const sources = mapSides(files, (file) => read(file, MAX_ARCHIVE_FILE_BYTES));
  const top = workTreeTop(process.cwd());
  // The section headings of an archive file also give a reason.
  const isArchive = path
    ? posix.basename(posix.dirname(path)) === ARCHIVE_FOLDER
    : /^## .*\((?:aged|replaced|removed)\)\s*$/m.test(sources.base + sources.ours + sources.theirs);
  const merged = isArchive
    ? mergeArchive(sources)
    : mergeMemory(sources, top && path ? readBranches(top, path, sources) : undefined);
  if (!dryRun) writeAtomically(files.ours, merged.source);
  return { ...merged, contradictions: isArchive ? [] : findNewContradictions(sources, merged.source) };
}

/** Runs git's own merge, and gives the number of conflicts. */
export function mergeByLines({ base, ours, theirs }: Sides<string>): number {
  let conflicts = 0;
  const accept = (status: number): boolean => {
    conflicts = status;
    // Up to 127, the status counts the conflicts.
    return status < 128;
  };
  git(process.cwd(), ["merge-file", "-L", "ours", "-L", "base", "-L", "theirs", "--", ours, base, theirs], { accept });
  return conflicts;
}
