import { labelOf, type Store } from "../core/store.js";
import { cachedPerArchiveDocument } from "../store/archive-cache.js";
import { cached } from "../store/cache.js";
import { findFileMasks, makeMasker } from "../store/masks.js";
import { maskedDocument, readMemory, readMemoryFiles } from "../store/memory-file.js";
import { AS_PACK, type Packed } from "../store/packs.js";
import { type IndexedEntry, readSegment, type Segment } from "./segment.js";

/** One file's index, and where that file is. */
export interface FileIndex extends Segment {
  place: "memory" | "archive" | "personal";
  file: string;
  store: Store;
}

const buildSegment = async (entries: readonly IndexedEntry[]): Promise<Buffer> =>
  (await import("./build-segment.js")).buildSegment(entries);

/** The indexes of a memory's files as they are now, the newest first. They hold no secret, so no result does. */
export async function readIndexes(store: Store, place?: "personal"): Promise<FileIndex[]> {
  const files = readMemoryFiles(store);
  const indexMemory = async (): Promise<Packed[]> => [
    { data: await buildSegment(maskedDocument(await readMemory(store, files)).entries) },
  ];
  const memory = await cached(store, "memory-index", files.key, indexMemory, AS_PACK);
  const archive = await cachedPerArchiveDocument(store, "archive-index", async (document) => {
    return { data: await buildSegment(document.entries.map(makeMasker({ masked: await findFileMasks(document) }))) };
  });
  return [...memory, ...archive.toReversed()].map(({ data, file }: Packed & { file?: string }) => ({
    ...readSegment(data, file),
    place: place ?? (file ? "archive" : "memory"),
    file: labelOf(store, file),
    store,
  }));
}
