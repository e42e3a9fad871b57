// The paths that `watch` is given, and the file that it keeps filled.
import { dirname, join, relative } from "node:path";
import { MemoryError } from "../core/errors.js";
import {
  ARCHIVE_FOLDER,
  CHANGES_FOLDER,
  CONFIG_FILE,
  isInside,
  MEMORY_FILE,
  RULE_FILE,
  type Store,
} from "../core/store.js";
import { say } from "../messages/watch.js";
import { findSecrets } from "../secrets/secrets.js";
import { writeAtomically } from "../store/atomic.js";
import { readText } from "../store/files.js";
import { realPath } from "../store/locate.js";
import { personalStoreFor } from "../store/personal.js";
import { joinRule, noteInjected, openContext } from "./inject.js";

export interface WatchOptions {
  out?: string;
  drop?: string;
  short?: boolean;
  budget?: number;
  rules?: boolean;
  /** Off unless asked for, since a file gets committed more easily than a paste. */
  personal?: boolean;
}

export const isMemoryFile = (folder: string, path: string): boolean =>
  [MEMORY_FILE, RULE_FILE, CONFIG_FILE].includes(relative(folder, path)) ||
  [ARCHIVE_FOLDER, CHANGES_FOLDER].some((name) => isInside(join(folder, name), path));

/** Where the paths lead, and the memories to watch. @throws {MemoryError} if using a path would destroy something. */
export function resolvePaths(store: Store, options: WatchOptions): { out?: string; drop?: string; stores: Store[] } {
  const [out, drop] = [options.out, options.drop].map((path) => (path ? realPath(path) : undefined));
  if (out && (isMemoryFile(store.folder, out) || dirname(out) === drop))
    throw new MemoryError("out-file", say.badOut());
  if (out) checkOutFile(out);
  if (drop && (isInside(drop, store.folder) || isMemoryFile(store.folder, drop)))
    throw new MemoryError("drop-folder", say.badDrop());
  const personal = options.personal && personalStoreFor(store);
  return { out, drop, stores: personal ? [store, personal] : [store] };
}

/** @throws {MemoryError} if filling the file would destroy anything but an earlier block. */
function checkOutFile(path: string): void {
  const text = readText(path)?.trim();
  if (!text || /^<memory>\r?\n[\s\S]*\n<\/(?:memory|update_rule)>$/.test(text)) return;
  throw new MemoryError("out-file", say.notABlock(), { file: path });
}

/** Fills the file with the current block, and says whether that changed it. */
export async function fillOutFile(store: Store, path: string, options: WatchOptions): Promise<boolean> {
  const context = await openContext(store, {
    budget: options.budget,
    personal: options.personal === true,
    isPasted: true,
  });
  const block = options.short ? context.short() : context.full();
  const rule = options.short || options.rules === false ? "" : await context.rule();
  const text = joinRule(block, rule);
  if (readText(path) === text) return false;
  // It may have been saved since the last check; the next one reports it.
  if (context.hasSecret || (await findSecrets(rule)).length > 0) return false;
  checkOutFile(path);
  writeAtomically(path, text);
  noteInjected(store, block);
  return true;
}
