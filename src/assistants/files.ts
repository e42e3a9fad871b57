import { closeSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import { join } from "node:path";

/** The paths in `folder`; none if it is missing. */
export function listFolder(folder: string, recursive = false): string[] {
  const isFolder = statSync(folder, { throwIfNoEntry: false })?.isDirectory();
  return isFolder ? readdirSync(folder, { recursive }).map((name) => join(folder, String(name))) : [];
}

/** 0 if it is missing, as a transcript may be before the first reply. */
export function measureFile(path: string): number {
  const stats = path ? statSync(path, { throwIfNoEntry: false }) : undefined;
  return stats?.isFile() ? stats.size : 0;
}

/** At most `length` bytes of a file, from `start`. */
export function readBytes(path: string, start: number, length: number): Buffer {
  const buffer = Buffer.allocUnsafe(length);
  const descriptor = openSync(path, "r");
  try {
    return buffer.subarray(0, readSync(descriptor, buffer, 0, length, start));
  } finally {
    closeSync(descriptor);
  }
}
