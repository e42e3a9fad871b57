import type { ArchivedEntry, Entry } from "../core/entry.js";
import type { Section } from "../core/section.js";
import type { Store } from "../core/store.js";
import { readMaskedArchive } from "../store/archived-entries.js";
import { maskedDocument, readMemory } from "../store/memory-file.js";

/** Entries with any secret masked, under their own ids. */
export async function listEntries(
  store: Store,
  { section, archived }: { section?: Section; archived?: boolean } = {},
): Promise<(Entry | ArchivedEntry)[]> {
  const entries = archived ? await readMaskedArchive(store) : maskedDocument(await readMemory(store)).entries;
  return entries.filter((entry) => !section || entry.section === section);
}
