import { isGlob } from "../core/paths.js";

/** A path's parts. Of a glob, those before the first wildcard. */
export function splitPath(path: string): string[] {
  const parts = path.split("/").filter(Boolean);
  return isGlob(path) ? parts.slice(0, parts.findIndex(isGlob)) : parts;
}

/** The project, written "", and each longer start of `parts` up to all of them. */
export const listFolders = (parts: readonly string[]): string[] =>
  Array.from({ length: parts.length + 1 }, (_, depth) => parts.slice(0, depth).join("/"));
