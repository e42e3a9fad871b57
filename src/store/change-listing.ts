// Tells cheaply which change files apply, and whether any has changed. As for the archive, only an edit in place needs
// a look at each file.
import { existsSync, readdirSync, statSync } from "node:fs";
import { CHANGES_FOLDER, type Store } from "../core/store.js";
import { checksum, readCache, writeCache } from "./cache.js";
import { pathIn, readStoreFile } from "./files.js";
import { mayBeLate, RESCAN_MS, toStamp } from "./stamps.js";

const CACHE = "change-listing";
/** A hook looks at this many of the newest files every time. */
const NEWEST_FILES = 2;

export const isChangeFile = (name: string): boolean =>
  name.startsWith(`${CHANGES_FOLDER}/`) && /^changes\/\d+-[\w-]+\.md$/.test(name);
/** Names the files of one fold. It stays beside them, or git would take the emptied folder for a renamed one. */
export const isFoldRecord = (name: string): boolean =>
  name.startsWith(`${CHANGES_FOLDER}/`) && /^changes\/\d+-[\w-]+\.folded$/.test(name);

/** A person may number a file by the date and time, and the next name must still be exact. */
const counterOf = (name: string): bigint => BigInt(name.slice(CHANGES_FOLDER.length + 1, name.indexOf("-")));
const inOrder = (a: string, b: string): number => Number(counterOf(a) - counterOf(b)) || (a < b ? -1 : 1);

/** A name that sorts after all of `seen`. */
export function nameNext(seen: readonly string[], token: string, extension: "md" | "folded"): string {
  const last = seen.toSorted(inOrder).at(-1);
  const counter = last ? counterOf(last) + 1n : 1n;
  return `${CHANGES_FOLDER}/${String(counter).padStart(4, "0")}-${token}.${extension}`;
}

export interface ChangeNames {
  /** The files that apply, in the order in which they do. */
  pending: string[];
  /** Files that were folded, and that an old branch has brought back. */
  returned: string[];
  records: string[];
}

/** Sorts the names in a changes folder. */
export function sortChangeNames(names: readonly string[], read: (name: string) => string): ChangeNames {
  const files = names.filter(isChangeFile).sort(inOrder);
  const records = names.filter(isFoldRecord);
  // A record's counter is above those of the files that it names.
  const relevant = records.filter((name) => files[0] && counterOf(name) > counterOf(files[0]));
  const folded = new Set(relevant.flatMap((name) => read(name).split(/\s+/)));
  const isFolded = (name: string): boolean => folded.has(name.slice(CHANGES_FOLDER.length + 1));
  return { pending: files.filter((name) => !isFolded(name)), returned: files.filter(isFolded), records };
}

export function listChangesFolder(store: Store): string[] {
  if (!existsSync(`${store.folder}/${CHANGES_FOLDER}`)) return [];
  return readdirSync(pathIn(store, CHANGES_FOLDER)).map((name) => `${CHANGES_FOLDER}/${name}`);
}

export const listChanges = (store: Store): ChangeNames =>
  sortChangeNames(listChangesFolder(store), (name) => readStoreFile(store, name) ?? "");

/** Differs once anyone has saved, added or deleted a change file. */
export const stampChanges = (store: Store): string =>
  listChangesFolder(store)
    .filter(isChangeFile)
    .map((name) => {
      const stats = statSync(`${store.folder}/${name}`, { throwIfNoEntry: false });
      return `${name} ${stats?.size} ${stats?.mtimeMs} ${stats?.ino}`;
    })
    .join();

type FileState = [file: string, stamp: string, checksum: number];

interface Listing {
  time: number;
  newest: FileState[];
  version: string;
}

function stampFile(store: Store, name: string): string {
  const stats = statSync(`${store.folder}/${name}`, { throwIfNoEntry: false });
  return stats ? toStamp(stats) : "";
}

const readStates = (store: Store): FileState[] | undefined => readCache<FileState[]>(store, "change-files", "").current;

let looksAtAll = false;

/** Has this hook look at the times of every change file. For a start, whose block a chat keeps to its end. */
export function lookAtAllChanges(): void {
  looksAtAll = true;
}

/** What a hook has found, so that it looks once however often it asks. */
let known: { key: string; version: string } | undefined;

/** Differs whenever the change files that apply do, and is empty if there are none. */
export function readChangesVersion(store: Store): string {
  const stats = statSync(`${store.folder}/${CHANGES_FOLDER}`, { throwIfNoEntry: false });
  if (!stats) return "";
  const key = toStamp(stats);
  if (!mayBeLate() || !key) return scanChanges(store, key);
  if (known?.key === key) return known.version;
  const saved = readCache<Listing>(store, CACHE, key).current;
  const isCurrent =
    saved &&
    Math.abs(Date.now() - saved.time) < RESCAN_MS &&
    (looksAtAll ? readStates(store) : saved.newest)?.every(
      ([file, stamp]) => stamp && stampFile(store, file) === stamp,
    );
  known = { key, version: isCurrent ? saved.version : scanChanges(store, key) };
  return known.version;
}

function scanChanges(store: Store, folderStamp: string): string {
  const earlier = readStates(store) ?? [];
  const states = new Map(earlier.map((state) => [state[0], state]));
  const files = listChanges(store).pending.map((file): FileState => {
    const [state, stamp] = [states.get(file), stampFile(store, file)];
    if (stamp && state?.[1] === stamp) return state;
    return [file, stamp, checksum(Buffer.from(readStoreFile(store, file) ?? ""))];
  });
  if (String(files) !== String(earlier)) writeCache(store, "change-files", "", files);
  const contents = Buffer.from(files.map(([file, , sum]) => file + sum).join());
  const version = files.length > 0 ? `${files.length} ${checksum(contents)}` : "";
  const saved = readCache<Listing>(store, CACHE, folderStamp).current;
  if (saved?.version === version && Math.abs(Date.now() - saved.time) < RESCAN_MS / 2) return version;
  const listing: Listing = { time: Date.now(), newest: files.slice(-NEWEST_FILES), version };
  // A hook finds no listing under an empty key, and so looks for itself until the times can be trusted.
  writeCache(store, CACHE, files.every(([, stamp]) => stamp) ? folderStamp : "", listing);
  return version;
}

export const hasChangeFiles = ({ pending, returned }: ChangeNames): boolean => pending.length + returned.length > 0;
