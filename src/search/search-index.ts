import { labelOf, type Store } from "../core/store.js";
import { deriveFromArchive } from "../store/archive-files.js";
import { checksum, readCache, writeCache } from "../store/cache.js";
import { findFileMasks, masker } from "../store/masks.js";
import { maskedDocument, readMemory, readMemorySource } from "../store/memory-file.js";
import { buildSegment, readSegment, type Segment } from "./segment.js";

export type Place = "memory" | "archive" | "personal";

/** One file's index, and where that file is. */
export interface Source extends Segment {
  place: Place;
  file: string;
  store: Store;
}

const CACHE = "memory-index";
const segments = new WeakMap<Buffer, Segment>();

async function memorySegment(store: Store): Promise<Segment> {
  const stamp = (source: string): Buffer =>
    Buffer.from(Int32Array.of(checksum(Buffer.from(source)), source.length).buffer);
  const cached = readCache(store, CACHE);
  if (cached?.subarray(0, 8).equals(stamp(readMemorySource(store)))) return readSegment(cached.subarray(8));
  const { source, entries } = maskedDocument(await readMemory(store));
  const data = Buffer.concat([stamp(source), buildSegment(entries)]);
  writeCache(store, CACHE, data);
  return readSegment(data.subarray(8));
}

/** The indexes of a memory's files as they are now, the newest first. They hold no secret, so no result does. */
export async function sourcesOf(store: Store, isBorrowed = false): Promise<Source[]> {
  const memory: Source = {
    ...(await memorySegment(store)),
    place: isBorrowed ? "personal" : "memory",
    file: labelOf(store),
    store,
  };
  const derived = await deriveFromArchive(store, "archive-index", async (file, source) => {
    const { parseValidArchive } = await import("../store/archive.js");
    const document = parseValidArchive(store, file, source);
    return buildSegment(document.entries.map(masker({ masked: await findFileMasks(document) })));
  });
  const archive = derived.map(({ file, data }): Source => {
    if (!segments.has(data)) segments.set(data, readSegment(data, file));
    return {
      ...(segments.get(data) as Segment),
      place: isBorrowed ? "personal" : "archive",
      file: labelOf(store, file),
      store,
    };
  });
  return [memory, ...archive.reverse()];
}
