import { dirname } from "node:path";
import { check, type FileFinding } from "../check/check.js";
import { fillOutFile, isMemoryFile, resolvePaths, type WatchOptions } from "../context/out-file.js";
import { type MemoryError, toMemoryError } from "../core/errors.js";
import type { Store } from "../core/store.js";
import { type Drop, DropFolder } from "../inbox/drop-folder.js";
import { makeFolder } from "../write/open.js";
import { observe, throttle } from "./observe.js";

/** A save is several events, and chokidar drops those that follow another within 50 ms. */
const SAVE_MS = 100;
/** A dropped file is taken once it has been the same for this long. */
const DROP_MS = 500;

export type WatchEvent =
  | { event: "checked"; findings: FileFinding[] }
  | { event: "written"; file: string }
  | ({ event: "dropped" } & Drop)
  | { event: "failed"; error: MemoryError };

/** Checks the memory now and after each save, and serves `out` and `drop`, for as long as the process lives. */
export async function watch(store: Store, options: WatchOptions, report: (event: WatchEvent) => void): Promise<void> {
  const { out, drop, stores } = resolvePaths(store, options);
  const fail = (error: unknown): void => report({ event: "failed", error: toMemoryError(error) });
  let queue = Promise.resolve();
  /** Jobs run one at a time. */
  const schedule = (delay: number, job: () => Promise<void>): (() => void) =>
    throttle(delay, () => {
      queue = queue.then(job).catch(fail);
    });

  const folder = drop ? new DropFolder(store, drop) : undefined;
  const sweep = schedule(DROP_MS, async () => {
    if (await folder?.sweep((dropped) => report({ event: "dropped", ...dropped }))) sweep();
  });
  let wasValid = true;
  const refresh = async (): Promise<void> => {
    // While the memory has an error, the last good block stays.
    if (out && wasValid && (await fillOutFile(store, out, options))) report({ event: "written", file: out });
  };
  const recheck = schedule(SAVE_MS, async () => {
    const findings = await check(store);
    const isValid = !findings.some(({ severity }) => severity === "error");
    if (isValid && !wasValid) {
      folder?.retryRefused();
      sweep();
    }
    wasValid = isValid;
    await refresh().catch(fail);
    report({ event: "checked", findings });
  });

  for (const { folder } of stores) await observe(folder, (path) => isMemoryFile(folder, path), recheck, fail);
  if (out) {
    makeFolder(dirname(out));
    await observe(dirname(out), (path) => path === out, schedule(SAVE_MS, refresh), fail);
  }
  if (drop) {
    makeFolder(drop);
    await observe(drop, (path) => dirname(path) === drop, sweep, fail);
  }
  recheck();
  sweep();
}
