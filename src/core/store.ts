import { isAbsolute, join, relative, sep } from "node:path";

export const MEMORY_FOLDER = ".claude-mem";
export const MEMORY_FILE = "memory.md";
export const ARCHIVE_FOLDER = "archive";
export const CHANGES_FOLDER = "changes";
export const CONFIG_FILE = "config.json";
export const LOCAL_FOLDER = "local";
export const RULE_FILE = "update_rule.md";

/** Where one memory lives. */
export interface Store {
  /** Holds memory.md. Links are resolved. */
  folder: string;
  /** The project's folder. A memory that belongs to no project has none. */
  root?: string;
  /** It is the user's personal memory. */
  personal?: boolean;
  /** The folder that it stands in for, during a dry run. */
  label?: string;
  /** A command that ends soon opened it, and may leave the indexing of a large archive to another process. */
  isOfCommand?: boolean;
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** How a file of the memory is named to the user. */
export const labelOf = (store: Store, name: string = MEMORY_FILE): string =>
  store.root ? `${MEMORY_FOLDER}/${name}` : join(store.label ?? store.folder, name);

/** A path in the installed package. Every chunk of the bundle is two folders down. */
export const packagePath = (...parts: string[]): string => join(import.meta.filename, "../../..", ...parts);

/** Names the job of a `check` that we start ourselves, which only fills caches. */
export const CATCH_UP_VARIABLE = "CMEM_CATCH_UP";
