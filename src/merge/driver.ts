import { join, posix } from "node:path";
import { attempt } from "../core/errors.js";
import { MAX_ARCHIVE_FILE_BYTES } from "../core/limits.js";
import { ARCHIVE_FOLDER } from "../core/store.js";
import type { MemoryDocument } from "../format/document.js";
import { writeAtomically } from "../store/atomic.js";
import { findProject, workTreeTop } from "../store/locate.js";
import { readEarlierDocument } from "../store/memory-file.js";
import { git } from "../store/run-git.js";
import { mergeArchive, mergeMemory } from "./merge-files.js";
import type { MergedFile } from "./print.js";
import { readBranches } from "./read-branches.js";
import { mapSides, type Sides } from "./three-way.js";

/** Merges three versions of memory.md or of an archive file into ours. `path` is the file's in the repository. */
export function mergeByEntries(
  files: Sides<string>,
  read: (file: string, limit: number) => string,
  path?: string,
  dryRun = false,
): MergedFile {
  const sources = mapSides(files, (file) => read(file, MAX_ARCHIVE_FILE_BYTES));
  const top = workTreeTop(process.cwd());
  // The section headings of an archive file also give a reason.
  const isArchive = path
    ? posix.basename(posix.dirname(path)) === ARCHIVE_FOLDER
    : /^## .*\((?:aged|replaced|removed)\)\s*$/m.test(sources.base + sources.ours + sources.theirs);
  const merged = isArchive
    ? mergeArchive(sources)
    : mergeMemory(sources, top && path ? readBranches(top, path, sources) : undefined, readEarlier(top, path));
  if (!dryRun) writeAtomically(files.ours, merged.source);
  return merged;
}

/** The work tree's memory.md as it was last read. It is usually our version, or close to it. */
function readEarlier(top?: string, path?: string): MemoryDocument | undefined {
  const store = attempt(() => findProject(top && path ? join(top, posix.dirname(path)) : process.cwd()));
  return store && readEarlierDocument(store);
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
