// Finding baselines takes every line that the archive ever gained. Only an entry that came back from there needs them,
// so the first quick look at a large archive goes without, and another process takes the second look.

import { existsSync, opendirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Entry } from "../../core/entry.js";
import { attempt } from "../../core/errors.js";
import type { Store } from "../../core/store.js";
import { ARCHIVE_FOLDER } from "../../format/archive-index.js";
import { isFrozen } from "../../store/cache.js";
import { cacheFolder } from "../../store/cache-folders.js";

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

/** Whether a first look at `entries` is to leave out the archive. The second needs a cache to leave its answers in. */
export function shouldSkipArchive(store: Store, entries: readonly Entry[]): boolean {
  const folder = join(store.folder, ARCHIVE_FOLDER);
  const areLive = !entries.some((entry) => "reason" in entry);
  return (
    areLive && !isFrozen() && [folder, cacheFolder(store)].every(existsSync) && attempt(() => isLarge(folder)) === true
  );
}
