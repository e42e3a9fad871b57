import { accessSync, constants, existsSync, linkSync, readFileSync, rmdirSync, unlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { attempt } from "../core/errors.js";
import { MAX_ARCHIVE_FILE_BYTES } from "../core/limits.js";
import { MEMORY_FILE, type Store } from "../core/store.js";
import { stage } from "./atomic.js";
import { isChangeFile, isFoldRecord } from "./change-listing.js";
import { releaseChanges } from "./change-survey.js";
import { pathIn, readStoreFile } from "./files.js";
import { type Lock, Overtaken } from "./lock.js";
import { makeFolder } from "./owner.js";
import { rename } from "./rename.js";

/** A file's text around a write. Null: there is no such file. */
export interface FileChange {
  name: string;
  before: string | null;
  /** While memory.md is replaced, an archive file holds both what enters it and what leaves it. */
  during: string | null;
  after: string | null;
}

export { Overtaken };

export const currentText = (store: Store, name: string): string | null =>
  readStoreFile(store, name, MAX_ARCHIVE_FILE_BYTES) ?? null;

export const reversed = (files: readonly FileChange[]): FileChange[] =>
  files.map((file) => ({ ...file, before: file.after, after: file.before }));

/** The file whose replacement makes a write count: memory.md, or else the fold's record or the change file. */
export function findPivot(files: readonly FileChange[]): FileChange | undefined {
  const memory = files.find(({ name }) => name === MEMORY_FILE);
  if (memory && memory.before !== memory.after) return memory;
  return files.find(({ name }) => isFoldRecord(name)) ?? files.find(({ name }) => isChangeFile(name)) ?? memory;
}

interface Step {
  name: string;
  from: string | null;
  to: string | null;
}

/**
 * Replaces files so that a crash at any point leaves an entry in both places, never in neither: the archive gains,
 * then memory.md changes, then the archive loses. A failure takes back the steps before it.
 */
export function commit(store: Store, lock: Lock, files: readonly FileChange[]): void {
  releaseChanges(store);
  const pivot = findPivot(files);
  const archives = files.filter((file) => file !== pivot && file.name !== MEMORY_FILE);
  const memory = pivot ? [pivot] : [];
  const steps: Step[] = [
    ...archives.map(({ name, before, during }) => ({ name, from: before, to: during })),
    ...memory.map(({ name, before, after }) => ({ name, from: before, to: after })),
    ...archives.map(({ name, during, after }) => ({ name, from: during, to: after })),
  ].filter(({ from, to }) => from !== to);

  const done: Step[] = [];
  try {
    const finishes = steps.map((step, index) => prepare(store, step, join(lock.scratch, `${process.pid}-${index}`)));
    for (const [index, step] of steps.entries()) {
      replaceUnlessSaved(store, lock, step, finishes[index] as () => void);
      done.push(step);
    }
  } catch (error) {
    try {
      takeBack(store, lock, done);
    } catch {
      throw Object.assign(error as Error, { isHalfway: true });
    }
    throw error;
  } finally {
    // Only an empty one can be removed.
    for (const { name, from, to } of steps)
      if (from === null || to === null) attempt(() => rmdirSync(dirname(pathIn(store, name))));
  }
}

/** Whether a commit failed and could not be taken back either. Its record must then stay, as after a crash. */
export const isHalfway = (error: unknown): boolean => error instanceof Error && "isHalfway" in error;

function takeBack(store: Store, lock: Lock, done: readonly Step[]): void {
  for (const { name, from, to } of done.toReversed()) {
    // Taking back the archive's gains is safe only once memory.md has its entries again.
    if (currentText(store, name) !== to) break;
    prepare(store, { name, from: to, to: from }, join(lock.scratch, `${process.pid}-back`))();
  }
}

/** Editors take no lock. So look just before replacing their file, and afterwards at the old one, through a second link. */
function replaceUnlessSaved(store: Store, lock: Lock, { name, from }: Step, finish: () => void): void {
  const [path, old] = [pathIn(store, name), join(lock.scratch, `${process.pid}-old`)];
  const isLinked = from !== null && attempt(() => [linkSync(path, old)]) !== undefined;
  try {
    if (!lock.isHeld() || currentText(store, name) !== from) throw new Overtaken();
    finish();
    if (!isLinked || readFileSync(old, "utf8") === from) return;
    rename(old, path);
    throw new Overtaken();
  } finally {
    if (isLinked) attempt(() => unlinkSync(old));
  }
}

function prepare(store: Store, { name, to }: Step, staging: string): () => void {
  const path = pathIn(store, name);
  // A rename would replace a file that its owner made read-only.
  if (existsSync(path)) accessSync(path, constants.W_OK);
  if (existsSync(dirname(path))) accessSync(dirname(path), constants.W_OK);
  if (to === null) return () => unlinkSync(path);
  // A folder takes space too, so it is made before any file changes.
  makeFolder(dirname(path));
  return stage(path, to, staging);
}
