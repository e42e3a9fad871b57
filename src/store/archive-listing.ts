// Tells cheaply whether the archive has changed. Commands and git replace a file whole, which changes its folder's
// times, so only an edit in place needs a look at each file.
import { existsSync, lstatSync, readdirSync, readFileSync, statSync } from "node:fs";
import { tooLarge } from "../core/errors.js";
import { MAX_ARCHIVE_FILE_BYTES } from "../core/limits.js";
import { ARCHIVE_FOLDER, CHANGES_FOLDER, labelOf, type Store } from "../core/store.js";
import { checksum, readCache, writeCache } from "./cache.js";
import { readChangesVersion } from "./change-version.js";
import { pathIn } from "./files.js";
import { readPurgedIds } from "./purge-markers.js";
import { mayBeLate, RESCAN_MS, toStamp } from "./stamps.js";

/** A hook looks at this many of the newest files every time. */
const NEWEST_FILES = 16;
const CACHE = "archive-listing";

export const isArchiveFile = (name: string): boolean => /^archive\/[^/\\.][^/\\]*\.md$/.test(name);

function listUnsorted(store: Store): string[] {
  const folder = pathIn(store, ARCHIVE_FOLDER);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.map((name) => `${ARCHIVE_FOLDER}/${name}`).filter(isArchiveFile);
}

/** The archive's files, such as `archive/2027-01-02-archive-2-f3a91c07.md`, oldest first. */
export const listArchiveFiles = (store: Store): string[] => sortArchiveFiles(listUnsorted(store));

/** Ends a file's name: its number within its day, unless that is one, and the token that makes it unique. */
const NAME_END = /(?:-(\d+))?(-[a-f][0-9a-f]{7})?\.md$/;

export const readPart = (name: string): number => Number(NAME_END.exec(name)?.[1] ?? 1);

export function sortArchiveFiles(names: readonly string[]): string[] {
  const keyed = names.map((name) => {
    const end = NAME_END.exec(name);
    const key = end ? `${name.slice(0, end.index)} ${(end[1] ?? "1").padStart(9, "0")}${end[2] ?? ""}` : name;
    return `${key}\0${name}`;
  });
  return keyed.sort().map((both) => both.slice(both.indexOf("\0") + 1));
}

export function readArchiveBytes(store: Store, file: string): Buffer {
  // Whoever parses the change files reads them itself.
  if (file === CHANGES_FOLDER) return Buffer.from(readChangesVersion(store));
  const path = pathIn(store, file);
  if (statSync(path).size > MAX_ARCHIVE_FILE_BYTES) throw tooLarge(MAX_ARCHIVE_FILE_BYTES, labelOf(store, file));
  return readFileSync(path);
}

/** A file's size, times and inode, or empty while the times cannot be trusted. */
export type StampedFile = [file: string, stamp: string];

function stampFiles(store: Store, folder: string, files: readonly string[]): StampedFile[] {
  const stamped: StampedFile[] = [];
  for (const file of files) {
    const own = lstatSync(folder + file.slice(ARCHIVE_FOLDER.length), { throwIfNoEntry: false });
    const stats = own?.isSymbolicLink() ? statSync(pathIn(store, file)) : own;
    if (stats?.isFile()) stamped.push([file, toStamp(stats)]);
  }
  return stamped;
}

const pinnedStamps = new WeakMap<Store, StampedFile[] | undefined>();

/** A copy of `store` for which each archive file is looked at once. For a reader that asks several times. */
export function pinStamps(store: Store): Store {
  const copy = { ...store };
  pinnedStamps.set(copy, undefined);
  return copy;
}

function stampAllFiles(store: Store): StampedFile[] {
  const files = pinnedStamps.get(store) ?? stampFiles(store, pathIn(store, ARCHIVE_FOLDER), listUnsorted(store));
  if (pinnedStamps.has(store)) pinnedStamps.set(store, files);
  return files;
}

/** What a hook needs to tell that the archive is as it was. */
interface Listing {
  time: number;
  newest: StampedFile[];
  version: string;
}

/** Differs whenever any file does, but a hook notices an edit in place of an old one late. */
function readVersion(store: Store): string {
  const folder = pathIn(store, ARCHIVE_FOLDER);
  const stats = statSync(folder, { throwIfNoEntry: false });
  if (!stats) return "";
  const folderStamp = toStamp(stats);
  const saved = readCache<Listing>(store, CACHE, folderStamp).current;
  const age = Math.abs(Date.now() - (saved?.time ?? 0));
  if (saved && age < RESCAN_MS && mayBeLate()) {
    const names = saved.newest.map(([file]) => file);
    if (String(stampFiles(store, folder, names)) === String(saved.newest)) return saved.version;
  }
  const files = stampAllFiles(store);
  const stamps = Buffer.from(files.join());
  const unsettled = files.filter(([, stamp]) => !stamp).map(([file]) => checksum(readArchiveBytes(store, file)));
  const version = [stamps.length, checksum(stamps), ...unsettled].join(" ");
  const isSettled = folderStamp !== "" && unsettled.length === 0;
  // A hook must not go on trusting a listing that a command has found to be out of date.
  const isNews = saved ? saved.version !== version || age > RESCAN_MS / 2 : isSettled;
  if (isNews) {
    const newest = new Set(sortArchiveFiles(files.map(([file]) => file)).slice(-NEWEST_FILES));
    const listing: Listing = { time: Date.now(), newest: files.filter(([file]) => newest.has(file)), version };
    writeCache(store, CACHE, isSettled ? folderStamp : "unsettled", listing);
  }
  return version;
}

/** A cache key for what is derived from the whole archive, or nothing if there is no archive. */
export function readArchiveKey(store: Store, changes = readChangesVersion(store)): string | undefined {
  const version = readVersion(store) + changes;
  // A marker that comes with a pull hides an entry without changing its file.
  return version ? `${version} ${readPurgedIds(store)}` : undefined;
}

/** The archive's files with their stamps, oldest first. The change files come last, as one file. */
export function listStampedFiles(store: Store): StampedFile[] {
  const stamps = new Map(stampAllFiles(store));
  const files = sortArchiveFiles([...stamps.keys()]).map((file): StampedFile => [file, stamps.get(file) as string]);
  const changes = readChangesVersion(store);
  return changes ? [...files, [CHANGES_FOLDER, changes]] : files;
}
