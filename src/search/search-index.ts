import type { Store } from "../core/store.js";
import { readArchiveKey } from "../store/archive-listing.js";
import { openIndex } from "../store/entry-index.js";
import { readMemoryFiles } from "../store/memory-file.js";
import { type Question, readSegment, type Segment, type SegmentIndex } from "./segment.js";

/** The index of a memory or of its archive. */
export interface FileIndex extends Segment {
  place: "memory" | "archive" | "personal";
  store: Store;
}

/**
 * The indexes of a memory and its archive as they are now. They hold no secret, so no result does. With `ask`, they may
 * be good for its question alone. What builds them is loaded only after a change.
 */
export async function readIndexes(store: Store, place?: "personal", ask?: () => Question): Promise<FileIndex[]> {
  const [files, key] = [readMemoryFiles(store), readArchiveKey(store)];
  const memory = await openIndex<SegmentIndex>(store, "memory-index", files.key, async () => {
    const { indexMemory } = await import("../store/build-index.js");
    return indexMemory(store, "memory-index", files, (await import("./build-segment.js")).indexer);
  });
  const own: FileIndex = { ...readSegment(memory), place: place ?? "memory", store };
  if (!key) return [own];
  const name = "archive-index";
  const archive = await openIndex<SegmentIndex>(store, name, key, async (earlier) => {
    const { indexArchive } = await import("../store/index-archive.js");
    return indexArchive(store, { name, key, earlier }, (await import("./build-segment.js")).indexer, ask?.());
  });
  return [own, { ...readSegment(archive), place: place ?? "archive", store }];
}
