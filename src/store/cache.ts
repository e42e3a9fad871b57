import { readFileSync, renameSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "../core/errors.js";
import type { Store } from "../core/store.js";
import { cacheFolder, ensureCacheFolder } from "./cache-folders.js";

export { clearCache } from "./cache-folders.js";

/** Tells damaged or changed bytes. For a small cache, loading node:crypto or node:zlib would cost more than the sum. */
export function checksum(bytes: Buffer): number {
  const aligned = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  const words = new Int32Array(aligned.buffer, aligned.byteOffset, bytes.length >> 2);
  let sum = BUILD_ID ^ bytes.length;
  for (let at = 0; at < words.length; at++) sum = Math.imul(sum ^ (sum >>> 15) ^ (words[at] as number), 0x9e3779b1);
  for (const byte of bytes.subarray(words.length * 4)) sum = Math.imul(sum ^ (sum >>> 15) ^ byte, 0x9e3779b1);
  return sum;
}

/** What this build saved under `name`, or nothing if that is missing or damaged. */
export function readCache(store: Store, name: string): Buffer | undefined {
  try {
    const bytes = readFileSync(join(cacheFolder(store), name));
    const body = bytes.subarray(0, -4);
    return bytes.readInt32LE(body.length) === checksum(body) ? body : undefined;
  } catch {
    return undefined;
  }
}

export function writeCache(store: Store, name: string, body: Buffer): void {
  const path = join(cacheFolder(store), name);
  const sum = Buffer.alloc(4);
  sum.writeInt32LE(checksum(body));
  try {
    ensureCacheFolder(store);
    writeFileSync(`${path}.${process.pid}`, body);
    writeFileSync(`${path}.${process.pid}`, sum, { flag: "a" });
    // Renaming over a file makes ext4 flush the new one first, which a cache has no need of.
    attempt(() => unlinkSync(path));
    renameSync(`${path}.${process.pid}`, path);
  } catch {
    // Without a cache, everything is only slower.
  }
}
