// A write that first keeps entries from an assistant says so. Finding that out takes about as long as a start hook, so
// each answer is cached with the sizes of the memory for which it holds.
import { type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { MAX_MEMORY_BYTES } from "../core/limits.js";
import { MEMORY_FILE, RULE_FILE, type Store } from "../core/store.js";
import type { Message } from "../messages/catalogue.js";
import { readCache, writeCache } from "../store/cache.js";
import { personalStore } from "../store/locate.js";
import type { ComparedDocument } from "../store/memory-file.js";
import type { MeasuredStore } from "../write/advice.js";

const CACHE = "room";
/** Up to this size, the stock rule and the unconfirmed facts fit beside the memory. */
const SAFE_BYTES = 5000;
/** For the unconfirmed facts, which come and go without a write. */
const MARGIN_BYTES = 1000;
/** What a block adds to an entry's line in the file, at most. */
const ID_BYTES = 10;
/** For the marks on two entries that may contradict each other. */
const MARK_BYTES = 160;

interface Room {
  from: number;
  to: number;
  files: string[];
  stamp: string;
}

const stat = (path: string): Stats | undefined => statSync(path, { throwIfNoEntry: false });
const stampFiles = (paths: readonly string[]): string => paths.map((path) => stat(path)?.ctimeMs).join();

async function describeCut(
  store: Store,
  root: string,
  before: ComparedDocument,
  after: ComparedDocument,
): Promise<Message[]> {
  const others = [join(personalStore().folder, MEMORY_FILE), join(store.folder, RULE_FILE)];
  const otherBytes = others.reduce((sum, path) => sum + (stat(path)?.size ?? 0), 0);
  const measure = ({ source, entries, pairs }: ComparedDocument): number =>
    Buffer.byteLength(source) + entries.length * ID_BYTES + pairs.length * MARK_BYTES + otherBytes;
  const size = measure(after);
  if (size <= SAFE_BYTES) return [];
  const least = Math.min(size, measure(before));
  const { current } = readCache<Room>(store, CACHE, "");
  if (current && current.from <= least && size <= current.to && current.stamp === stampFiles(current.files)) return [];
  const { notices, room, isWhole, files } = await (await import("./received.js")).checkCuts(store, root, before, after);
  const to = Math.min(size + room - MARGIN_BYTES, 2 * MAX_MEMORY_BYTES);
  const from = isWhole ? 0 : notices.length > 0 ? size : least;
  writeCache(store, CACHE, "", { from, to, files, stamp: stampFiles(files) } satisfies Room);
  return notices;
}

/** `store`, such that a write to it says when it first causes a cut. */
export function withCutNotice(store: Store): MeasuredStore {
  const { root } = store;
  if (!root) return store;
  // A broken setting or an unreadable file must not fail a write; `status` and `doctor` name it.
  return { ...store, describeCut: (before, after) => describeCut(store, root, before, after).catch(() => []) };
}
