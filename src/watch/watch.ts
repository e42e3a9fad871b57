import { mkdirSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { check, type FileFinding } from "../check/check.js";
import { MemoryError, toMemoryError } from "../core/errors.js";
import { CONFIG_FILE, isInside, MEMORY_FILE, RULE_FILE, type Store } from "../core/store.js";
import { ARCHIVE_FOLDER } from "../format/archive-index.js";
import { realPath } from "../store/locate.js";
import { personalStoreFor } from "../store/rules.js";
import { type Drop, DropFolder } from "./drop-folder.js";
import { observe } from "./observe.js";
import { checkOutFile, fillOutFile, type OutOptions } from "./out-file.js";

/** A save is several events, and chokidar drops those that follow another within 50 ms. */
const SAVE_MS = 100;
/** A dropped file is taken once it has been the same for this long. */
const DROP_MS = 500;

export interface WatchOptions extends OutOptions {
  out?: string;
  drop?: string;
}

export type WatchEvent =
  | { event: "checked"; findings: FileFinding[] }
  | { event: "written"; file: string }
  | ({ event: "dropped" } & Drop)
  | { event: "failed"; error: MemoryError };

/** Checks the memory now and after each save, and serves `out` and `drop`, for as long as the process lives. */
export async function watch(store: Store, options: WatchOptions, report: (event: WatchEvent) => void): Promise<void> {
  const [out, drop] = [options.out, options.drop].map((path) => (path ? realPath(path) : undefined));
  checkPaths(store, out, drop);
  const fail = (error: unknown): void => report({ event: "failed", error: toMemoryError(error) });
  let queue = Promise.resolve();
  /** A trigger that runs `job` once, a while after it is pulled however often, and never beside another job. */
  const soon = (delay: number, job: () => Promise<void>): (() => void) => {
    let isPulled = false;
    return () => {
      if (isPulled) return;
      isPulled = true;
      setTimeout(() => {
        isPulled = false;
        queue = queue.then(job).catch(fail);
      }, delay);
    };
  };

  const folder = drop ? new DropFolder(store, drop) : undefined;
  const sweep = soon(DROP_MS, async () => {
    if (await folder?.sweep((dropped) => report({ event: "dropped", ...dropped }))) sweep();
  });
  let wasValid = true;
  const refresh = async (): Promise<void> => {
    // While the memory has an error, the last good block stays.
    if (out && wasValid && (await fillOutFile(store, out, options))) report({ event: "written", file: out });
  };
  const recheck = soon(SAVE_MS, async () => {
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

  const personal = options.personal ? personalStoreFor(store) : undefined;
  for (const { folder } of personal ? [store, personal] : [store])
    await observe(folder, (path) => isSource(folder, path), recheck, fail);
  if (out) {
    mkdirSync(dirname(out), { recursive: true });
    await observe(dirname(out), (path) => path === out, soon(SAVE_MS, refresh), fail);
  }
  if (drop) {
    mkdirSync(drop, { recursive: true });
    await observe(drop, (path) => dirname(path) === drop, sweep, fail);
  }
  recheck();
  sweep();
}

const isSource = (folder: string, path: string): boolean =>
  [MEMORY_FILE, RULE_FILE, CONFIG_FILE].includes(relative(folder, path)) ||
  isInside(join(folder, ARCHIVE_FOLDER), path);

function checkPaths(store: Store, out?: string, drop?: string): void {
  if (out && (isSource(store.folder, out) || dirname(out) === drop)) {
    throw new MemoryError("out-file", "--out cannot be one of the memory's own files, or lie in the --drop folder.", {
      hint: "Name another file, such as .claude-mem/local/context.md.",
    });
  }
  if (out) checkOutFile(out);
  if (drop && (isInside(drop, store.folder) || isSource(store.folder, drop))) {
    throw new MemoryError("drop-folder", "--drop moves files away, so it cannot be a folder that holds the memory.", {
      hint: "Name a folder that is only for replies, such as .claude-mem/local/drop.",
    });
  }
}
