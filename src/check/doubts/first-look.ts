// Finding baselines takes every line that the archive ever gained. Only an entry that came back from there needs them,
// so the first quick look reads only the files of a large archive that hold its entries. Another process looks again.

import { existsSync, opendirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { ArchivedEntry, Entry } from "../../core/entry.js";
import { attempt } from "../../core/errors.js";
import { ARCHIVE_FOLDER, type Store } from "../../core/store.js";
import { hasCachedBaselines } from "../../store/baselines.js";
import { isFrozen } from "../../store/cache.js";
import { cacheFolder } from "../../store/cache-folders.js";
import { isCatchingUp } from "../../store/catch-up.js";

const LARGE_BYTES = 256 * 1024;
/** Opening a file takes git about as long as reading this much. */
const FILE_BYTES = 2048;

/** It stops at the first files that tell, since there may be thousands. */
function isLarge(folder: string): boolean {
  const files = opendirSync(folder);
  try {
    let bytes = 0;
    for (let file = files.readSync(); file && bytes < LARGE_BYTES; file = files.readSync())
      bytes += FILE_BYTES + statSync(join(folder, file.name)).size;
    return bytes >= LARGE_BYTES;
  } finally {
    files.closeSync();
  }
}

let hasLooked = false;

/** Whether a quick look is to be such a first one. The second needs a cache to leave its answers in. */
export function isFirstLook(store: Store, hasAnswers: boolean): boolean {
  // One command may ask twice: about the memory, and about what it recalls.
  const isStillFirst = hasLooked && isCatchingUp(store, "doubts") && !hasCachedBaselines(store);
  if (isFrozen() || (hasAnswers && !isStillFirst)) return false;
  const folder = join(store.folder, ARCHIVE_FOLDER);
  hasLooked = [folder, cacheFolder(store)].every(existsSync) && attempt(() => isLarge(folder)) === true;
  return hasLooked;
}

export const listOwnFiles = (entries: readonly (Entry | ArchivedEntry)[]): string[] => [
  ...new Set(entries.flatMap((entry) => ("reason" in entry && entry.file) || [])),
];
