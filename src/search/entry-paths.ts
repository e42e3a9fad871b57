import { findMentions } from "../check/doubts/mentions.js";
import type { Entry } from "../core/entry.js";
import { isExclusion, isGlob, withoutExclusions } from "../core/paths.js";
import { escapeRegExp } from "../core/text.js";
import { listFolders, splitPath } from "./path-parts.js";
import { PATH_TERM } from "./terms.js";

/** Most texts name no path, and this tells so in a fraction of the time. */
const MAY_NAME_PATH = /[/\\]|\.\w|\wfile/;

export const listNamedPaths = ({ text }: Entry): string[] =>
  MAY_NAME_PATH.test(text) ? findMentions(text).map(({ path }) => path) : [];

/** The terms under which the index holds an entry's `paths`, and those that its text names. */
export function listPathTerms(entry: Entry): string[] {
  const terms: string[] = [];
  const addFolders = (parts: readonly string[]): void => {
    for (const folder of listFolders(parts)) terms.push(PATH_TERM.folder + folder);
  };
  if (entry.paths.some(isExclusion)) terms.push(PATH_TERM.excluding);
  for (const path of withoutExclusions(entry.paths)) {
    const parts = splitPath(path);
    if (isGlob(path)) terms.push(PATH_TERM.glob + parts.join("/"));
    else terms.push(PATH_TERM.own + parts.join("/"), PATH_TERM.fileName + parts.pop());
    addFolders(parts);
  }
  for (const path of listNamedPaths(entry)) {
    terms.push(PATH_TERM.named + path);
    addFolders(splitPath(path).slice(0, -1));
  }
  return terms;
}

/** Passes every entry that may be about one of `paths`, or a folder or glob that holds it, and few others. */
export function makePathTest(paths: readonly string[]): (entry: Entry) => boolean {
  if (paths.length === 0) return () => false;
  if (paths.some((path) => isGlob(path) || splitPath(path).length === 0)) return () => true;
  const names = paths.map((path) => escapeRegExp(splitPath(path).at(-1) as string));
  const folders = paths.flatMap((path) => splitPath(path).map(escapeRegExp));
  // A folder counts only where the entry's path ends with it.
  const pattern = new RegExp(`\\*|${names.join("|")}|(?:${folders.join("|")})(?![/\\\\]\\w)`);
  const isNear = (path: string): boolean => isGlob(path) || splitPath(path).length === 0 || pattern.test(path);
  return ({ text, paths: own }) => pattern.test(text) || own.some(isNear);
}
