import type { Stats } from "node:fs";

/** File systems keep time this coarsely, so a file that changed more recently could change again unnoticed. */
const TIMESTAMP_GRAIN_MS = 2000;
/** A hook looks at a folder's older files only this often. */
export const RESCAN_MS = 10 * 60 * 1000;

/** A file's size, times and inode, or empty while the times cannot be trusted. */
export const toStamp = ({ size, mtimeMs, ctimeMs, ino }: Stats): string =>
  Date.now() - Math.max(ctimeMs, mtimeMs) > TIMESTAMP_GRAIN_MS ? `${size} ${mtimeMs} ${ctimeMs} ${ino}` : "";

let isTrusted = false;

/** Whether this process may notice an edit in place of an old archive or change file late. For hooks that only read. */
export function trustListings(trusts: boolean): void {
  isTrusted = trusts;
}

export const mayBeLate = (): boolean => isTrusted;
