import type { ArchivedEntry, Entry } from "../memory/entry.js";
import type { Section } from "../memory/section.js";
import { allArchived } from "../store/archived-entries.js";
import { readMemory } from "../store/memory-file.js";
import type { Store } from "../store/store.js";

export interface ListOptions {
  section?: Section;
  archived?: boolean;
}

export async function listEntries(
  store: Store,
  { section, archived }: ListOptions = {},
): Promise<(Entry | ArchivedEntry)[]> {
  const entries = archived ? await allArchived(store) : (await readMemory(store)).entries;
  return entries.filter((entry) => !section || entry.section === section);
}
