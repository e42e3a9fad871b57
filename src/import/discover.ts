import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { groupBy } from "../core/collections.js";
import { MemoryError } from "../core/errors.js";
import { digest } from "../core/id.js";
import { isInside, MEMORY_FILE, MEMORY_FOLDER, type Store } from "../core/store.js";
import { say } from "../messages/discover.js";
import { realPath, workTreeTop } from "../store/locate.js";
import { listPlacedFiles } from "./packages.js";
import { packageOf } from "./scope.js";

/** A file to import. */
export interface Source {
  /** Names it in receipts and in its entries' metadata, so it never shows where the user's home is. */
  name: string;
  path?: string;
  /** Given in place of a path. */
  text?: string;
  /** For a file outside the project, a hash of the folder that `name` starts from. */
  origin?: string;
  /** It was found in the user's home, so a note about the user is not the project's to share. */
  isPrivate?: boolean;
}

/** Where an assistant keeps what it is told, and what it notes itself. */
export interface AssistantSources {
  /** Its main instructions, relative to a project. These are imported before any rules. */
  instructions: readonly string[];
  /** Its other files and folders of rules, relative to a project. */
  rules: readonly string[];
  /** Those of its instructions that are one person's own if git ignores them. */
  overrides?: readonly string[];
  /** The files that it loads in every project. */
  personalInstructions(): string[];
  /** The folder, outside the project, of the notes that it keeps on it. */
  autoMemory?(project: string): string;
}
type Assistants = readonly { sources: AssistantSources }[];

/** Those of tools that `setup` does not connect. */
const OTHER_PLACES = [".clinerules", ".windsurfrules", ".windsurf/rules", "memory-bank", "memory.jsonl"];
const MAX_FILES = 1000;
/** Starts the name of a note in an assistant's own folder. */
export const AUTO_MEMORY = "auto-memory/";

const nameFrom = (folder: string, path: string): string => relative(folder, path).split(sep).join("/");

export const hashFolder = (folder: string): string => digest(realPath(folder)).slice(0, 6);

/** What `import` reads when it is given no path. */
export function discoverSources({ root }: Store, assistants: Assistants): Source[] {
  if (root) {
    const own = findProjectFiles(root, root, assistants).map((path) => ({ path, name: nameFrom(root, path) }));
    return dropDuplicates([...own, ...findAutoMemory(root, assistants)]);
  }
  const personal = assistants.flatMap(({ sources }) => sources.personalInstructions());
  return dropDuplicates(
    personal.filter(existsSync).map((path) => ({ path, name: basename(path), origin: hashFolder(dirname(path)) })),
  );
}

/** The files that `paths` name, or hold. */
export function namedSources({ root }: Store, paths: readonly string[], assistants: Assistants): Source[] {
  return dropDuplicates(
    paths.flatMap((given) => {
      const path = resolve(given);
      const stats = statSync(path);
      const isOurs = root !== undefined && isInside(root, path);
      if (isOurs && !isInside(root, realpathSync.native(path)))
        throw new MemoryError("link", say.link(), { file: given });
      if (!stats.isFile() && !stats.isDirectory()) throw new MemoryError("bad-source", say.notAFile(), { file: given });
      const files = stats.isFile() ? [path] : findFolderFiles(path, assistants);
      if (files.length === 0) throw new MemoryError("no-sources", say.emptyFolder(), { file: given });
      const [base, origin] = isOurs ? [root] : [dirname(path), hashFolder(dirname(path))];
      return files.map((file) => ({ path: file, name: nameFrom(base, file), origin }));
    }),
  );
}

function findFolderFiles(folder: string, assistants: Assistants): string[] {
  const real = realpathSync.native(folder);
  const names = readdirSync(folder);
  if (names.includes(MEMORY_FILE) && ["update_rule.md", "archive", "local"].some((name) => names.includes(name)))
    return findFiles(join(folder, MEMORY_FILE), real);
  // Of a project, only what was written for assistants is wanted.
  if (names.includes(".git") || names.includes(MEMORY_FOLDER))
    return [
      ...findFiles(join(folder, MEMORY_FOLDER, MEMORY_FILE), real),
      ...findProjectFiles(folder, real, assistants),
    ];
  return findFiles(folder, real);
}

function findProjectFiles(folder: string, top: string, assistants: Assistants): string[] {
  const instructions = assistants.flatMap(({ sources }) => sources.instructions);
  const rules = assistants.flatMap(({ sources }) => sources.rules);
  const overrides = assistants.flatMap(({ sources }) => sources.overrides ?? []);
  const places = [...instructions, ...rules, ...OTHER_PLACES];
  const own = places.flatMap((place) => findFiles(join(folder, place), top));
  const nestable = places.filter((place) => packageOf(`package/${place}`));
  const listed = listPlacedFiles(folder, [...nestable, ...overrides]).filter(
    (name) => overrides.includes(name) || (packageOf(name) && /(?:\.mdc?|\/rules)$/i.test(name)),
  );
  const files = [...own, ...listed.flatMap((name) => findFiles(join(folder, name), top))];
  if (files.length > MAX_FILES) throw new MemoryError("too-large", say.tooMany({ limit: MAX_FILES }), { file: top });
  return files;
}

/** The file at `path`, or the notes in that folder. A cloned repository may hold any link, so none leads out of `top`. */
function findFiles(path: string, top: string, found: string[] = [], seen = new Set<string>()): string[] {
  const real = existsSync(path) ? realpathSync.native(path) : undefined;
  if (!real || seen.has(real) || !isInside(top, real) || relative(top, real).split(sep).includes(".git")) return found;
  const isListed = seen.size > 0;
  seen.add(real);
  const stats = statSync(real);
  if (stats.isFile() && (!isListed || /\.(?:md|mdc|markdown|jsonl)$|^\.\w+rules$/i.test(basename(path))))
    found.push(path);
  if (found.length > MAX_FILES) throw new MemoryError("too-large", say.tooMany({ limit: MAX_FILES }), { file: top });
  for (const name of stats.isDirectory() ? readdirSync(path).sort() : []) {
    if (!/^\.(?!\w+rules$)|^node_modules$/.test(name)) findFiles(join(path, name), top, found, seen);
  }
  return found;
}

/** A repository's worktrees share the notes that are kept for its main checkout. */
function findAutoMemory(root: string, assistants: Assistants): Source[] {
  const folders = [root, findMainCheckout(root)].flatMap((project) =>
    assistants.flatMap(({ sources }) => sources.autoMemory?.(project) ?? []),
  );
  return [...new Set(folders)].filter(existsSync).flatMap((folder) => {
    const paths = findFiles(folder, realpathSync.native(folder));
    const origin = hashFolder(folder);
    return paths.map((path) => ({ path, name: AUTO_MEMORY + nameFrom(folder, path), origin, isPrivate: true }));
  });
}

function findMainCheckout(root: string): string {
  const top = workTreeTop(root);
  if (!top || !statSync(join(top, ".git")).isFile()) return top ?? root;
  const main = /^gitdir: (.*)[\\/]\.git[\\/]worktrees[\\/]/.exec(readFileSync(join(top, ".git"), "utf8"))?.[1];
  return main ? resolve(top, main) : top;
}

/** One file of instructions is often a link to another. */
function dropDuplicates(sources: readonly Source[]): Source[] {
  const byRealPath = groupBy(sources, ({ path = "" }) => realpathSync.native(path));
  return [...byRealPath.values()].flatMap((links) => links.slice(0, 1));
}
