import type { Store } from "../../core/store.js";
import { openIndexes } from "../../store/open-indexes.js";
import type { CueIndex, Question } from "./table.js";

export interface Table extends CueIndex {
  place: "memory" | "archive" | "personal";
}

/** The tables of memory.md and of the archive. With a `question`, they may be good for that alone. */
export async function openTables(store: Store, question?: Question): Promise<Table[]> {
  const { memory, archive } = await openIndexes(
    store,
    "cues",
    async () => (await import("./build-tables.js")).makeIndexer(store),
    () => question,
  );
  const own: Table = { ...memory, place: store.personal ? "personal" : "memory" };
  return archive ? [own, { ...archive, place: store.personal ? "personal" : "archive" }] : [own];
}
