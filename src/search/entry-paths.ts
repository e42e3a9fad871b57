import { findMentions } from "../check/doubts/mentions.js";
import type { Entry } from "../core/entry.js";
import { isExclusion, isGlob, withoutExclusions } from "../core/paths.js";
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
