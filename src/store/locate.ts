import { existsSync, lstatSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, relative, resolve, sep } from "node:path";
import { MemoryError } from "../core/errors.js";
import { joinPath } from "../core/join-path.js";
import { isInside, MEMORY_FILE, MEMORY_FOLDER, type Store } from "../core/store.js";
import { say } from "../messages/store.js";
import { userFolder } from "./user-folders.js";

/** Where a path leads, though its last parts may not exist yet. A link to nothing is an error. */
export function realPath(given: string): string {
  const path = resolve(given);
  const isThere = lstatSync(path, { throwIfNoEntry: false }) || dirname(path) === path;
  return isThere ? realpathSync.native(path) : joinPath(realPath(dirname(path)), basename(path));
}

export const linkRefusal = (file: string): MemoryError => new MemoryError("link", say.link(), { file });

/** A memory in any folder, which need not exist yet. */
export const storeAt = (folder: string): Store => ({
  folder: existsSync(folder) ? realpathSync.native(folder) : resolve(folder),
});

export const personalStore = (): Store => ({ ...storeAt(userFolder("DATA")), personal: true });

export function projectStore(given: string): Store {
  const root = realpathSync.native(given);
  const { folder } = storeAt(joinPath(root, MEMORY_FOLDER));
  if (!isInside(root, folder)) throw linkRefusal(MEMORY_FOLDER);
  return { folder, root };
}

/** `start` and the folders above it, up to the top of its git work tree. */
export function foldersUp(start: string): string[] {
  if (!statSync(start, { throwIfNoEntry: false })?.isDirectory())
    throw new MemoryError("no-folder", say.noFolder({ folder: start }));
  const folders = [realpathSync.native(start)];
  for (let folder = folders[0] as string; !existsSync(joinPath(folder, ".git")) && dirname(folder) !== folder; ) {
    folder = dirname(folder);
    folders.push(folder);
  }
  return folders;
}

export function workTreeTop(start: string): string | undefined {
  const top = foldersUp(start).at(-1) as string;
  return existsSync(joinPath(top, ".git")) ? top : undefined;
}

export function findProject(start: string): Store | undefined {
  const root = foldersUp(start).find((folder) => existsSync(joinPath(folder, MEMORY_FOLDER, MEMORY_FILE)));
  return root === undefined ? undefined : projectStore(root);
}

/** A project's `file`, from the top of its work tree, or from the outermost project around it if that is higher. */
export function nameAmongNested({ root }: Store, file: string): string {
  if (!root) return file;
  let base = workTreeTop(root) ?? root;
  for (let folder = dirname(base); dirname(folder) !== folder; folder = dirname(folder))
    if (existsSync(`${folder}/${MEMORY_FOLDER}/${MEMORY_FILE}`)) base = folder;
  return base === root ? file : joinPath(relative(base, root), file).replaceAll(sep, "/");
}

export function requireProject(start: string): Store {
  const store = findProject(start);
  if (store) return store;
  throw new MemoryError("no-project", say.noProject({ file: `${MEMORY_FOLDER}/${MEMORY_FILE}` }));
}
