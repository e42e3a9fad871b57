import { existsSync, lstatSync, readdirSync, readFileSync, statSync } from "node:fs";
import { tooLarge } from "../core/errors.js";
import { labelOf, type Store } from "../core/store.js";
import { ARCHIVE_FOLDER } from "../format/archive-index.js";
import { decode } from "../format/decode.js";
import { checksum, readCache, writeCache } from "./cache.js";
import { pathIn } from "./files.js";
import { AS_PACK, type Packed } from "./packs.js";

/** Ours roll over long before this; it bounds a file from elsewhere. */
export const MAX_ARCHIVE_FILE_BYTES = 16 * 1024 * 1024;
/** File systems keep time this coarsely, so a file that changed more recently could change again unnoticed. */
const TIMESTAMP_GRAIN_MS = 2000;

export const isArchiveFile = (name: string): boolean => /^archive\/[^/\\.][^/\\]*\.md$/.test(name);

/** The archive's files, such as `archive/2027-01-02-archive-2.md`, oldest first. */
export function listArchiveFiles(store: Store): string[] {
  const folder = pathIn(store, ARCHIVE_FOLDER);
  if (!existsSync(folder)) return [];
  const names = readdirSync(folder).map((name) => `${ARCHIVE_FOLDER}/${name}`);
  return sortArchiveFiles(names.filter(isArchiveFile));
}

export function sortArchiveFiles(names: readonly string[]): string[] {
  const keyed = names.map(
    (name) => [name.replace(/(?:-(\d+))?\.md$/, (_, part = "1") => ` ${part.padStart(9, "0")}`), name] as const,
  );
  return keyed.sort(([a], [b]) => (a < b ? -1 : 1)).map(([, name]) => name);
}

/** What was computed from one archive file. */
interface FileRecord extends Packed {
  file: string;
  /** The file's checksum. */
  key: number;
  /** Its size, times and inode, or empty while the times cannot be trusted. */
  stamp: string;
  /** It is not in the large pack as it is now. */
  isRecent: boolean;
}

/** A long-running process reads each pack once. */
const openPacks = new Map<string, FileRecord[]>();
const MAX_OPEN_PACKS = 8;
/** A change usually touches one file, so up to this many records go into a small pack before the large one is rewritten. */
const MAX_RECENT = 4;

/** `cached` for each archive file, with its checksum as the key. As in git, it is read only if its stamp differs. */
export async function cachedPerArchiveFile<T extends Packed>(
  store: Store,
  name: string,
  compute: (file: string, source: string) => Promise<T>,
): Promise<(T & { file: string })[]> {
  const files = listArchiveFiles(store);
  if (files.length === 0) return [];
  const [id, recentName] = [`${name} ${store.folder}`, `${name}-recent`];
  const readPack = (pack: string): FileRecord[] => readCache<FileRecord[]>(store, pack, "", AS_PACK).current ?? [];
  const known = new Map((openPacks.get(id) ?? [name, recentName].flatMap(readPack)).map((item) => [item.file, item]));
  const folder = pathIn(store, ARCHIVE_FOLDER);
  const records: FileRecord[] = [];
  for (const file of files) {
    const path = folder + file.slice(ARCHIVE_FOLDER.length);
    const own = lstatSync(path, { throwIfNoEntry: false });
    const stats = own?.isSymbolicLink() ? statSync(pathIn(store, file)) : own;
    if (!stats?.isFile()) continue;
    const { size, mtimeMs, ctimeMs, ino } = stats;
    const stamp =
      Date.now() - Math.max(ctimeMs, mtimeMs) > TIMESTAMP_GRAIN_MS ? `${size} ${mtimeMs} ${ctimeMs} ${ino}` : "";
    let record = known.get(file);
    if (!stamp || record?.stamp !== stamp) {
      if (size > MAX_ARCHIVE_FILE_BYTES) throw tooLarge(MAX_ARCHIVE_FILE_BYTES, labelOf(store, file));
      const bytes = readFileSync(path);
      const state = { file, key: checksum(bytes), stamp, isRecent: true };
      if (record?.key !== state.key)
        record = { ...(await compute(file, decode(bytes, labelOf(store, file)))), ...state };
      else if (record.stamp !== stamp) record = { ...record, ...state };
    }
    records.push(record);
  }

  const hasLostFile = records.filter(({ file }) => known.has(file)).length < known.size;
  if (hasLostFile || records.some((record) => record !== known.get(record.file))) {
    const listRecent = (): FileRecord[] => records.filter(({ isRecent }) => isRecent);
    if (hasLostFile || listRecent().length > MAX_RECENT) {
      for (const record of records) record.isRecent = false;
      writeCache(store, name, "", records, AS_PACK);
    }
    writeCache(store, recentName, "", listRecent(), AS_PACK);
  }
  openPacks.delete(id);
  openPacks.set(id, records);
  if (openPacks.size > MAX_OPEN_PACKS) openPacks.delete(openPacks.keys().next().value as string);
  return records as (T & FileRecord)[];
}
