import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { attempt } from "../core/errors.js";
import { isJsonObject } from "../core/json.js";
import { LOCAL_FOLDER, type Store } from "../core/store.js";
import { ensureLocal, pathIn } from "./files.js";
import { writeFile } from "./owner.js";
import { rename } from "./rename.js";

// Notes are small JSON files under local/ that only improve a result. Losing one does no harm, so trouble with them
// never fails a command; and a cloned repository may have planted one, so readers check what they get.

export const readNote = (store: Store, name: string): unknown =>
  attempt(() => JSON.parse(readFileSync(pathIn(store, `${LOCAL_FOLDER}/${name}`), "utf8")));

export function writeNote(store: Store, name: string, value: unknown): void {
  const json = JSON.stringify(value);
  if (json !== JSON.stringify(readNote(store, name))) writeNoteText(store, name, json);
}

export function writeNoteText(store: Store, name: string, text: string): void {
  try {
    ensureLocal(store, posix.dirname(name));
    const staging = pathIn(store, `${LOCAL_FOLDER}/${name}.${process.pid}.tmp`);
    writeFile(staging, text);
    // Hooks write notes, and must not wait long.
    rename(staging, pathIn(store, `${LOCAL_FOLDER}/${name}`), 100);
  } catch {
    // A read-only checkout can still be read.
  }
}

/**
 * Notes the entries that a model was shown, so that its rewrite is not blamed for omitting others.
 * `short` are those in the sections of the latest block, if that was a short one.
 */
export const noteShown = (store: Store, ids: readonly string[], short?: readonly string[]): void =>
  writeNote(store, "shown.json", short ? { ids, short } : ids);

const toIdSet = (ids: unknown): Set<string> | undefined => (Array.isArray(ids) ? new Set(ids.map(String)) : undefined);

export function lastShown(store: Store): Set<string> | undefined {
  const note = readNote(store, "shown.json");
  return toIdSet(isJsonObject(note) ? note.ids : note);
}

/** The entries of the latest block, if that was a short one. */
export function lastShownShort(store: Store): Set<string> | undefined {
  const note = readNote(store, "shown.json");
  return isJsonObject(note) ? toIdSet(note.short) : undefined;
}
