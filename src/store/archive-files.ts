import { labelOf, type Store } from "../core/store.js";
import { decode } from "../format/decode.js";
import { listStampedFiles, readArchiveBytes } from "./archive-listing.js";
import { checksum, readCache, writeCache } from "./cache.js";
import { AS_PACK, type Packed } from "./packs.js";

export { isArchiveFile, listArchiveFiles, sortArchiveFiles } from "./archive-listing.js";

/** What was computed from one archive file. */
interface FileRecord extends Packed {
  file: string;
  /** The file's checksum. */
  key: number;
  stamp: string;
  hidden: readonly number[];
  /** It is not in the large pack as it is now. */
  isRecent: boolean;
}

/** A long-running process reads each pack once. */
const openPacks = new Map<string, FileRecord[]>();
const MAX_OPEN_PACKS = 8;
/** A change usually touches one file, so up to this many records go into a small pack before the large one is rewritten. */
const MAX_RECENT = 4;
const SAVE_EVERY_MS = 3000;

/** A large file is seldom the only one, so it is summed as a part of ten such. */
const sumFile = (bytes: Buffer): number => checksum(bytes, 10 * bytes.length);

/** Which entries of a file count depends on the other files. */
interface Hiding {
  /** All that it depends on besides. */
  key: string;
  /** The places of the entries that do not count, by file. Asked only when some file has changed. */
  findHidden(): Promise<ReadonlyMap<string, number[]>>;
}

interface Options<T> {
  hiding?: Hiding;
  /** What stands in for the values when none is cached. They are computed only if it gives nothing. */
  withoutCache?(): Promise<T[] | undefined>;
}

/** `cached` for each archive file, with its checksum as the key. As in git, it is read only if its stamp differs. */
export async function cachedPerArchiveFile<T extends Packed>(
  store: Store,
  name: string,
  compute: (file: string, source: string, hidden: readonly number[]) => Promise<T>,
  { hiding, withoutCache }: Options<T & { file: string; key: number }> = {},
): Promise<(T & { file: string; key: number })[]> {
  const files = listStampedFiles(store);
  if (files.length === 0) return [];
  const packKey = hiding?.key ?? "";
  const [id, recentName] = [`${name} ${packKey} ${store.folder}`, `${name}-recent`];
  const readPack = (pack: string): FileRecord[] => readCache<FileRecord[]>(store, pack, packKey, AS_PACK).current ?? [];
  const known = new Map((openPacks.get(id) ?? [name, recentName].flatMap(readPack)).map((item) => [item.file, item]));
  const standIns = known.size === 0 && (await withoutCache?.());
  if (standIns) return standIns;
  const changed = new Map<string, Buffer>();
  for (const [file, stamp] of files) {
    const record = known.get(file);
    if (stamp && record?.stamp === stamp) continue;
    const bytes = readArchiveBytes(store, file);
    if (!record || record.key !== sumFile(bytes)) changed.set(file, bytes);
  }
  const hasLostFile = files.filter(([file]) => known.has(file)).length < known.size;
  const hiddenByFile = changed.size > 0 || hasLostFile ? await hiding?.findHidden() : undefined;

  const records: FileRecord[] = [];
  let savedAt = Date.now();
  for (const [file, stamp] of files) {
    const record = known.get(file);
    const hidden = hiddenByFile ? (hiddenByFile.get(file) ?? []) : (record?.hidden ?? []);
    if (record && !changed.has(file) && (!hiddenByFile || String(hidden) === String(record.hidden))) {
      records.push(record.stamp === stamp ? record : { ...record, stamp, isRecent: true });
      continue;
    }
    // A hook that is stopped for taking too long must leave the next one less to do.
    if (Date.now() - savedAt > SAVE_EVERY_MS) {
      writeCache(store, recentName, packKey, [], AS_PACK);
      writeCache(store, name, packKey, records, AS_PACK);
      savedAt = Date.now();
    }
    const bytes = changed.get(file) ?? readArchiveBytes(store, file);
    const value = await compute(file, decode(bytes, labelOf(store, file)), hidden);
    records.push({ ...value, file, key: sumFile(bytes), stamp, hidden, isRecent: true });
  }

  if (hasLostFile || records.some((record) => record !== known.get(record.file))) {
    const listRecent = (): FileRecord[] => records.filter(({ isRecent }) => isRecent);
    if (hasLostFile || listRecent().length > MAX_RECENT) {
      for (const record of records) record.isRecent = false;
      writeCache(store, name, packKey, records, AS_PACK);
    }
    writeCache(store, recentName, packKey, listRecent(), AS_PACK);
  }
  openPacks.delete(id);
  openPacks.set(id, records);
  if (openPacks.size > MAX_OPEN_PACKS) openPacks.delete(openPacks.keys().next().value as string);
  return records as (T & FileRecord)[];
}
