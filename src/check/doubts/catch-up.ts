// What a hook had no time for is finished by a process of its own, for the next call. At most one runs for a memory.
import { spawn } from "node:child_process";
import { existsSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { attempt } from "../../core/errors.js";
import { packagePath, type Store } from "../../core/store.js";
import { readCache, writeCache } from "../../store/cache.js";
import { cacheFolder } from "../../store/cache-folders.js";
import { CATCH_UP_VARIABLE, keyOfEntry, type Stated } from "./known-doubts.js";

/** The process gives up after this long, so an older lock is that of one that was killed. */
export const CATCH_UP_MS = 120_000;
const MAX_WANTED = 1000;

const lockOf = (store: Store): string => join(cacheFolder(store), "catching-up");

export const isCatchingUp = (store: Store): boolean =>
  Date.now() - (attempt(() => statSync(lockOf(store)).mtimeMs) ?? 0) < CATCH_UP_MS;

/** False once the cache has been removed, by `purge` or with a temporary folder: then nothing may be written there. */
export const isStillWanted = (store: Store): boolean => existsSync(lockOf(store));

export const readWanted = (store: Store): Stated[] => readCache<Stated[]>(store, "wanted", "").current ?? [];

export function startCatchingUp(store: Store, entries: readonly Stated[]): void {
  const stated = entries.map(({ text, paths, date, confirmed, baseline }) => ({
    text,
    paths,
    date,
    confirmed,
    baseline,
  }));
  const wanted = new Map([...readWanted(store), ...stated].map((entry) => [keyOfEntry(entry), entry]));
  writeCache(store, "wanted", "", [...wanted.values()].slice(-Math.max(MAX_WANTED, entries.length)));
  // Where no cache can be written, nothing is gained.
  if (isCatchingUp(store) || readWanted(store).length === 0) return;
  attempt(() => {
    if (isStillWanted(store)) rmSync(lockOf(store));
    writeFileSync(lockOf(store), "", { flag: "wx" });
    const args = [packagePath("bin/claude-mem.js"), "-C", store.root ?? store.folder, "check"];
    // Windows cannot remove the folder that a process works in, and Node would write its cache into a removed home.
    const options = {
      cwd: dirname(process.execPath),
      env: { ...process.env, [CATCH_UP_VARIABLE]: "1", NODE_DISABLE_COMPILE_CACHE: "1" },
    };
    spawn(process.execPath, args, { ...options, detached: true, stdio: "ignore", windowsHide: true })
      .on("error", () => finishCatchingUp(store))
      .unref();
  });
}

export function finishCatchingUp(store: Store): void {
  for (const path of [join(cacheFolder(store), "wanted"), lockOf(store)]) rmSync(path, { force: true });
}
