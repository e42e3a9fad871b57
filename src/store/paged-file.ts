// A cache file that is read a few pages at a time. Checksums for its pages would cost more than reading them, so it is
// flushed when it is written, and trusted while its stamp is the same, as git trusts its index.
import { appendFileSync, closeSync, fstatSync, openSync, readSync, type Stats, statSync } from "node:fs";
import { attempt } from "../core/errors.js";
import { joinPath } from "../core/join-path.js";
import type { Store } from "../core/store.js";
import { replaceCacheFile } from "./cache.js";
import { cacheFolder } from "./cache-folders.js";
import { writeFile } from "./owner.js";

const PAGE_BYTES = 4096;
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

const formatStamp = ({ size, mtimeMs }: Stats, token: Buffer): string => `${size} ${mtimeMs} ${token.toString("hex")}`;

function readStamp(file: number): string {
  const [stats, token] = [fstatSync(file), Buffer.allocUnsafe(TOKEN_BYTES)];
  readSync(file, token, 0, TOKEN_BYTES, stats.size - TOKEN_BYTES);
  return formatStamp(stats, token);
}

/** Nothing if no cache can be written. */
export function writePages(store: Store, name: string, body: Buffer): PagedFile | undefined {
  return replaceCacheFile(store, name, (draft) => {
    const token = Buffer.alloc(TOKEN_BYTES);
    token.writeDoubleLE(Math.random());
    writeFile(draft, body);
    appendFileSync(draft, token, { flush: true });
    return { bytes: body.length, stamp: formatStamp(statSync(draft), token) };
  });
}

/** A look takes many pages, so each file stays open until `closePages`. By the buffer that it fills. */
const openFiles = new Map<Buffer, number>();

export function closePages(): void {
  for (const file of openFiles.values()) closeSync(file);
  openFiles.clear();
}

/** Its `load` throws `DamagedPages`. */
export function openPages(store: Store, name: string, { bytes, stamp }: PagedFile): Required<Pages> {
  const path = joinPath(cacheFolder(store), name);
  const body = Buffer.allocUnsafeSlow(bytes);
  const isLoaded = new Uint8Array(Math.ceil(bytes / PAGE_BYTES));
  function open(): number | undefined {
    const file = openSync(path, "r");
    if (attempt(() => readStamp(file)) !== stamp) return void closeSync(file);
    openFiles.set(body, file);
    return file;
  }
  function load(start: number, end: number): void {
    const first = isLoaded.indexOf(0, Math.floor(start / PAGE_BYTES));
    const last = Math.ceil(end / PAGE_BYTES);
    if (first < 0 || first >= last) return;
    const from = first * PAGE_BYTES;
    const length = Math.min(last * PAGE_BYTES, bytes) - from;
    const file = openFiles.get(body) ?? attempt(open);
    if (file === undefined || attempt(() => readSync(file, body, from, length, from)) !== length)
      throw new DamagedPages();
    isLoaded.fill(1, first, last);
  }
  return { body, load };
}

/** Nothing if the file is damaged. */
export function readAllPages(store: Store, name: string, file: PagedFile): Pages | undefined {
  const { body, load } = openPages(store, name, file);
  const pages = attempt(() => {
    load(0, body.length);
    return { body };
  });
  closePages();
  return pages;
}
