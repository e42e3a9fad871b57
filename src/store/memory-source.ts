// Apart from memory-file.ts, since a hook with nothing to say needs no more of the memory than this.
import { MemoryError } from "../core/errors.js";
import { MAX_MEMORY_BYTES } from "../core/limits.js";
import { labelOf, MEMORY_FILE, type Store } from "../core/store.js";
import { say } from "../messages/store.js";
import { readChangesVersion } from "./change-version.js";
import { readStoreFile } from "./files.js";
import { readPurgedIds } from "./purge-markers.js";

/** What the live memory is made from. */
export interface MemoryFiles {
  /** The text of memory.md. */
  source: string;
  purged: string[];
  /** Tells the change files that apply. Empty if there are none. */
  changes: string;
  /** Differs whenever any of that does, so that what is derived from the memory can be cached under it. */
  key: string;
}

export function readMemoryFiles(store: Store): MemoryFiles {
  // Before memory.md, since a fold adds to that and then deletes these.
  const changes = readChangesVersion(store);
  const source = readStoreFile(store, MEMORY_FILE, MAX_MEMORY_BYTES);
  if (source === undefined) throw new MemoryError("no-project", say.noMemoryFile(), { file: labelOf(store) });
  const purged = readPurgedIds(store);
  return { source, purged, changes, key: `${purged} ${changes}\n${source}` };
}
