import type { Store } from "../core/store.js";
import { readArchiveKey } from "./archive-listing.js";
import type { Indexer } from "./build-index.js";
import { type EntryIndex, openIndex } from "./entry-index.js";
import { readMemoryFiles } from "./memory-source.js";

/**
 * One `kind` of index of a memory and of its archive, as they are now. With `ask`, they may be good for its question
 * alone. What builds them is loaded only after a change.
 */
export async function openIndexes<Column extends string, Facts, Question>(
  store: Store,
  kind: string,
  loadIndexer: () => Promise<Indexer<Column, Facts, Question>>,
  ask?: () => Question | undefined,
): Promise<{ memory: EntryIndex<Column, Facts>; archive?: EntryIndex<Column, Facts> }> {
  const [files, key] = [readMemoryFiles(store), readArchiveKey(store)];
  const [memoryName, name] = [`memory-${kind}`, `archive-${kind}`];
  const archive = key
    ? await openIndex(store, name, key, async (earlier) =>
        (await import("./index-archive.js")).indexArchive(store, { name, key, earlier }, await loadIndexer(), ask?.()),
      )
    : undefined;
  const memory = await openIndex(store, memoryName, files.key, async () => {
    // The process that indexes the archive does the memory too.
    const question = archive?.isPartial ? ask?.() : undefined;
    return (await import("./build-index.js")).indexMemory(store, memoryName, files, await loadIndexer(), question);
  });
  return { memory, archive };
}
