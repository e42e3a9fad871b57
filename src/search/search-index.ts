import type { Store } from "../core/store.js";
import { openIndexes } from "../store/open-indexes.js";
import { type Question, readSegment, type Segment } from "./segment.js";

/** The index of a memory or of its archive. */
export interface FileIndex extends Segment {
  place: "memory" | "archive" | "personal";
  store: Store;
}

/** The indexes of a memory and its archive. Within `withIndexes`, no result holds a secret. */
export async function readIndexes(store: Store, place?: "personal", ask?: () => Question): Promise<FileIndex[]> {
  const { memory, archive } = await openIndexes(
    store,
    "index",
    async () => (await import("./build-segment.js")).indexer,
    ask,
  );
  const own: FileIndex = { ...readSegment(memory), place: place ?? "memory", store };
  return archive ? [own, { ...readSegment(archive), place: place ?? "archive", store }] : [own];
}
