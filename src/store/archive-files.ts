import { labelOf, type Store } from "../core/store.js";
import { decode } from "../format/decode.js";
import { listStampedFiles, readArchiveBytes } from "./archive-listing.js";
import { checksum, readCache, writeCache } from "./cache.js";
import { AS_PACK, type Packed } from "./packs.js";

export { isArchiveFile, listArchiveFiles, MAX_ARCHIVE_FILE_BYTES, sortArchiveFiles } from "./archive-listing.js";

/** What was computed from one archive file. */
interface FileRecord extends Packed {
  file: string;
  /** The file's checksum. */
  key: number;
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
  const files = listStampedFiles(store);
  if (files.length === 0) return [];
  const [id, recentName] = [`${name} ${store.folder}`, `${name}-recent`];
  const readPack = (pack: string): FileRecord[] => readCache<FileRecord[]>(store, pack, "", AS_PACK).current ?? [];
  const known = new Map((openPacks.get(id) ?? [name, recentName].flatMap(readPack)).map((item) => [item.file, item]));
  const records: FileRecord[] = [];
  for (const [file, stamp] of files) {
    let record = known.get(file);
    if (!stamp || record?.stamp !== stamp) {
      const bytes = readArchiveBytes(store, file);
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
