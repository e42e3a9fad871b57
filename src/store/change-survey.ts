// A look at every change file. It takes a call for each, so a write keeps what it saw as it took the lock.
import { type Stats, statSync } from "node:fs";
import type { Store } from "../core/store.js";
import { checksum, readCache, writeCache } from "./cache.js";
import { type ChangeNames, isChangeFile, listChanges, listChangesFolder } from "./change-listing.js";
import { readStoreFile } from "./files.js";
import { toStamp } from "./stamps.js";

const CACHE = "change-files";

export type FileState = [file: string, stamp: string, checksum: number];

interface Survey {
  names: ChangeNames;
  /** Of the files that apply, in order. */
  states: FileState[];
}

/** By name, for all that is in the folder. */
type FolderStats = Map<string, Stats | undefined>;

export const statChange = (store: Store, name: string): Stats | undefined =>
  statSync(`${store.folder}/${name}`, { throwIfNoEntry: false });

const statFolder = (store: Store): FolderStats =>
  new Map(listChangesFolder(store).map((name) => [name, isChangeFile(name) ? statChange(store, name) : undefined]));

/** As the latest survey found them. */
export const readStates = (store: Store): FileState[] | undefined => readCache<FileState[]>(store, CACHE, "").current;

/** A file is read only if its stamp differs from the cached one. */
function survey(store: Store, folder: FolderStats): Survey {
  const names = listChanges(store, [...folder.keys()]);
  const earlier = (folder.size > 0 && readStates(store)) || [];
  const known = new Map(earlier.map((state) => [state[0], state]));
  const states = names.pending.map((file): FileState => {
    const [state, stats] = [known.get(file), folder.get(file)];
    const stamp = stats ? toStamp(stats) : "";
    if (stamp && state?.[1] === stamp) return state;
    return [file, stamp, checksum(readStoreFile(store, file) ?? "")];
  });
  const isSame = (state: FileState, at: number): boolean => state === earlier[at] || `${state}` === `${earlier[at]}`;
  if (states.length !== earlier.length || !states.every(isSame)) writeCache(store, CACHE, "", states);
  return { names, states };
}

/** What the holder of a memory's lock has found, by the memory's folder. */
const held = new Map<string, { folder: FolderStats; found?: Survey }>();

export function surveyChanges(store: Store): Survey {
  const hold = held.get(store.folder);
  if (!hold) return survey(store, statFolder(store));
  hold.found ??= survey(store, hold.folder);
  return hold.found;
}

/**
 * Until `releaseChanges`, every survey gives the change files as they are now. The function that it returns tells
 * whether anyone has since saved, added or deleted one.
 */
export function holdChanges(store: Store): () => boolean {
  const folder = statFolder(store);
  held.set(store.folder, { folder });
  return () => {
    const now = statFolder(store);
    const differs = (name: string): boolean => {
      const [a, b] = [folder.get(name), now.get(name)];
      return a?.size !== b?.size || a?.mtimeMs !== b?.mtimeMs || a?.ino !== b?.ino;
    };
    return [...folder.keys()].some(differs) || [...now.keys()].some((name) => !folder.has(name) && differs(name));
  };
}

/** For a writer that is about to replace files, or is done. */
export function releaseChanges(store: Store): void {
  held.delete(store.folder);
}
