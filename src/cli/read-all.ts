// main.ts loads this before it knows which bundle it needs, so it imports nothing of ours.
import { fstatSync, readSync } from "node:fs";

const FIRST_BYTES = 64 * 1024;
/** A tool call's event holds all of a command's output. This is about the longest string that Node can make. */
export const MAX_EVENT_BYTES = 500 * 1024 * 1024;

/** Waits a moment for a non-blocking pipe. */
export const pause = (): unknown => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);

/** Stops one byte past `limit`, since a pipe may never end. */
export function readAll(descriptor: number, limit: number): Buffer {
  let buffer = Buffer.allocUnsafeSlow(Math.min(FIRST_BYTES, limit + 1));
  let length = 0;
  for (let count = -1; count !== 0 && length <= limit; ) {
    if (length === buffer.length) {
      const larger = Buffer.allocUnsafeSlow(Math.min(length * 4, limit + 1));
      buffer.copy(larger);
      buffer = larger;
    }
    try {
      count = readSync(descriptor, buffer, length, buffer.length - length, null);
      length += count;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "EOF") break;
      if (code !== "EAGAIN") throw error;
      pause();
    }
  }
  return buffer.subarray(0, length);
}

/** A hook's event. Undefined if stdin may be a terminal or cannot be read, which the hook then looks into. */
export function readPipedEvent(): Buffer | undefined {
  try {
    return fstatSync(0).isCharacterDevice() ? undefined : readAll(0, MAX_EVENT_BYTES);
  } catch {
    return undefined;
  }
}
