// Everything cached goes through here, into the one folder that purge removes. A value is saved with a key, which is
// whatever it was computed from, and is current while the key is the same. Nothing else makes it stale.

import { appendFileSync, existsSync, readFileSync, renameSync, unlinkSync } from "node:fs";
import { attempt } from "../core/errors.js";
import { joinPath } from "../core/join-path.js";
import type { Store } from "../core/store.js";
import { cacheFolder, ensureCacheFolder } from "./cache-folders.js";
import { writeFile } from "./owner.js";

/** How values are kept as bytes. */
export interface Encoding {
  encode(value: unknown): Buffer;
  decode(bytes: Buffer): unknown;
}

const AS_JSON: Encoding = {
  encode: (value) => Buffer.from(JSON.stringify(value)),
  decode: (bytes) => JSON.parse(bytes.toString()),
};

/** A file holds the value, the key, and then the value's length and checksum, mixed with the build's id. */
const TRAILER_BYTES = 8;

const PRIME = 4294967291n;
/** Loading node:zlib takes as long as dividing this many bytes. */
const MOST_DIVIDED_BYTES = 200_000;

/**
 * 32 bits that tell damaged or changed bytes. Both ways are native: a loop of ours would run in V8's interpreter.
 * For one of many parts, `total` is the size of them all.
 */
export function checksum(data: Buffer | string, total?: number): number {
  const bytes = typeof data === "string" ? Buffer.from(data) : data;
  if ((total ?? bytes.length) > MOST_DIVIDED_BYTES) return process.getBuiltinModule("node:zlib").crc32(bytes) | 0;
  return Number(BigInt(`0x1${bytes.toString("hex")}`) % PRIME) | 0;
}

let isBypassed = false;

/** Until `action` returns, or first awaits, no cache is read or written. */
export function withoutCaches<T>(action: () => T): T {
  const outer = isBypassed;
  isBypassed = true;
  try {
    return action();
  } finally {
    isBypassed = outer;
  }
}

/** What this build last saved under `name`, unless it is damaged. It is also `current` if it was saved with `key`. */
export function readCache<T>(store: Store, name: string, key: string, as = AS_JSON): { current?: T; earlier?: T } {
  if (isBypassed) return {};
  const bytes = attempt(() => readFileSync(joinPath(cacheFolder(store), name)));
  if (!bytes || bytes.length < TRAILER_BYTES) return {};
  const keyEnd = bytes.length - TRAILER_BYTES;
  const body = bytes.subarray(0, bytes.readInt32LE(keyEnd));
  if (bytes.readInt32LE(keyEnd + 4) !== (checksum(body) ^ BUILD_ID)) return {};
  const earlier = as.decode(body) as T;
  return bytes.toString("utf16le", body.length, keyEnd) === key ? { current: earlier, earlier } : { earlier };
}

/** Whether anything was saved under `name`, which it takes no reading to tell. */
export const hasCache = (store: Store, name: string): boolean => existsSync(joinPath(cacheFolder(store), name));

let mayWrite: (() => boolean) | undefined;

/** From now on this process writes caches only while `test` holds, and makes no folder for them. */
export function writeOnlyWhile(test: () => boolean): void {
  mayWrite = test;
}

/** From now on this process only reads caches. A dry run creates no file, not even there. */
export const freezeCaches = (): void => writeOnlyWhile(() => false);
export const isFrozen = (): boolean => mayWrite?.() === false;

/** Puts the file that `write` makes in place, and gives what that returns. Without a cache, everything is only slower. */
export function replaceCacheFile<T>(store: Store, name: string, write: (draft: string) => T): T | undefined {
  if (isFrozen() || isBypassed) return undefined;
  const path = joinPath(cacheFolder(store), name);
  const draft = `${path}.${process.pid}`;
  return attempt(() => {
    if (!mayWrite) ensureCacheFolder(store);
    const result = write(draft);
    // A purge may have come meanwhile.
    if (isFrozen()) return void unlinkSync(draft);
    // Renaming over a file makes ext4 flush the new one first, which a cache has no need of.
    attempt(() => unlinkSync(path));
    renameSync(draft, path);
    return result;
  });
}

export function writeCache(store: Store, name: string, key: string, value: unknown, as = AS_JSON): void {
  replaceCacheFile(store, name, (draft) => {
    const body = as.encode(value);
    const trailer = Buffer.alloc(TRAILER_BYTES);
    trailer.writeInt32LE(body.length);
    trailer.writeInt32LE(checksum(body) ^ BUILD_ID, 4);
    writeFile(draft, body);
    appendFileSync(draft, Buffer.concat([Buffer.from(key, "utf16le"), trailer]));
  });
}

/** The value for `key`. If it has to be computed, the value for the earlier key may spare some of the work. */
export async function cached<T>(
  store: Store,
  name: string,
  key: string,
  compute: (earlier?: T) => Promise<T>,
  as?: Encoding,
): Promise<T> {
  const { current, earlier } = readCache<T>(store, name, key, as);
  if (current !== undefined) return current;
  const value = await compute(earlier);
  if (value !== undefined) writeCache(store, name, key, value, as);
  return value;
}
