import type { Store } from "../core/store.js";
import { openArchive } from "../store/archive.js";
import { readArchive } from "../store/archived-entries.js";
import { readMemory } from "../store/memory-file.js";
import { planImport } from "./plan-import.js";
import { readSources } from "./read-source.js";
import type { Source } from "./source.js";

/** The names of those `sources` for which an import would add, update or retire an entry. */
export async function listOutdated(store: Store, sources: readonly Source[]): Promise<string[]> {
  const stored = { store, document: await readMemory(store), archived: await readArchive(store) };
  const { tallies } = await planImport(stored, await readSources(sources), { archive: await openArchive(store) });
  return tallies
    .filter((tally) => tally.added || tally.archived || tally.updated || tally.retired)
    .map(({ file }) => file);
}
