import { type Entry, type PlacedEntry, shortId } from "../core/entry.js";
import { labelOf, MEMORY_FILE, type Store } from "../core/store.js";
import { say } from "../messages/check.js";
import { openArchive } from "../store/archive.js";
import { listChangeCopies } from "../store/change-files.js";
import { readDocument } from "../store/memory-file.js";
import { readPurgedIds } from "../store/purge-markers.js";
import type { FileFinding } from "./findings.js";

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

export const describePurgedCopy = (file: string, { id, span }: Entry): FileFinding => ({
  file,
  line: (span?.start ?? 0) + 1,
  severity: "error",
  code: "purged",
  message: say.purged({ id: shortId(id) }),
});

export const checkPurged = async (store: Store): Promise<FileFinding[]> =>
  (await findPurgedCopies(store)).map((copy) => describePurgedCopy(labelOf(store, copy.file), copy));
