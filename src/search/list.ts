import { addTo } from "../core/collections.js";
import { areRivals, listContradictions } from "../core/contradictions/pairs.js";
import type { ArchivedEntry, Entry } from "../core/entry.js";
import type { Section } from "../core/section.js";
import type { Store } from "../core/store.js";
import { readMaskedArchive } from "../store/archived-entries.js";
import type { Retired } from "../store/find-retired.js";
import { maskedDocument, readMemory } from "../store/memory-file.js";
import { readRetired } from "../store/retired.js";

export type ListedEntry = (Entry | ArchivedEntry) & {
  /** The ids of the other versions that branches made of it, until someone picks. */
  rivals?: string[];
  /** It is live, though the archive says this of it. */
  retired?: Retired[string];
};

async function listLive(store: Store): Promise<ListedEntry[]> {
  const document = await readMemory(store);
  const rivals = new Map<string, string[]>();
  for (const { older, newer } of listContradictions(document).filter(areRivals)) {
    addTo(rivals, older.id, newer.id);
    addTo(rivals, newer.id, older.id);
  }
  const retired = await readRetired(store, document);
  return maskedDocument(document).entries.map((entry) => ({
    ...entry,
    rivals: rivals.get(entry.id),
    retired: retired[entry.id],
  }));
}

/** Entries with any secret masked, under their own ids. */
export async function listEntries(
  store: Store,
  { section, archived }: { section?: Section; archived?: boolean } = {},
): Promise<ListedEntry[]> {
  const entries = archived ? await readMaskedArchive(store) : await listLive(store);
  return entries.filter((entry) => !section || entry.section === section);
}
