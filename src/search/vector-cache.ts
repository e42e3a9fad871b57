import type { Store } from "../core/store.js";
import { readCache, writeCache } from "../store/cache.js";

// Each record is a 12-digit key, the vector's length in four bytes, and the vector.
const KEY = 12;
const HEADER = KEY + 4;

export function readVectors(store: Store, name: string): Map<string, Int8Array> {
  const data = readCache(store, name) ?? Buffer.alloc(0);
  const vectors = new Map<string, Int8Array>();
  for (let at = 0; at < data.length; at += HEADER + data.readInt32LE(at + KEY)) {
    vectors.set(
      data.toString("latin1", at, at + KEY),
      new Int8Array(data.buffer, data.byteOffset + at + HEADER, data.readInt32LE(at + KEY)),
    );
  }
  return vectors;
}

export function writeVectors(store: Store, name: string, vectors: ReadonlyMap<string, Int8Array>): void {
  const records = [...vectors].flatMap(([key, { buffer, byteOffset, length }]) => {
    const header = Buffer.alloc(HEADER);
    header.writeInt32LE(length, header.write(key));
    return [header, new Uint8Array(buffer, byteOffset, length)];
  });
  writeCache(store, name, Buffer.concat(records));
}
