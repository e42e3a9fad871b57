// What a hook or a search had no time for is finished by a process of its own, for the next call. At most one runs for
// each job of a memory, and it only fills caches, so it may be killed at any moment.

import { readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "../core/errors.js";
import { CATCH_UP_VARIABLE, type Store } from "../core/store.js";
import { runInBackground } from "./background.js";
import { isFrozen, writeOnlyWhile } from "./cache.js";
import { cacheFolder, ensureCacheFolder } from "./cache-folders.js";
import { writeFile } from "./owner.js";

export type Job = "doubts" | "indexes";

/** No job takes this long, so an older lock is that of a process that was killed. */
export const CATCH_UP_MS = 120_000;

const lockOf = (store: Store, job: Job): string => join(cacheFolder(store), `${job}-catching-up`);
const measureLockAge = (store: Store, job: Job): number =>
  Date.now() - (attempt(() => statSync(lockOf(store, job)).mtimeMs) ?? Number.NaN);

export const isCatchingUp = (store: Store, job: Job): boolean => measureLockAge(store, job) < CATCH_UP_MS;
/** The last process did not finish, as in a sandbox that ends whatever a command leaves running. */
export const hasFailed = (store: Store, job: Job): boolean => measureLockAge(store, job) >= CATCH_UP_MS;

/** Does nothing unless the cache's folder is there and can be written. */
export function startCatchingUp(store: Store, job: Job): void {
  if (isFrozen() || isCatchingUp(store, job)) return;
  const lock = lockOf(store, job);
  attempt(() => {
    if (hasFailed(store, job)) rmSync(lock);
    writeFile(lock, String(Math.random()), "wx");
    runInBackground(store, ["check"], {
      env: { [CATCH_UP_VARIABLE]: job },
      onError: () => rmSync(lock, { force: true }),
    });
  });
}

/** The locks of the jobs that wait for this process to end. */
const waiting = new Set<string>();

/** The job would otherwise take a core from the answer. */
export function catchUpOnExit(store: Store, job: Job): void {
  if (isFrozen() || waiting.has(lockOf(store, job))) return;
  waiting.add(lockOf(store, job));
  attempt(() => ensureCacheFolder(store));
  process.once("exit", () => startCatchingUp(store, job));
}

/** Does a job in that process. It is no longer wanted once `purge`, or anyone, has removed the cache with the lock. */
export async function runJob(store: Store, job: Job, work: (isWanted: () => boolean) => Promise<void>): Promise<void> {
  const readLock = (): string | undefined => attempt(() => readFileSync(lockOf(store, job), "utf8"));
  const own = readLock();
  const isWanted = (): boolean => own !== undefined && readLock() === own;
  writeOnlyWhile(isWanted);
  try {
    if (isWanted()) await work(isWanted);
  } finally {
    if (isWanted()) rmSync(lockOf(store, job), { force: true });
  }
}
