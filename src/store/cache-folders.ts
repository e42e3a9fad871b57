import { readdirSync, readFileSync, realpathSync, rmSync, statSync } from "node:fs";
import { basename } from "node:path";
import { attempt, errorCode } from "../core/errors.js";
import { joinPath } from "../core/join-path.js";
import type { Store } from "../core/store.js";
import { makeFolder, writeFile } from "./owner.js";
import { userFolder } from "./user-folders.js";

/** Says which memory a cache is of, so that it is known when that memory has gone. */
const OWNER_FILE = "owner";
/** A name and a hash, which Node's own `node-compile-cache` beside them lacks. */
const FOLDER_NAME = /-[0-9a-z]{6,9}$/;
/** A library may have a cache for each of thousands of users, and a write must not wait for them all. */
const MAX_CHECKED_PER_RUN = 40;

const folderNames = new WeakMap<Store, string>();

function nameFolder({ folder, root }: Store): string {
  // Not the checksum, which differs between builds: purge must find an older build's cache too.
  const hash = Buffer.from(folder).reduce((sum, byte) => (sum * 257 + byte) % 2 ** 44, 0);
  return `${basename(root ?? folder).slice(0, 40)}-${hash.toString(36)}`;
}

export function cacheFolder(store: Store): string {
  const name = folderNames.get(store) ?? nameFolder(store);
  folderNames.set(store, name);
  return joinPath(userFolder("CACHE"), name);
}

/** Differs once the folder has moved, even if a link or another project has taken its place. */
const identityOf = (folder: string): string => `${statSync(folder).ino}\n${realpathSync.native(folder)}`;

export function ensureCacheFolder(store: Store): void {
  const folder = cacheFolder(store);
  if (makeFolder(folder, 0o700)) writeFile(joinPath(folder, OWNER_FILE), identityOf(store.folder));
}

/** A cache of 0.1.0 names no owner, and no later build can read it. */
function isAbandoned(cache: string): boolean {
  const owner = attempt(() => readFileSync(joinPath(cache, OWNER_FILE), "utf8"));
  return !owner || attempt(() => identityOf(owner.slice(owner.indexOf("\n") + 1))) !== owner;
}

function removeAbandoned(limit: number): void {
  const top = userFolder("CACHE");
  const names = (attempt(() => readdirSync(top)) ?? []).filter((name) => FOLDER_NAME.test(name));
  // Starting anywhere gives each its turn.
  const start = Math.floor(Math.random() * names.length);
  const caches = [...names.slice(start), ...names.slice(0, start)].slice(0, limit).map((name) => joinPath(top, name));
  for (const cache of caches.filter(isAbandoned)) attempt(() => rmSync(cache, { recursive: true, force: true }));
}

let hasCleanedUp = false;

/** Removes caches of memories that have moved or gone. For runs that are slow anyway, and once in a process. */
export function cleanUpCaches(): void {
  if (!hasCleanedUp) removeAbandoned(MAX_CHECKED_PER_RUN);
  hasCleanedUp = true;
}

/** Removes this memory's cache, and any that it left behind under an earlier path. */
export function clearCache(store: Store): void {
  const remove = (): void => rmSync(cacheFolder(store), { recursive: true, force: true });
  try {
    // A process that is catching up may add a file until the first pass has taken its lock.
    attempt(remove);
    remove();
  } catch (error) {
    // There is no cache where a file stands in place of its folder.
    if (errorCode(error) !== "ENOTDIR") throw error;
  }
  removeAbandoned(Infinity);
}
