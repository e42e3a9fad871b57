import { existsSync, lstatSync, readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { tooLarge } from "../core/errors.js";
import { labelOf, type Store } from "../core/store.js";
import { ARCHIVE_FOLDER } from "../format/archive-index.js";
import { decode } from "../format/decode.js";
import { checksum } from "./cache.js";
import { pathIn } from "./files.js";
import { aligned, type Derived, type Remembered, readPacks, writePacks } from "./packs.js";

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

/** A long-running process reads each cache once. */
const inProcess = new Map<string, Remembered[]>();
const IN_PROCESS_LIMIT = 8;

const stampOf = ({ size, mtimeMs, ctimeMs, ino }: Stats): string => `${size} ${mtimeMs} ${ctimeMs} ${ino}`;

/**
 * What `derive` makes of each archive file, cached under `name`. As in git's index, a file is read again only if its
 * size, times or inode differ, and derived again only if its bytes do. `data` starts on a 4-byte boundary.
 */
export async function deriveFromArchive(
  store: Store,
  name: string,
  derive: (file: string, source: string) => Promise<Buffer>,
): Promise<Derived[]> {
  const files = listArchiveFiles(store);
  if (files.length === 0) return [];
  const key = `${name} ${store.folder}`;
  const before = inProcess.get(key) ?? readPacks(store, name);
  const known = new Map(before.map((item) => [item.file, item]));
  const folder = pathIn(store, ARCHIVE_FOLDER);
  const current: Remembered[] = [];
  for (const file of files) {
    const direct = folder + file.slice(ARCHIVE_FOLDER.length);
    const own = lstatSync(direct, { throwIfNoEntry: false });
    const stats = own?.isSymbolicLink() ? statSync(pathIn(store, file)) : own;
    if (!stats?.isFile()) continue;
    const earlier = known.get(file);
    if (earlier?.stamp === stampOf(stats)) {
      current.push(earlier);
      continue;
    }
    if (stats.size > MAX_ARCHIVE_FILE_BYTES) throw tooLarge(MAX_ARCHIVE_FILE_BYTES, labelOf(store, file));
    const stamp = Date.now() - Math.max(stats.ctimeMs, stats.mtimeMs) > TIMESTAMP_GRAIN_MS ? stampOf(stats) : "";
    const bytes = readFileSync(direct);
    const sum = checksum(bytes);
    if (earlier?.sum === sum) current.push(earlier.stamp === stamp ? earlier : { ...earlier, stamp, isSettled: false });
    else current.push({ file, stamp, sum, data: aligned(await derive(file, decode(bytes, labelOf(store, file)))) });
  }
  const present = new Set(files);
  const hasShrunk = before.some(({ file }) => !present.has(file));
  if (hasShrunk || current.some((item) => item !== known.get(item.file))) writePacks(store, name, current, hasShrunk);
  inProcess.delete(key);
  inProcess.set(key, current);
  if (inProcess.size > IN_PROCESS_LIMIT) inProcess.delete(inProcess.keys().next().value as string);
  return current;
}
