import { shortId } from "../../core/entry.js";
import { isFrontMatter } from "../../core/front-matter.js";
import type { Store } from "../../core/store.js";
import { cachedPerArchiveDocument } from "../../store/archive-cache.js";
import { checksum } from "../../store/cache.js";
import { findFileMasks, makeMasker } from "../../store/masks.js";
import { type MemoryFiles, maskedDocument, readMemory } from "../../store/memory-file.js";
import { listNameCues } from "./names.js";
import { listPathCues } from "./path-cues.js";
import { listQuoteCues } from "./quotes.js";
import { COLUMNS, type Columns, type GlobPattern, type PackedTable, readColumns, type TableEntry } from "./table.js";
import { hashText } from "./words.js";

interface BuiltTable {
  table: PackedTable;
  /** Each entry as JSON. */
  rows: Buffer;
}

const emptyColumns = (): Columns<number[]> =>
  Object.fromEntries(COLUMNS.map((name) => [name, [] as number[]])) as Columns<number[]>;

function packTable(columns: Columns<number[]>, globs: Map<string, string>, rows: Buffer[]): BuiltTable {
  const data = Buffer.concat(COLUMNS.map((name) => new Uint8Array(new Int32Array(columns[name]).buffer)));
  const lengths = COLUMNS.map((name) => columns[name].length);
  return { table: { data, lengths, globs: [...globs] }, rows: Buffer.concat(rows) };
}

async function buildTable(store: Store, entries: readonly TableEntry[]): Promise<BuiltTable> {
  const [columns, globs, rows] = [emptyColumns(), new Map<string, string>(), [] as Buffer[]];
  for (const [number, entry] of entries.entries()) {
    // A replaced or removed entry has no cues. It is listed for its id alone.
    const isCurrent = (entry.reason ?? "aged") === "aged" && !isFrontMatter(entry);
    for (const { key, rank, glob } of isCurrent ? await listPathCues(entry, store.personal) : []) {
      columns.pathKeys.push(hashText(key));
      columns.pathOwners.push(number);
      columns.pathRanks.push(rank);
      if (glob) globs.set(...glob);
    }
    for (const key of isCurrent ? listNameCues(entry) : []) {
      columns.nameKeys.push(key);
      columns.nameOwners.push(number);
    }
    for (const key of isCurrent ? listQuoteCues(entry) : []) {
      columns.quoteKeys.push(key);
      columns.quoteOwners.push(number);
    }
    const row = Buffer.from(JSON.stringify(isCurrent ? entry : { id: entry.id, reason: entry.reason }));
    rows.push(row);
    columns.shortIds.push(Number.parseInt(shortId(entry.id), 16));
    columns.rowEnds.push((columns.rowEnds.at(-1) ?? 0) + row.length);
    columns.rowChecksums.push(checksum(row));
  }
  return packTable(columns, globs, rows);
}

export const buildMemoryTable = async (store: Store, files: MemoryFiles): Promise<BuiltTable> =>
  buildTable(store, maskedDocument(await readMemory(store, files)).entries);

/** One table for all of the archive, joined from its files' own. Only a file that has changed is parsed. */
export async function buildArchiveTable(store: Store): Promise<BuiltTable> {
  const files = await cachedPerArchiveDocument(store, "archive-file-cues", async (document) => {
    const mask = makeMasker({ masked: await findFileMasks(document) });
    const { table, rows } = await buildTable(store, document.entries.map(mask));
    return { ...table, data: Buffer.concat([table.data, rows]), rowsStart: table.data.length };
  });
  const joined = emptyColumns();
  for (const file of files) {
    const [columns, count] = [readColumns(file), joined.shortIds.length];
    const offsets: Partial<Columns<number>> = {
      pathOwners: count,
      quoteOwners: count,
      nameOwners: count,
      rowEnds: joined.rowEnds.at(-1),
    };
    for (const name of COLUMNS) {
      const [from, to, offset] = [columns[name], joined[name], offsets[name] ?? 0];
      for (let at = 0; at < from.length; at++) to.push((from[at] as number) + offset);
    }
  }
  const globs = new Map(files.flatMap((file): GlobPattern[] => file.globs));
  const rows = files.map(({ data, rowsStart }) => data.subarray(rowsStart));
  return packTable(joined, globs, rows);
}
