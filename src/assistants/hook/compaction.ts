import { closeSync, openSync, readSync, statSync } from "node:fs";

const CHUNK_BYTES = 256 * 1024;

/** A transcript may not exist before the first reply. */
export function transcriptSize(path: string): number {
  const stats = path ? statSync(path, { throwIfNoEntry: false }) : undefined;
  return stats?.isFile() ? stats.size : 0;
}

/** Whether `mark` stands in the file between two offsets. */
export function isMarked(path: string, mark: string, start: number, end: number): boolean {
  if (start >= end) return false;
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES + Buffer.byteLength(mark));
  const descriptor = openSync(path, "r");
  try {
    for (let at = start; at < end; at += CHUNK_BYTES) {
      const length = readSync(descriptor, buffer, 0, Math.min(buffer.length, end - at), at);
      if (buffer.subarray(0, length).includes(mark)) return true;
    }
    return false;
  } finally {
    closeSync(descriptor);
  }
}
