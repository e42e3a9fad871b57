import type { PlacedEntry } from "../core/entry.js";
import { MEMORY_FILE, type Store } from "../core/store.js";
import { openArchive } from "./archive.js";
import { listChangeCopies } from "./change-files.js";
import { readDocument } from "./memory-file.js";
import { readPurgedIds } from "./purge-markers.js";

/** The copies of purged entries that a merge has brought back. No reader sees them. */
export async function findPurgedCopies(store: Store): Promise<(PlacedEntry & { file: string })[]> {
  const ids = [...new Set(readPurgedIds(store))];
  if (ids.length === 0) return [];
  const { stored } = await readDocument(store);
  const archive = await openArchive(store);
  return [
    ...(stored?.purged ?? []).map((entry) => ({ ...entry, file: MEMORY_FILE })),
    ...ids.flatMap((id) => archive.findFiled(id).filter((entry) => entry.id === id)),
    ...listChangeCopies(store).flatMap((entry) =>
      ids.includes(entry.id) ? { ...entry, file: entry.origin.file } : [],
    ),
  ];
}
