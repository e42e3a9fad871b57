import { closeSync, openSync } from "node:fs";
import { tooLarge } from "../core/errors.js";
import { MAX_INPUT_BYTES } from "../core/limits.js";
import { decode } from "../format/decode.js";
import { refuseLostText } from "../format/lost-text.js";
import { readAll } from "./read-all.js";

/** The text of a file, or of stdin for none or `-`. */
export function readInput(file?: string, limit: number = MAX_INPUT_BYTES): string {
  const path = file === "-" ? undefined : file;
  const descriptor = path === undefined ? 0 : openSync(path, "r");
  let bytes: Buffer;
  try {
    bytes = readAll(descriptor, limit);
  } catch (error) {
    throw Object.assign(error as Error, { path });
  }
  if (path !== undefined) closeSync(descriptor);
  if (bytes.length > limit) throw tooLarge(limit, path);
  const text = decode(bytes, path);
  if (path === undefined) refuseLostText(text);
  return text;
}
