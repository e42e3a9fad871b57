import type { ArchivedEntry, Entry } from "../memory/entry.js";
import type { Section } from "../memory/section.js";
import { maskedArchive } from "../store/archived-entries.js";
import { maskedDocument, readMemory } from "../store/memory-file.js";
import type { Store } from "../store/store.js";

export interface ListOptions {
  section?: Section;
  archived?: boolean;
}

/** Entries with any secret masked, under their own ids. */
export async function listEntries(
  store: Store,
  { section, archived }: ListOptions = {},
): Promise<(Entry | ArchivedEntry)[]> {
  const entries = archived ? await maskedArchive(store) : maskedDocument(await readMemory(store)).entries;
  return entries.filter((entry) => !section || entry.section === section);
}
