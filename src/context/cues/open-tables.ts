import type { Store } from "../../core/store.js";
import { readArchiveKey } from "../../store/archive-listing.js";
import { openIndex } from "../../store/entry-index.js";
import { readMemoryFiles } from "../../store/memory-file.js";
import type { CueIndex, Question } from "./table.js";

export interface Table extends CueIndex {
  place: "memory" | "archive" | "personal";
}

/**
 * The tables of memory.md and of the archive as they are now, with any secret masked. With a `question`, they may be
 * good for that alone. What builds them is loaded only after a change.
 */
export async function openTables(store: Store, question?: Question): Promise<Table[]> {
  const [files, key] = [readMemoryFiles(store), readArchiveKey(store)];
  const memory = await openIndex<CueIndex>(store, "memory-cues", files.key, async () => {
    const { indexMemory } = await import("../../store/build-index.js");
    return indexMemory(store, "memory-cues", files, (await import("./build-tables.js")).makeIndexer(store));
  });
  const own: Table = { ...memory, place: store.personal ? "personal" : "memory" };
  if (!key) return [own];
  const name = "archive-cues";
  const archive = await openIndex<CueIndex>(store, name, key, async (earlier) => {
    const { indexArchive } = await import("../../store/index-archive.js");
    return indexArchive(
      store,
      { name, key, earlier },
      (await import("./build-tables.js")).makeIndexer(store),
      question,
    );
  });
  return [own, { ...archive, place: store.personal ? "personal" : "archive" }];
}
