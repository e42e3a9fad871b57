import { lstatSync, readdirSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { asObject, type JsonObject } from "../core/json.js";
import { isInside } from "../core/store.js";
import { findIncludes } from "../format/includes.js";
import { readBytes } from "./files.js";

/** An instruction file, with as much of its text as the assistant gives to its model. */
export interface LoadedFile {
  path: string;
  text: string;
}

// A cloned repository may hold anything. What lies beyond these bounds counts as not loaded.
const MAX_FILE_BYTES = 256 * 1024;
const MAX_FILES = 100;

/** Empty unless it is a readable, regular file of bounded size. */
export function readSmallFile(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    const size = stats?.isFile() ? stats.size : 0;
    return size > 0 && size <= MAX_FILE_BYTES ? readBytes(path, 0, size).toString() : "";
  } catch {
    return "";
  }
}

/** Those of `paths` that have any text. */
export const readFiles = (paths: readonly string[]): LoadedFile[] =>
  paths.map((path) => ({ path, text: readSmallFile(path) })).filter(({ text }) => text);

/** Empty if there is no such file, and undefined if it is not plain JSON. */
export function readJsonSettings(path: string): JsonObject | undefined {
  try {
    return asObject(JSON.parse(readSmallFile(path).trim() || "{}"));
  } catch {
    return undefined;
  }
}

/** The folders from `top`, or else from the root of the disk, down to `folder`. */
export const listFoldersDown = (folder: string, top?: string): string[] =>
  folder === top || dirname(folder) === folder ? [folder] : [...listFoldersDown(dirname(folder), top), folder];

/** The files with `extension` in and below `folder`. Links are not followed. */
export function listRules(folder: string, extension: string): string[] {
  const files: string[] = [];
  try {
    const folders = lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() ? [folder] : [];
    for (const parent of folders) {
      for (const child of readdirSync(parent, { withFileTypes: true })) {
        if (child.isDirectory() && folders.length < MAX_FILES) folders.push(join(parent, child.name));
        else if (child.isFile() && child.name.endsWith(extension)) files.push(join(parent, child.name));
      }
    }
  } catch {
    // The rules in a folder that cannot be read count as not loaded.
  }
  return files.slice(0, MAX_FILES);
}

/** The lines between a file's opening `---` and the next. */
export const readFrontMatter = (text: string): string[] =>
  text.trimStart().startsWith("---") ? (text.split("\n---", 1)[0] as string).split("\n") : [];

interface ImportRules {
  /** How many imports may lead to a file. */
  depth: number;
  /** The folder that an imported file must be in. Without it, any will do, and `~` is the home folder. */
  within?: string;
  read?(paths: string[]): LoadedFile[];
}

/** The files at `paths`, and those that they import. */
export function readWithImports(paths: string[], { depth, within, read = readFiles }: ImportRules): LoadedFile[] {
  const files = read(paths);
  const tried = new Set(paths);
  for (let level = 0, start = 0; level < depth; level++) {
    const next: string[] = [];
    for (const { path, text } of files.slice(start)) {
      const names = findIncludes(text);
      // Whether a link's imports start from the link or from its target is not certain.
      if (names.length === 0 || dirname(realpathSync.native(path)) !== dirname(path)) continue;
      for (const name of names) {
        const target = !within && name.startsWith("~/") ? join(homedir(), name.slice(2)) : resolve(dirname(path), name);
        if (tried.has(target) || tried.size >= paths.length + MAX_FILES) continue;
        tried.add(target);
        next.push(target);
      }
    }
    start = files.length;
    files.push(...read(next).filter(({ path }) => !within || isInside(within, realpathSync.native(path))));
  }
  return files;
}
