// With no index yet, a process that is about to end answers from the files of a large archive, and another indexes it.
// Ids and masks would be most of the work, so each is left until it is needed.
import type { Store } from "../core/store.js";
import type { StoredEntry } from "../format/archive-file.js";
import { skimArchive } from "./archive-documents.js";
import { holdIndex, type Indexer, numberFiles } from "./build-index.js";
import { checkAfterLook, type EntryIndex } from "./entry-index.js";
import { readLargeArchive } from "./large-archive.js";
import { type CountingEntries, identify, keepCounting } from "./late-ids.js";
import { maskFile } from "./masks.js";

type ScannedFile = CountingEntries & { isMasked?: boolean };

/** A hook may ask several questions. */
let scanned: { key: string; files: ScannedFile[] } | undefined;

async function scanFiles(store: Store, key: string): Promise<ScannedFile[] | undefined> {
  if (scanned?.key === key) return scanned.files;
  const documents = (await readLargeArchive(store))?.map(({ file, source }) => skimArchive(store, file, source));
  scanned = documents && { key, files: keepCounting(store, documents) };
  return scanned?.files;
}

/** Says whether the file held a secret until now. */
async function mask(file: ScannedFile): Promise<boolean> {
  if (file.isMasked) return false;
  file.isMasked = true;
  const masked = await maskFile(file);
  if (masked === file.entries) return false;
  // An id comes from the text as it is stored.
  file.entries = file.entries.map((entry, at) => ({ ...(masked[at] as StoredEntry), id: identify(entry).id }));
  return true;
}

/** Whether the files `shown` are free of secrets. If not, all `files` are masked for the next look. */
async function confirmShown(files: readonly ScannedFile[], shown: readonly ScannedFile[]): Promise<boolean> {
  for (const file of shown) {
    if (!(await mask(file))) continue;
    for (const other of files) await mask(other);
    return false;
  }
  return true;
}

/** An index that is good for `question` alone, and only within `withIndexes`. */
export async function scanArchive<Column extends string, Facts, Question>(
  store: Store,
  key: string,
  indexer: Indexer<Column, Facts, Question>,
  question: Question,
): Promise<EntryIndex<Column, Facts> | undefined> {
  const files = await scanFiles(store, key);
  if (!files) return undefined;
  const entries = ([] as StoredEntry[]).concat(...files.map((file) => file.entries));
  const numbers = numberFiles(files.map((file) => file.entries.length));
  const read: { id: string; file: ScannedFile }[] = [];
  checkAfterLook((ids) =>
    confirmShown(
      files,
      read.flatMap(({ id, file }) => (ids.has(id) ? file : [])),
    ),
  );
  return holdIndex(await indexer.build(entries, question), numbers, (number) => {
    const entry = identify(entries[number] as StoredEntry);
    read.push({ id: entry.id, file: files[numbers[number] as number] as ScannedFile });
    return indexer.toRow(entry);
  });
}
