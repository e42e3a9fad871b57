import { existsSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Store } from "../core/store.js";
import { readCache, writeCache } from "../store/cache.js";

// Starting git takes as long as a whole `inject`, so whether anything has changed is read from its files.

const stampOf = (path: string): string => {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats ? `${stats.size} ${stats.mtimeMs} ${stats.ino}` : "";
};
const textOf = (path: string): string =>
  statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, "utf8").trim() : "";

export interface GitState {
  /** Differs whenever HEAD is another commit. It is that commit's id, unless the branch is packed. */
  head: string;
  /** Differs whenever something was staged. */
  index: string;
}

/** Nothing for a shallow clone, whose history is cut short, or where git's files cannot be read. */
export function gitState(top: string): GitState | undefined {
  try {
    const own = resolve(top, textOf(join(top, ".git")).replace(/^gitdir: /, "") || ".git");
    const common = resolve(own, textOf(join(own, "commondir")));
    if (existsSync(join(common, "shallow"))) return undefined;
    const head = textOf(join(own, "HEAD"));
    const branch = head.startsWith("ref: ") ? textOf(join(common, head.slice("ref: ".length))) : head;
    const packed = [
      join(common, "packed-refs"),
      ...[own, common].map((folder) => join(folder, "reftable/tables.list")),
    ];
    return { head: branch || [head, ...packed.map(stampOf)].join(" "), index: stampOf(join(own, "index")) };
  } catch {
    return undefined;
  }
}

/** What was cached under `name`, if that was for the same `key`. */
export function readKeyed<T>(store: Store, name: string, key: string): T | undefined {
  const cached = JSON.parse(readCache(store, name)?.toString() ?? "null") as { key: string; value: T } | null;
  return cached?.key === key ? cached.value : undefined;
}

export const writeKeyed = (store: Store, name: string, key: string, value: unknown): void =>
  writeCache(store, name, Buffer.from(JSON.stringify({ key, value })));
