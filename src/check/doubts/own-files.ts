import { globToRegExp } from "../../core/globs.js";
import { isBareName, isGlob } from "../../core/paths.js";
import { MEMORY_FOLDER } from "../../core/store.js";
import { readRenames } from "../../git/deletions.js";
import { stagedChanges } from "../../store/run-git.js";
import type { Claim } from "./doubt.js";
import { findMentions } from "./mentions.js";
import type { Target } from "./target.js";

/** Tells the files that one path of a claim stands for. If they are more than `limit`, it points at nothing in particular. */
export interface Pointer {
  matches(file: string): boolean;
  limit: number;
  /** Takes its place if it matches no file. */
  otherwise?: Pointer;
}

export const isMemoryFile = (path: string): boolean => `/${path}`.includes(`/${MEMORY_FOLDER}/`);

export const isDocument = (path: string): boolean => /\.(?:mdx?|rst|adoc)$/i.test(path);

function pointByEnding(path: string, project: string): Pointer {
  const [whole, ending] = [project + path, `/${path}`];
  const matches = (file: string): boolean => file === whole || (file.endsWith(ending) && file.startsWith(project));
  return { matches, limit: 3 };
}

/** One for each of the claim's `paths`, and each path in its text. */
export function findPointers({ text, paths }: Claim, project: string): Pointer[] {
  const given = paths.map((path): Pointer => {
    const pattern = isGlob(path) ? globToRegExp(path) : undefined;
    const [whole, folder] = [project + path, `${project}${path.replace(/\/$/, "")}/`];
    const matches = (file: string): boolean =>
      file === whole ||
      file.startsWith(folder) ||
      Boolean(pattern && file.startsWith(project) && pattern.test(file.slice(project.length)));
    return { matches, limit: 30, otherwise: isBareName(path) ? pointByEnding(path, project) : undefined };
  });
  // "See NOTES.md" holds however that is reworded.
  const named = findMentions(text)
    .filter(({ path }) => !isDocument(path))
    .map(({ path }) => pointByEnding(path, project));
  return [...given, ...named];
}

/** The names that `files` had at `commit`, for those that have been renamed since. */
export function findFormerNames(target: Target, commit: string, files: readonly string[]): string[] {
  const { store, top, history } = target;
  const names = new Set(files);
  for (let fresh = new Set(files); fresh.size > 0; ) {
    const added = [...history.changesSince(commit, fresh).values()]
      .flat()
      .filter(({ before }) => !before.some(Boolean));
    // Only a commit that also deletes a file can have renamed one.
    const commits = [...new Set(added.map((change) => change.commit))].filter((id) =>
      history.changesIn([id]).some(({ after }) => !after),
    );
    const staged = commits.includes("") ? stagedChanges(top) : [];
    const renames = [...readRenames(store, top, commits.filter(Boolean)), ...staged].filter(
      ({ to }) => to && fresh.has(to),
    );
    fresh = new Set(renames.map(({ path }) => path).filter((path) => !names.has(path)));
    for (const path of fresh) names.add(path);
  }
  return [...names].slice(files.length);
}
