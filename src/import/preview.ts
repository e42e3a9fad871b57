import type { Store } from "../core/store.js";
import { openArchiveQuickly } from "../store/archive.js";
import { readMemory } from "../store/memory-file.js";
import { readStored } from "./follow.js";
import { planImport } from "./plan-import.js";
import { readSources } from "./read-source.js";
import type { Source } from "./source.js";

/** The names of those `sources` for which an import would add, update or retire an entry. */
export async function listOutdated(store: Store, sources: readonly Source[]): Promise<string[]> {
  const snapshot = { document: await readMemory(store), archive: await openArchiveQuickly(store) };
  const parsed = await readSources(sources);
  const { tallies } = await planImport(readStored(store, snapshot, parsed), parsed);
  return tallies
    .filter((tally) => tally.added || tally.archived || tally.updated || tally.retired)
    .map(({ file }) => file);
}
