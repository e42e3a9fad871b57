import type { PlacedEntry, Reason } from "../core/entry.js";
import { located } from "../core/errors.js";
import { labelOf, type Store } from "../core/store.js";
import type { MemoryDocument } from "../format/document.js";
import { refuseInvalid } from "../format/finding.js";
import { say as sayOfFormat } from "../messages/format.js";
import { cached, readCache, writeCache } from "./cache.js";
import { readChangesVersion } from "./change-version.js";
import { makeMasker } from "./masks.js";
import { type MemoryFiles, readMemoryFiles } from "./memory-source.js";
import { readPurgedIds } from "./purge-markers.js";
import { type ComparedDocument, type ScannedDocument, scanDocument } from "./scan-document.js";
import type { ApplyChanges } from "./view.js";

export type { ComparedDocument, ScannedDocument };

const CACHE = "memory";

/** The memory as readers see it, valid or not. The parser is loaded only if its files differ from the cached ones. */
export const readDocument = async (
  store: Store,
  files = readMemoryFiles(store),
  rereads = 3,
): Promise<ScannedDocument> =>
  cached<ScannedDocument>(store, CACHE, files.key, async (earlier) => {
    const document = unpaired?.key === files.key ? unpaired.document : await readUnpaired(store, files, earlier);
    // Readers take no lock, so a fold may have moved entries to memory.md since that was read.
    if (files.changes && rereads > 0 && readChangesVersion(store) !== files.changes) throw new Outdated();
    const { updatePairs } = await import("../core/contradictions/contradictions.js");
    return { ...document, ...updatePairs(document.entries, earlier), changes: files.changes || undefined };
  }).catch((error: unknown) => {
    if (error instanceof Outdated) return readDocument(store, undefined, rereads - 1);
    throw error;
  });

/** What was last cached, however the files have changed since. It only ever spares work in parsing and comparing. */
export const readEarlierDocument = (store: Store): ComparedDocument | undefined =>
  readCache<ComparedDocument>(store, CACHE, "").earlier;

async function readUnpaired(store: Store, files: MemoryFiles, earlier?: ScannedDocument): Promise<ScannedDocument> {
  const { buildView } = await import("./view.js");
  const { applyChanges, unindexed } = files.changes ? await openChanges(store) : NO_CHANGES;
  const document = located({ file: labelOf(store) }, () => buildView(files, earlier, applyChanges));
  return scanDocument({ ...document, unindexed, pairs: [] }, earlier);
}

/** Kept for a reader in this process that needs the pairs after all. */
let unpaired: { key: string; document: ScannedDocument } | undefined;

/** With no cache, comparing the entries takes longer than reading them, and an index has no need of it. */
export async function readMaskedEntries(store: Store, files: MemoryFiles): Promise<PlacedEntry[]> {
  const { current, earlier } = readCache<ScannedDocument>(store, CACHE, files.key);
  const skipsPairs = !earlier && !files.changes;
  const document = current ?? (await (skipsPairs ? readUnpaired : readDocument)(store, files));
  if (skipsPairs) unpaired = { key: files.key, document };
  refuseInvalidMemory(store, document);
  return maskedDocument(document).entries;
}

class Outdated extends Error {}

const NO_CHANGES = { applyChanges: undefined, unindexed: undefined };

async function openChanges(store: Store): Promise<{ applyChanges?: ApplyChanges; unindexed?: Reason[] }> {
  const { listReasons, makeApplier, readChanges } = await import("./change-files.js");
  const documents = readChanges(store);
  // A broken archive file stops only those who read the archive.
  const archive = await (await import("./archive.js")).openArchive(store).catch(() => undefined);
  const applyChanges = makeApplier(documents, (id) => archive?.findFiled(id) ?? []);
  return { applyChanges, unindexed: archive && listReasons(documents, archive.superseded, readPurgedIds(store)) };
}

/** @throws {MemoryError} the first thing that is wrong with memory.md. */
export async function readMemory(store: Store, files?: MemoryFiles): Promise<ScannedDocument> {
  const document = await readDocument(store, files);
  refuseInvalidMemory(store, document);
  return document;
}

export function refuseInvalidMemory(store: Store, { findings }: MemoryDocument): void {
  const [first] = findings;
  if (first && store.personal && first.code.endsWith("-section")) {
    const explanation = sayOfFormat.repairable({ cause: first.explanation.cause, flags: "--fix --global" });
    refuseInvalid([{ ...first, explanation }], labelOf(store));
  }
  refuseInvalid(findings, labelOf(store));
}

/** Saves the next reader from parsing a document that has just been written. */
export async function cacheDocument(store: Store, document: ComparedDocument, earlier: ScannedDocument): Promise<void> {
  const { source, changes, key } = readMemoryFiles(store);
  if (source === document.source && !changes) writeCache(store, CACHE, key, await scanDocument(document, earlier));
}

export function maskedDocument(document: ScannedDocument): MemoryDocument {
  if (document.masked.length === 0) return document;
  const mask = makeMasker(document);
  const { entries, areas, preamble } = document;
  return { ...document, entries: entries.map(mask), areas: areas.map(mask), preamble: mask({ text: preamble }).text };
}
