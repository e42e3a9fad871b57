// One index holds all of the archive. After a change, what it has of the other files is carried over.
import type { Store } from "../core/store.js";
import type { StoredEntry } from "../format/archive-file.js";
import { openArchive } from "./archive.js";
import { withoutHidden } from "./archive-documents.js";
import { holdIndex, type Indexer, numberFiles, printRows, type Rows, saveIndex } from "./build-index.js";
import { writeCache } from "./cache.js";
import { type EntryIndex, type IndexHead, namePages, viewIndex } from "./entry-index.js";
import { maskFile } from "./masks.js";
import { readAllPages } from "./paged-file.js";
import { readPurgedIds } from "./purge-markers.js";
import { scanArchive } from "./scan-archive.js";

/** What an index was made from: the purged ids, and for each file what tells its state, and how many entries count. */
type Sources = { purged: string; files: [state: string, size: number][] };

function readSaved(
  store: Store,
  name: string,
  head?: IndexHead,
): { index: EntryIndex; rows: Rows; sources: Sources } | undefined {
  const body = head && readAllPages(store, namePages(name), head)?.body;
  if (!head || !body) return undefined;
  const index = viewIndex(head, { body });
  const rows = { bytes: body.subarray(head.columns.rows?.[0]), starts: index.read("rowStarts") };
  const sources: Sources = JSON.parse(body.toString("utf8", head.columns.sources?.[0]));
  return sources.purged === readPurgedIds(store).join() ? { index, rows, sources } : undefined;
}

/** A file's entries, which follow each other in the old index or among the fresh ones. */
interface Run {
  isFresh: boolean;
  first: number;
  size: number;
}

function renumber(runs: readonly Run[], isFresh: boolean, count: number): Int32Array {
  const numbers = new Int32Array(count).fill(-1);
  let next = 0;
  for (const run of runs) {
    if (run.isFresh === isFresh) for (let at = 0; at < run.size; at++) numbers[run.first + at] = next + at;
    next += run.size;
  }
  return numbers;
}

function joinRows(runs: readonly Run[], old: Rows, fresh: Rows, count: number): Rows {
  const starts = new Int32Array(count + 1);
  let next = 0;
  const parts = runs.map(({ isFresh, first, size }) => {
    const from = isFresh ? fresh : old;
    const shift = (starts[next] as number) - (from.starts[first] as number);
    for (let at = 1; at <= size; at++) starts[++next] = (from.starts[first + at] as number) + shift;
    return from.bytes.subarray(from.starts[first], from.starts[first + size]);
  });
  return { bytes: Buffer.concat(parts), starts };
}

/**
 * Brings the index up to date. If there is none and the archive is large, a process that is about to end gives its
 * `question`, and gets an index that is good for that alone. Another process then makes the whole one.
 */
export async function indexArchive<Column extends string, Facts, Question>(
  store: Store,
  { name, key, earlier }: { name: string; key: string; earlier?: IndexHead },
  indexer: Indexer<Column, Facts, Question>,
  question?: Question,
): Promise<EntryIndex<Column, Facts>> {
  const saved = readSaved(store, name, earlier);
  const partial = question && !saved && (await scanArchive(store, key, indexer, question));
  if (partial) return partial;

  const firsts = new Map<string, number>();
  let oldSize = 0;
  for (const [state, size] of saved?.sources.files ?? []) {
    firsts.set(state, oldSize);
    oldSize += size;
  }
  const archive = await openArchive(store);
  const sources: Sources = { purged: readPurgedIds(store).join(), files: [] };
  const [runs, entries]: [Run[], StoredEntry[]] = [[], []];
  for (const { file, key: sum, size: held, hidden } of archive.survey()) {
    const state = `${file} ${sum} ${hidden}`;
    const first = firsts.get(state);
    const run = { isFresh: first === undefined, first: first ?? entries.length, size: held - hidden.length };
    if (run.isFresh) {
      const { source, entries: all } = archive.document(file);
      for (const entry of await maskFile({ source, entries: withoutHidden(all, hidden) })) entries.push(entry);
      run.size = entries.length - run.first;
    }
    runs.push(run);
    sources.files.push([state, run.size]);
  }
  const files = numberFiles(runs.map(({ size }) => size));
  const old = saved?.index as EntryIndex<Column, Facts>;
  // Only the times of some files differ.
  if (saved && entries.length === 0 && files.length === oldSize) {
    writeCache(store, name, key, earlier);
    return old;
  }

  let [built, rows] = [await indexer.build(entries), printRows(entries.map(indexer.toRow))];
  if (saved) {
    built = indexer.join(
      { index: old, numbers: renumber(runs, false, oldSize) },
      {
        index: holdIndex(built, new Int32Array(entries.length), String),
        numbers: renumber(runs, true, entries.length),
      },
      files.length,
    );
    rows = joinRows(runs, saved.rows, rows, files.length);
  }
  return saveIndex(store, name, key, { ...built, columns: { ...built.columns, files } }, rows, JSON.stringify(sources));
}
