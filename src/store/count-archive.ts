import { CHANGES_FOLDER, type Store } from "../core/store.js";
import { openArchiveQuickly } from "./archive.js";
import { withoutHidden } from "./archive-documents.js";
import { keepCounting } from "./late-ids.js";

/** The file of each archived entry that counts. The index would count a copy from each branch that archived it. */
async function listPlaces(store: Store): Promise<string[]> {
  const archive = await openArchiveQuickly(store);
  const skimmed = archive.skim();
  if (skimmed) return keepCounting(store, skimmed).flatMap(({ entries }) => entries.map(({ file }) => file));
  // The survey takes all change files for one.
  return archive.survey().flatMap(({ file, size, hidden }): string[] => {
    if (file !== CHANGES_FOLDER) return Array(size - hidden.length).fill(file);
    return withoutHidden(archive.document(file).entries, hidden).map((entry) => entry.file);
  });
}

export async function countArchive(store: Store): Promise<{ files: number; entries: number }> {
  const places = await listPlaces(store);
  return { files: new Set(places).size, entries: places.length };
}
