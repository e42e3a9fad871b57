// A model often names no paths, though its chat has just edited the files that the fact is about.
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import type { Entry } from "../core/entry.js";
import { attempt } from "../core/errors.js";
import { isScope } from "../core/label.js";
import { tokenize } from "../search/terms.js";
import { readText } from "../store/files.js";

const MOST_PATHS = 3;
/** Only the chat's latest edits are read. */
const MOST_FILES = 50;
/** Names that say nothing of a file's subject. */
const GENERIC = new Set(
  listTerms("index main mod init lib src source app util helper common core type test spec internal pkg package"),
);
/** It holds most of the project's names, and nearly every chat edits it. */
const CHANGELOG =
  /^(?:change(?:s|log)|history|news|release[-_]?notes|更新日志)(?:(?:[._-][\w-]+)?\.(?:md|rst|txt|adoc))?$/i;
/** A name as code spells it: in backticks, or with an inner capital or underscore. */
const IDENTIFIER = /(?<=`)[A-Za-z_][\w.-]{3,80}(?=(?:\(\))?`)|\b[A-Za-z][A-Za-z\d]{0,40}(?:_|(?<=[a-z])[A-Z])\w{2,60}/g;

function listTerms(text: string): string[] {
  return tokenize(text).flatMap(({ term, kind }) => (kind === "character" || /^\d+$/.test(term) ? [] : term));
}

/** Whether `name` stands in `text`, and not only inside a longer name, as `a.ts` does in `data.tsx`. */
function mentions(text: string, name: string): boolean {
  const parts = text.split(name);
  return parts.slice(1).some((after, at) => !/[\w-]/.test(parts[at]?.at(-1) ?? "") && !/^\w/.test(after));
}

function scoreMention(text: string, file: string, base: string): number {
  if (mentions(text, file)) return 8;
  return mentions(text, base) ? 4 : 0;
}

/** Gives those of the edited `files` that a text is most plainly about, or none. */
function makePathFinder(root: string, files: readonly string[]): (text: string) => string[] {
  const candidates = files.slice(-MOST_FILES).map((file) => {
    const { dir, base } = posix.parse(file);
    const distinctive = (name: string): string[] => listTerms(name).filter((term) => !GENERIC.has(term));
    const name = distinctive(base.replace(/(?<=.)\.\w+$/, ""));
    const content = CHANGELOG.test(base) ? "" : (attempt(() => readText(join(root, file))) ?? "");
    return { file, base, name, folder: distinctive(posix.basename(dir)), content };
  });
  return (text) => {
    const terms = new Set(listTerms(text));
    const identifiers = [...new Set(text.match(IDENTIFIER))];
    const scored = candidates.map(({ file, base, name, folder, content }) => {
      const shareOf = (words: string[]): number => words.filter((word) => terms.has(word)).length / (words.length || 1);
      const held = identifiers.filter((identifier) => content.includes(identifier)).length / (identifiers.length || 1);
      return { file, score: scoreMention(text, file, base) + 2 * shareOf(name) + 2 * held + shareOf(folder) };
    });
    const best = Math.max(0, ...scored.map(({ score }) => score));
    return scored
      .filter(({ score }) => score >= Math.max(0.5, best / 2))
      .sort((a, b) => b.score - a.score)
      .slice(0, MOST_PATHS)
      .map(({ file }) => file);
  };
}

/** Gives the paths for a new fact, or for the new wording of `earlier`. None means that its old ones stay. */
export function makePathInferrer(root: string, files: readonly string[]): (text: string, earlier?: Entry) => string[] {
  const findEdited = makePathFinder(root, files);
  return (text, earlier) => {
    // A model is shown a folder or a glob, so one that it leaves alone is meant.
    const found = earlier?.paths.some(isScope) ? [] : findEdited(text);
    if (!earlier || found.length === 0) return found;
    const stillFits = (path: string): boolean => {
      const find = makePathFinder(root, [path]);
      // If the old wording did not show why it had the path, the new one cannot show that the reason is gone.
      return existsSync(join(root, path)) && (find(text).length > 0 || find(earlier.text).length === 0);
    };
    return [...new Set([...earlier.paths.filter(stillFits), ...found])];
  };
}
