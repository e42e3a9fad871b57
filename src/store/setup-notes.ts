// `setup --remove` takes away whatever it leaves empty. What was empty before `setup` must stay, so that is noted here,
// outside any project. Most set-ups need no note.
import { existsSync, lstatSync, readdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { attempt } from "../core/errors.js";
import { digest } from "../core/id.js";
import { isInside } from "../core/store.js";
import { writeAtomically } from "./atomic.js";
import { userFolder } from "./user-folders.js";

/** It holds none of the user's values. */
export interface SetupNote {
  /** The file's text, if it had no settings. */
  text?: string;
  /** Its empty lists and objects. */
  blanks?: { keys: string[]; text: string }[];
  /** The keys that it lacked, and that a hooks file must have. */
  addedKeys?: string[];
}

const findNote = (path: string): string => join(userFolder("CACHE"), "setup", `${digest(path)}.json`);
const isEmptyFolder = (path: string): boolean =>
  lstatSync(path, { throwIfNoEntry: false })?.isDirectory() === true && readdirSync(path).length === 0;

export const readSetupNote = (path: string): SetupNote | undefined =>
  attempt(() => JSON.parse(readFileSync(findNote(path), "utf8")));

/** A home that cannot be written to is no reason to refuse a project's set-up. */
export function writeSetupNote(path: string, note: SetupNote): void {
  attempt(() => writeAtomically(findNote(path), JSON.stringify(note)));
}

/** False if there was none. */
export function dropSetupNote(path: string): boolean {
  if (!existsSync(findNote(path))) return false;
  deleteWithFolders(
    findNote(path),
    isInside(homedir(), userFolder("CACHE")) ? homedir() : dirname(userFolder("CACHE")),
  );
  return true;
}

/** Before `file` is created: notes the folder below `top` that will no longer be empty. */
export function noteEmptyFolder(file: string, top: string): void {
  let folder = dirname(file);
  while (!existsSync(folder) && folder !== dirname(folder)) folder = dirname(folder);
  if (folder !== top && isInside(top, folder) && isEmptyFolder(folder)) writeSetupNote(folder, {});
}

/** Deletes `file`, and the folders below `top` that were made for it. */
export function deleteWithFolders(file: string, top: string): void {
  rmSync(file, { force: true });
  for (let folder = dirname(file); folder !== top && isInside(top, folder); folder = dirname(folder)) {
    if (!isEmptyFolder(folder) || dropSetupNote(folder)) return;
    rmdirSync(folder);
  }
}
