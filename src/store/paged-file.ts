// A cache file that is read a few pages at a time. Checksums for its pages would cost more than reading them, so it is
// flushed when it is written, and trusted while its stamp is the same, as git trusts its index.
import { appendFileSync, closeSync, fstatSync, openSync, readSync } from "node:fs";
import { attempt } from "../core/errors.js";
import { joinPath } from "../core/join-path.js";
import type { Store } from "../core/store.js";
import { replaceCacheFile } from "./cache.js";
import { cacheFolder } from "./cache-folders.js";
import { writeFile } from "./owner.js";

const PAGE_BYTES = 8192;
/** A file ends in a random number, since two that are written in one tick of the clock have the same time. */
const TOKEN_BYTES = 8;

/** The file has been changed, or another process has replaced it since its stamp was read. */
export class DamagedPages extends Error {}

export interface PagedFile {
  bytes: number;
  stamp: string;
}

export interface Pages {
  body: Buffer;
  /** Makes sure that `body` has a stretch. */
  load?(start: number, end: number): void;
}

function withOpenFile<T>(path: string, use: (file: number) => T): T {
  const file = openSync(path, "r");
  try {
    return use(file);
  } finally {
    closeSync(file);
  }
}

function readStamp(file: number): string {
  const { size, mtimeMs } = fstatSync(file);
  const token = Buffer.allocUnsafe(TOKEN_BYTES);
  readSync(file, token, 0, TOKEN_BYTES, size - TOKEN_BYTES);
  return `${size} ${mtimeMs} ${token.toString("hex")}`;
}

/** Nothing if no cache can be written. */
export function writePages(store: Store, name: string, body: Buffer): PagedFile | undefined {
  return replaceCacheFile(store, name, (draft) => {
    const token = Buffer.alloc(TOKEN_BYTES);
    token.writeDoubleLE(Math.random());
    writeFile(draft, body);
    appendFileSync(draft, token, { flush: true });
    return { bytes: body.length, stamp: withOpenFile(draft, readStamp) };
  });
}

/** Its `load` throws `DamagedPages`. */
export function openPages(store: Store, name: string, { bytes, stamp }: PagedFile): Required<Pages> {
  const path = joinPath(cacheFolder(store), name);
  const body = Buffer.allocUnsafeSlow(bytes);
  const isLoaded = new Uint8Array(Math.ceil(bytes / PAGE_BYTES));
  function load(start: number, end: number): void {
    const [first, last] = [isLoaded.indexOf(0, Math.floor(start / PAGE_BYTES)), Math.ceil(end / PAGE_BYTES)];
    if (first < 0 || first >= last) return;
    const [from, length] = [first * PAGE_BYTES, Math.min(last * PAGE_BYTES, bytes) - first * PAGE_BYTES];
    const read = (file: number): boolean =>
      readSync(file, body, from, length, from) === length && readStamp(file) === stamp;
    if (!attempt(() => withOpenFile(path, read))) throw new DamagedPages();
    isLoaded.fill(1, first, last);
  }
  return { body, load };
}

/** Nothing if the file is damaged. */
export function readAllPages(store: Store, name: string, file: PagedFile): Pages | undefined {
  const { body, load } = openPages(store, name, file);
  return attempt(() => {
    load(0, body.length);
    return { body };
  });
}
