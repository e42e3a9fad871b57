import { labelOf, type Store } from "../core/store.js";
import { decode } from "../format/decode.js";
import { listStampedFiles, readArchiveBytes } from "./archive-listing.js";

/** A smaller archive is indexed in about the time that another process takes to start. */
const LARGE_BYTES = 128 * 1024;

/** The archive's files, if it is so large that another process will index it once this one has ended. */
export async function readLargeArchive(store: Store): Promise<{ file: string; source: string }[] | undefined> {
  const read = listStampedFiles(store).map(([file]) => ({ file, bytes: readArchiveBytes(store, file) }));
  if (!store.root || read.reduce((sum, { bytes }) => sum + bytes.length, 0) < LARGE_BYTES) return undefined;
  const { catchUpOnExit, hasFailed } = await import("./catch-up.js");
  if (hasFailed(store, "indexes")) return undefined;
  const files = read.map(({ file, bytes }) => ({ file, source: decode(bytes, labelOf(store, file)) }));
  catchUpOnExit(store, "indexes");
  return files;
}
