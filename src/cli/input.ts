import { closeSync, openSync, readSync } from "node:fs";
import { errorCode, tooLarge } from "../core/errors.js";
import { MAX_INPUT_BYTES } from "../core/limits.js";
import { decode } from "../format/decode.js";
import { pause } from "./output.js";

/** The text of a file, or of stdin for none or `-`. Stops reading at the limit, since a pipe may never end. */
export function readInput(file?: string, limit: number = MAX_INPUT_BYTES): string {
  const path = file === "-" ? undefined : file;
  const descriptor = path === undefined ? 0 : openSync(path, "r");
  const buffer = Buffer.allocUnsafeSlow(limit + 1);
  let length = 0;
  for (let count = -1; count !== 0 && length <= limit; ) {
    try {
      count = readSync(descriptor, buffer, length, buffer.length - length, null);
      length += count;
    } catch (error) {
      if (errorCode(error) === "EOF") break;
      if (errorCode(error) !== "EAGAIN") throw Object.assign(error as Error, { path });
      pause();
    }
  }
  if (path !== undefined) closeSync(descriptor);
  if (length > limit) throw tooLarge(limit, path);
  return decode(buffer.subarray(0, length), path);
}
