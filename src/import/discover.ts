import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { groupBy } from "../core/collections.js";
import { MemoryError } from "../core/errors.js";
import { digest } from "../core/id.js";
import { isInside, MEMORY_FILE, MEMORY_FOLDER, type Store } from "../core/store.js";
import { say } from "../messages/discover.js";
import { realPath, workTreeTop } from "../store/locate.js";
import { passOverIgnored } from "./ignored.js";
import { listPlacedFiles } from "./packages.js";
import { packageOf } from "./scope.js";
import type { Source } from "./source.js";

/** Where an assistant keeps what it is told, and what it notes itself. */
export interface AssistantSources {
  /** Its main instructions, relative to a project. These are imported before any rules. */
  instructions: readonly string[];
  /** Its other files and folders of rules, relative to a project. */
  rules: readonly string[];
  /** The files that it loads in every project. */
  personalInstructions(): string[];
  /** The folder, outside the project, of the notes that it keeps on it, and perhaps on other projects. */
  autoMemory?(project: string): { folder: string; servesAllProjects: boolean };
}
type Assistants = readonly { sources: AssistantSources }[];

/** Those of tools that `setup` does not connect. */
const OTHER_PLACES = [".clinerules", ".windsurfrules", ".windsurf/rules", "memory-bank", "memory.jsonl"];
const MAX_FILES = 1000;
/** Starts the name of a note in an assistant's own folder. */
export const AUTO_MEMORY = "auto-memory/";

export const nameFrom = (folder: string, path: string): string => relative(folder, path).split(sep).join("/");

export const hashFolder = (folder: string): string => digest(realPath(folder)).slice(0, 6);

/** What `import` reads when it is given no path. */
export function discoverSources(store: Store, assistants: Assistants): Source[] {
  const { root } = store;
  if (root) {
    const own = findProjectFiles(root, root, assistants).map((path) => ({ path, name: nameFrom(root, path) }));
    return dropDuplicates([...passOverIgnored(store, root, own), ...findAutoMemory(root, assistants)]);
  }
  const personal = assistants.flatMap(({ sources }) => sources.personalInstructions());
  return dropDuplicates(
    personal.filter(existsSync).map((path) => ({ path, name: basename(path), origin: hashFolder(dirname(path)) })),
  );
}

/** The files that `paths` name, or hold. */
export function namedSources(store: Store, paths: readonly string[], assistants: Assistants): Source[] {
  return dropDuplicates(paths.flatMap((given) => findNamed(store, given, assistants)));
}

function findNamed(store: Store, given: string, assistants: Assistants): Source[] {
  const { root } = store;
  const path = resolve(given);
  const stats = statSync(path);
  const isOurs = root !== undefined && isInside(root, path);
  if (isOurs && !isInside(root, realpathSync.native(path))) throw new MemoryError("link", say.link(), { file: given });
  if (!stats.isFile() && !stats.isDirectory()) throw new MemoryError("bad-source", say.notAFile(), { file: given });
  const files = stats.isFile() ? [path] : findFolderFiles(path, assistants);
  if (files.length === 0) throw new MemoryError("no-sources", say.emptyFolder(), { file: given });
  const [base, origin] = isOurs ? [root] : [dirname(path), hashFolder(dirname(path))];
  const sources = files.map((file) => ({ path: file, name: nameFrom(base, file), origin }));
  if (stats.isFile()) return sources;
  const marked = passOverIgnored(store, path, sources);
  // Whoever names a folder of nothing but ignored notes means those.
  return marked.every(({ passedOver }) => passedOver) && !isProject(readdirSync(path)) ? sources : marked;
}

const isProject = (names: readonly string[]): boolean => names.includes(".git") || names.includes(MEMORY_FOLDER);

function findFolderFiles(folder: string, assistants: Assistants): string[] {
  const real = realpathSync.native(folder);
  const names = readdirSync(folder);
  if (names.includes(MEMORY_FILE) && ["update_rule.md", "archive", "local"].some((name) => names.includes(name)))
    return findFiles(join(folder, MEMORY_FILE), real);
  // Of a project, only what was written for assistants is wanted.
  if (isProject(names))
    return [
      ...findFiles(join(folder, MEMORY_FOLDER, MEMORY_FILE), real),
      ...findProjectFiles(folder, real, assistants),
    ];
  return findFiles(folder, real);
}

function findProjectFiles(folder: string, top: string, assistants: Assistants): string[] {
  const instructions = assistants.flatMap(({ sources }) => sources.instructions);
  const rules = assistants.flatMap(({ sources }) => sources.rules);
  const places = [...instructions, ...rules, ...OTHER_PLACES];
  const own = places.flatMap((place) => findFiles(join(folder, place), top));
  const nestable = places.filter((place) => packageOf(`package/${place}`));
  const listed = listPlacedFiles(folder, nestable).filter(
    (name) => packageOf(name) && /(?:\.mdc?|\/rules)$/i.test(name),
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
  const folders = [...new Set([root, findMainCheckout(root)])].flatMap((project) =>
    assistants.flatMap(({ sources }) => sources.autoMemory?.(project) ?? []),
  );
  return folders.flatMap(({ folder, servesAllProjects }) => {
    if (!existsSync(folder)) return [];
    const passedOver: Source["passedOver"] = servesAllProjects ? "allProjects" : undefined;
    const common = { origin: hashFolder(folder), isPrivate: true, passedOver };
    const paths = findFiles(folder, realpathSync.native(folder));
    return paths.map((path) => ({ ...common, path, name: AUTO_MEMORY + nameFrom(folder, path) }));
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
  return [...byRealPath.values()].flatMap((links) => links.find(({ passedOver }) => !passedOver) ?? links.slice(0, 1));
}
