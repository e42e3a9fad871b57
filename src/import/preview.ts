import type { Store } from "../core/store.js";
import { openArchive } from "../store/archive.js";
import { readMemory } from "../store/memory-file.js";
import { readStored } from "./follow.js";
import { planImport } from "./plan-import.js";
import { readSources } from "./read-source.js";
import type { Source } from "./source.js";

/** The names of those `sources` for which an import would add, update or retire an entry. */
export async function listOutdated(store: Store, sources: readonly Source[]): Promise<string[]> {
  const snapshot = {
    document: await readMemory(store),
    archive: await openArchive(store, { isLast: store.isOfCommand }),
  };
  const parsed = await readSources(sources);
  const { tallies } = await planImport(readStored(store, snapshot, parsed), parsed, snapshot);
  return tallies
    .filter((tally) => tally.added || tally.archived || tally.updated || tally.retired)
    .map(({ file }) => file);
}
