import { readFileSync, statSync } from "node:fs";
import { dirname } from "node:path";

/** An instruction file, with as much of its text as the assistant gives to its model. */
export interface LoadedFile {
  path: string;
  text: string;
}

const MAX_FILE_BYTES = 256 * 1024;

/** Undefined unless it is a readable, regular file of bounded size: a cloned repository may hold anything. */
export function readSmallFile(path: string): string | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= MAX_FILE_BYTES ? readFileSync(path, "utf8") : undefined;
  } catch {
    return undefined;
  }
}

/** Those of `paths` that can be read. */
export const readFiles = (paths: readonly string[]): LoadedFile[] =>
  paths.flatMap((path) => {
    const text = readSmallFile(path);
    return text === undefined ? [] : [{ path, text }];
  });

/** The folders from `top`, or else from the root of the disk, down to `folder`. */
export const listFoldersDown = (folder: string, top?: string): string[] =>
  folder === top || dirname(folder) === folder ? [folder] : [...listFoldersDown(dirname(folder), top), folder];
