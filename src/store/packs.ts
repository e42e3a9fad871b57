import type { Store } from "../core/store.js";
import { readCache, writeCache } from "./cache.js";

/** Something computed from one archive file. */
export interface Derived {
  file: string;
  data: Buffer;
}

export interface Remembered extends Derived {
  /** Empty while the file's times cannot be trusted. */
  stamp: string;
  sum: number;
  /** It is in the large pack, as it is. */
  isSettled?: boolean;
}

export const aligned = (data: Buffer): Buffer =>
  data.byteOffset % 4 === 0 ? data : Buffer.from(new Uint8Array(data).buffer);
const padding = (length: number): number => -length & 3;

// A change usually touches one file, so what is new goes into a small pack and the large one is seldom rewritten.
const RECENT = "-recent";
const MOST_RECENT = 4;

export function readPacks(store: Store, name: string): Remembered[] {
  const settled = unpack(readCache(store, name)).map((item) => ({ ...item, isSettled: true }));
  return [...settled, ...unpack(readCache(store, name + RECENT))];
}

export function writePacks(store: Store, name: string, items: Remembered[], hasShrunk: boolean): void {
  if (hasShrunk || items.filter(({ isSettled }) => !isSettled).length > MOST_RECENT) {
    writeCache(store, name, pack(items));
    for (const item of items) item.isSettled = true;
  }
  writeCache(store, name + RECENT, pack(items.filter(({ isSettled }) => !isSettled)));
}

function pack(items: readonly Remembered[]): Buffer {
  const header = Buffer.from(
    `${JSON.stringify(items.map(({ file, stamp, sum, data }) => [file, stamp, sum, data.length]))}\n`,
  );
  return Buffer.concat(
    [header, ...items.map(({ data }) => data)].flatMap((part) => [part, Buffer.alloc(padding(part.length))]),
  );
}

function unpack(packed: Buffer | undefined): Remembered[] {
  if (!packed) return [];
  let end = packed.indexOf("\n") + 1;
  const header = JSON.parse(packed.toString("utf8", 0, end)) as [string, string, number, number][];
  return header.map(([file, stamp, sum, length]) => {
    const start = end + padding(end);
    end = start + length;
    return { file, stamp, sum, data: aligned(packed.subarray(start, end)) };
  });
}
