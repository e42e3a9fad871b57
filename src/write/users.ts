// The memories that the library keeps: one for a folder, and one for each of its users.

import { hash } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { MemoryError } from "../core/errors.js";
import { labelOf, MEMORY_FOLDER, type Store } from "../core/store.js";
import type { Message } from "../messages/catalogue.js";
import type { Language } from "../messages/language.js";
import { say } from "../messages/library.js";
import { clearCache } from "../store/cache-folders.js";
import { pathIn } from "../store/files.js";
import { linkRefusal, projectStore, storeAt } from "../store/locate.js";
import { makeFolder, writeFile } from "../store/owner.js";
import { claimableStore, init } from "./init.js";

const USERS = "users";

export const badArgument = (cause: Message): MemoryError =>
  new MemoryError("bad-argument", say.badArgument({ cause, example: 'openMemory("./data", { userId: "42" })' }));

function resolveRoot(folder: string): string {
  if (typeof folder !== "string" || folder === "") throw badArgument(say.badFolder());
  const path = resolve(folder);
  return basename(path) === MEMORY_FOLDER ? dirname(path) : path;
}

/** A readable start, and a hash that tells apart what disks fold together: letter case, accents, long names. */
function userStore(project: Store, userId: string): Store {
  if (typeof userId !== "string") throw badArgument(say.badUserId());
  const readable = userId
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .slice(0, 24)
    .replace(/^-|-$/g, "");
  // UTF-8 would turn every lone surrogate into the same character.
  const name = `${USERS}/${readable || "user"}-${hash("sha256", Buffer.from(userId, "utf16le")).slice(0, 32)}`;
  const folder = join(project.folder, name);
  if (pathIn(project, name) !== folder) throw linkRefusal(labelOf(project, name));
  // Without a root it is no project's memory, so the machine owner's personal one never joins it.
  return storeAt(folder);
}

/** The memory of a folder, or of one of its users, created if it is missing. */
export function ensureStore(folder: string, userId?: string, language?: Language): Store {
  const root = resolveRoot(folder);
  makeFolder(root);
  const project = claimableStore(root);
  const store = userId === undefined ? project : userStore(project, userId);
  const ignore = pathIn(project, `${USERS}/.gitignore`);
  if (userId !== undefined && !existsSync(ignore)) {
    // Users' words are not for the repository, nor for other accounts on the machine.
    makeFolder(project.folder);
    makeFolder(dirname(ignore), 0o700);
    writeFile(ignore, "*\n");
  }
  init(store, { language });
  return store;
}

export function removeUserStore(folder: string, userId: string): void {
  const root = resolveRoot(folder);
  if (!existsSync(root)) return;
  const store = userStore(projectStore(root), userId);
  rmSync(store.folder, { recursive: true, force: true, maxRetries: 3 });
  clearCache(store);
}
