import { located, MemoryError } from "../errors.js";
import type { MemoryDocument } from "../markdown/document.js";
import { refuseProblems } from "../markdown/problem.js";
import { MAX_MEMORY_BYTES } from "../memory/limits.js";
import { readCache, writeCache } from "./cache.js";
import { readStoreFile } from "./files.js";
import { labelOf, MEMORY_FILE, type Store } from "./store.js";

const CACHE = "memory";

export function readMemorySource(store: Store): string {
  const source = readStoreFile(store, MEMORY_FILE, MAX_MEMORY_BYTES);
  if (source !== undefined) return source;
  throw new MemoryError("no-project", "The memory file is missing.", {
    hint: "Restore it from git, or run `claude-mem init`.",
    file: labelOf(store),
  });
}

/** memory.md as it is now, valid or not. The parser is loaded only if the file differs from the cached one. */
export async function readDocument(store: Store): Promise<MemoryDocument> {
  const source = readMemorySource(store);
  const cached = JSON.parse(readCache(store, CACHE)?.toString() ?? "null") as MemoryDocument | null;
  if (cached?.source === source) return cached;
  const { parseMemory } = await import("../markdown/document.js");
  const document = located({ file: labelOf(store) }, () => parseMemory(source, cached ?? undefined));
  cacheDocument(store, document);
  return document;
}

/** @throws {MemoryError} the first thing that is wrong with memory.md. */
export async function readMemory(store: Store): Promise<MemoryDocument> {
  const document = await readDocument(store);
  refuseProblems(document.problems, labelOf(store));
  return document;
}

export const cacheDocument = (store: Store, document: MemoryDocument): void =>
  writeCache(store, CACHE, Buffer.from(JSON.stringify(document)));
