import type { Store } from "../../core/store.js";
import { readArchiveVersion } from "../../store/archive-listing.js";
import { AS_BYTES, checksum, readCache, readCachePart, writeCache } from "../../store/cache.js";
import { readMemoryFiles } from "../../store/memory-file.js";
import { AS_PACK } from "../../store/packs.js";
import { readPurgedIds } from "../../store/purge-markers.js";
import { type Columns, type GlobPattern, type PackedTable, readColumns, type TableEntry } from "./table.js";

export interface Table extends Columns<Int32Array> {
  place: "memory" | "archive" | "personal";
  globs: GlobPattern[];
  /** With any secret masked. Nothing if the memory has changed since the table was opened. */
  readEntry(number: number): Promise<TableEntry | undefined>;
}

type Build = () => Promise<{ table: PackedTable; rows: Buffer }>;

/** The entries are cached apart from their cues, so that only those which match are read. */
async function openTable(store: Store, part: "memory" | "archive", key: string, build: Build): Promise<Table> {
  const [name, rowsName] = [`${part}-cues`, `${part}-cue-rows`];
  let builtRows: Buffer | undefined;
  async function rebuild(): Promise<PackedTable> {
    const { table, rows } = await build();
    builtRows = rows;
    writeCache(store, rowsName, "", rows, AS_BYTES);
    writeCache(store, name, key, [table], AS_PACK);
    return table;
  }
  const table = readCache<PackedTable[]>(store, name, key, AS_PACK).current?.[0] ?? (await rebuild());
  const columns = readColumns(table);

  async function readEntry(number: number): Promise<TableEntry | undefined> {
    const [start, end] = [columns.rowEnds[number - 1] ?? 0, columns.rowEnds[number] as number];
    const row = builtRows?.subarray(start, end) ?? readCachePart(store, rowsName, start, end);
    if (checksum(row) === columns.rowChecksums[number]) return JSON.parse(row.toString());
    if (builtRows) return undefined;
    await rebuild();
    return readEntry(number);
  }
  return { ...columns, place: store.personal ? "personal" : part, globs: table.globs, readEntry };
}

/** The tables of memory.md and of the archive, as they are now. What builds them is loaded only after a change. */
export async function openTables(store: Store): Promise<Table[]> {
  const [files, version] = [readMemoryFiles(store), readArchiveVersion(store)];
  const buildMemory: Build = async () => (await import("./build-tables.js")).buildMemoryTable(store, files);
  const buildArchive: Build = async () => (await import("./build-tables.js")).buildArchiveTable(store);
  const memory = await openTable(store, "memory", files.key, buildMemory);
  if (!version) return [memory];
  // A marker that comes with a pull hides an entry without changing its file.
  return [memory, await openTable(store, "archive", `${version} ${readPurgedIds(store)}`, buildArchive)];
}
