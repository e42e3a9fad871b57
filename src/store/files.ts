import { existsSync, lstatSync, readFileSync, realpathSync, statSync } from "node:fs";
import { tooLarge } from "../core/errors.js";
import { joinPath } from "../core/join-path.js";
import { MAX_INPUT_BYTES } from "../core/limits.js";
import { isInside, LOCAL_FOLDER, labelOf, type Store } from "../core/store.js";
import { decode } from "../format/decode.js";
import { linkRefusal } from "./locate.js";
import { makeFolder, writeFile } from "./owner.js";

/** The real path of a file in the memory folder, such as `archive/x.md`. A cloned repository may hold any link. */
export function pathIn(store: Store, name: string): string {
  let path = store.folder;
  for (const part of name.split("/")) {
    path = joinPath(path, part);
    if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink())
      path = existsSync(path) ? realpathSync.native(path) : "";
    else if (part !== ".." && !part.includes("\\")) continue;
    // Things under local/ get deleted, so a link there must not even lead to the memory's own files.
    if (!path || name.startsWith(LOCAL_FOLDER) || !isInside(store.folder, path))
      throw linkRefusal(labelOf(store, name));
  }
  return path;
}

/** For a file of ours that is often missing. The first failed call of a process has Node build its table of errors. */
export const readIfThere = (path: string): string | undefined =>
  existsSync(path) ? readFileSync(path, "utf8") : undefined;

/** The text of any file that a user gave, or nothing if it is not there. */
export function readText(path: string, { label = path, limit = MAX_INPUT_BYTES } = {}): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (stats.isDirectory()) throw Object.assign(new Error("a folder"), { code: "EISDIR", path: label });
  if (stats.size > limit) throw tooLarge(limit, label);
  return decode(readFileSync(path), label);
}

export const readStoreFile = (store: Store, name: string, limit?: number): string | undefined =>
  readText(pathIn(store, name), { label: labelOf(store, name), limit });

/** Makes `local/`, or a folder in it, and returns its path. It ignores itself, so nothing in it reaches git. */
export function ensureLocal(store: Store, subfolder?: string): string {
  const ignore = pathIn(store, `${LOCAL_FOLDER}/.gitignore`);
  const path = pathIn(store, subfolder ? `${LOCAL_FOLDER}/${subfolder}` : LOCAL_FOLDER);
  if (!existsSync(path)) makeFolder(path);
  if (!statSync(ignore, { throwIfNoEntry: false })?.size) writeFile(ignore, "*\n");
  return path;
}
