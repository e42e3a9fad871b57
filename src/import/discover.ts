import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { MemoryError } from "../core/errors.js";
import { isInside, MEMORY_FILE, MEMORY_FOLDER, type Store } from "../core/store.js";
import { workTreeTop } from "../store/locate.js";

/** A file to import. */
export interface Source {
  /** Names it in receipts and in its entries' metadata, so it never shows where the user's home is. */
  name: string;
  path?: string;
  /** Given in place of a path. */
  text?: string;
  /** It was found in the user's home, so a note about the user is not the project's to share. */
  isPrivate?: boolean;
}

/** Where an assistant keeps what it is told, and what it notes itself. */
export interface AssistantSources {
  /** Its main instructions, relative to a project. These are imported before any rules. */
  instructions: readonly string[];
  /** Its other files and folders of rules, relative to a project. */
  rules: readonly string[];
  /** The files that it loads in every project. */
  personalInstructions(): string[];
  /** The folders, outside the project, of the notes that it keeps on it. */
  autoMemory(project: string): string[];
}
type Assistants = readonly { sources: AssistantSources }[];

/** Those of tools that `setup` does not connect. */
const OTHER_PLACES = [
  ".github/copilot-instructions.md",
  ".github/instructions",
  ".clinerules",
  ".windsurfrules",
  "memory-bank",
  "memory.jsonl",
];
const MAX_FILES = 1000;

const projectPlaces = (assistants: Assistants): string[] => [
  ...assistants.flatMap(({ sources }) => sources.instructions),
  ...assistants.flatMap(({ sources }) => sources.rules),
  ...OTHER_PLACES,
];

const slashed = (path: string): string => path.split(sep).join("/");

/** What `import` reads when it is given no path. */
export function discoverSources({ root }: Store, assistants: Assistants): Source[] {
  if (root) return distinct([...projectSources(root, assistants), ...autoMemory(root, assistants)]);
  const personal = assistants.flatMap(({ sources }) => sources.personalInstructions());
  return distinct(personal.filter(existsSync).map((path) => ({ path, name: basename(path) })));
}

/** The files that `paths` name, or hold. */
export function namedSources({ root }: Store, paths: readonly string[], assistants: Assistants): Source[] {
  return distinct(
    paths.flatMap((given) => {
      const path = resolve(given);
      const stats = statSync(path);
      const isOurs = root !== undefined && isInside(root, path);
      if (isOurs && !isInside(root, realpathSync.native(path)))
        throw refusal("link", given, "This is a link that leaves the project.", "To import its target, name that.");
      if (!stats.isFile() && !stats.isDirectory())
        throw refusal(
          "bad-source",
          given,
          "This is neither a file nor a folder.",
          "To read a pipe, run `claude-mem import -`.",
        );
      const files = stats.isFile() ? [path] : folderFiles(path, assistants);
      if (files.length === 0)
        throw refusal("no-sources", given, "The folder holds nothing to import.", "Name a Markdown or JSON file.");
      return files.map((file) => ({ path: file, name: slashed(relative(isOurs ? root : dirname(path), file)) }));
    }),
  );
}

const refusal = (code: string, file: string, message: string, hint: string): MemoryError =>
  new MemoryError(code, message, { hint, file });

function folderFiles(folder: string, assistants: Assistants): string[] {
  const real = realpathSync.native(folder);
  const names = readdirSync(folder);
  if (names.includes(MEMORY_FILE) && ["update_rule.md", "archive", "local"].some((name) => names.includes(name)))
    return filesAt(join(folder, MEMORY_FILE), real);
  // Of a project, only what was written for assistants is wanted.
  if (names.includes(".git") || names.includes(MEMORY_FOLDER))
    return [`${MEMORY_FOLDER}/${MEMORY_FILE}`, ...projectPlaces(assistants)].flatMap((place) =>
      filesAt(join(folder, place), real),
    );
  return filesAt(folder, real);
}

const projectSources = (root: string, assistants: Assistants): Source[] =>
  projectPlaces(assistants)
    .flatMap((place) => filesAt(join(root, place), root))
    .map((path) => ({
      path,
      name: slashed(relative(root, path)),
    }));

/** The file at `path`, or the notes in that folder. A cloned repository may hold any link, so none leads out of `top`. */
function filesAt(path: string, top: string, found: string[] = [], seen = new Set<string>()): string[] {
  const real = existsSync(path) ? realpathSync.native(path) : undefined;
  if (!real || seen.has(real) || !isInside(top, real) || relative(top, real).split(sep).includes(".git")) return found;
  const isListed = seen.size > 0;
  seen.add(real);
  const stats = statSync(real);
  if (stats.isFile() && (!isListed || /\.(?:md|mdc|markdown|jsonl)$|^\.\w+rules$/i.test(basename(path))))
    found.push(path);
  if (found.length > MAX_FILES)
    throw refusal(
      "too-large",
      top,
      `There are more than ${MAX_FILES} files to import.`,
      "Name the ones that you want.",
    );
  for (const name of stats.isDirectory() ? readdirSync(path).sort() : []) {
    if (!/^\.(?!\w+rules$)|^node_modules$/.test(name)) filesAt(join(path, name), top, found, seen);
  }
  return found;
}

/** A repository's worktrees share the notes that are kept for its main checkout. */
function autoMemory(root: string, assistants: Assistants): Source[] {
  const folders = [root, mainCheckout(root)].flatMap((project) =>
    assistants.flatMap(({ sources }) => sources.autoMemory(project)),
  );
  return [...new Set(folders)].flatMap((folder) => {
    return (existsSync(folder) ? filesAt(folder, realpathSync.native(folder)) : []).map((path) => ({
      path,
      name: `auto-memory/${slashed(relative(folder, path))}`,
      isPrivate: true,
    }));
  });
}

function mainCheckout(root: string): string {
  const top = workTreeTop(root);
  if (!top || !statSync(join(top, ".git")).isFile()) return top ?? root;
  const main = /^gitdir: (.*)[\\/]\.git[\\/]worktrees[\\/]/.exec(readFileSync(join(top, ".git"), "utf8"))?.[1];
  return main ? resolve(top, main) : top;
}

/** AGENTS.md is often a link to CLAUDE.md. */
function distinct(sources: readonly Source[]): Source[] {
  const seen = new Set<string>();
  return sources.filter(({ path = "" }) => seen.size < seen.add(realpathSync.native(path)).size);
}
