// Tells cheaply whether any change file has changed. As for the archive, only an edit in place needs a look at each file.
import { statSync } from "node:fs";
import { CHANGES_FOLDER, type Store } from "../core/store.js";
import { checksum, readCache, writeCache } from "./cache.js";
import { type FileState, readStates, statChange, surveyChanges } from "./change-survey.js";
import { mayBeLate, RESCAN_MS, toStamp } from "./stamps.js";

const CACHE = "change-listing";
/** A hook looks at this many of the newest files every time. */
const NEWEST_FILES = 2;

interface Listing {
  time: number;
  newest: FileState[];
  version: string;
}

function stampFile(store: Store, name: string): string {
  const stats = statChange(store, name);
  return stats ? toStamp(stats) : "";
}

let looksAtAll = false;

/** Has this hook look at the times of every change file. For a start, whose block a chat keeps to its end, and for a capture. */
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

/** A write asks several times, and gets the same survey. */
let scanned: { files: FileState[]; version: string } | undefined;

function scanChanges(store: Store, folderStamp: string): string {
  const files = surveyChanges(store).states;
  if (scanned?.files === files) return scanned.version;
  const contents = files.map((state) => state[0] + state[2]).join();
  const version = files.length > 0 ? `${files.length} ${checksum(contents)}` : "";
  scanned = { files, version };
  const saved = readCache<Listing>(store, CACHE, folderStamp).current;
  if (saved?.version === version && Math.abs(Date.now() - saved.time) < RESCAN_MS / 2) return version;
  const listing: Listing = { time: Date.now(), newest: files.slice(-NEWEST_FILES), version };
  // A hook finds no listing under an empty key, and so looks for itself until the times can be trusted.
  writeCache(store, CACHE, files.every((state) => state[1]) ? folderStamp : "", listing);
  return version;
}
