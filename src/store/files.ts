import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MemoryError, tooLarge } from "../errors.js";
import { MAX_INPUT_BYTES } from "../memory/limits.js";
import { isInside, labelOf, linkRefusal, type Store } from "./store.js";

export const LOCAL_FOLDER = "local";

/** The real path of a file in the memory folder, such as `archive/x.md`. A cloned repository may hold any link. */
export function pathIn(store: Store, name: string): string {
  let path = store.folder;
  for (const part of name.split("/")) {
    path = join(path, part);
    if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink())
      path = existsSync(path) ? realpathSync.native(path) : "";
    else if (part !== ".." && !part.includes("\\")) continue;
    // Things under local/ get deleted, so a link there must not even lead to the memory's own files.
    if (!path || name.startsWith(LOCAL_FOLDER) || !isInside(store.folder, path))
      throw linkRefusal(labelOf(store, name));
  }
  return path;
}

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** @throws {MemoryError} `encoding` unless the bytes are UTF-8 text. A byte-order mark is kept. */
export function decode(bytes: Buffer, file?: string): string {
  try {
    // NUL is valid UTF-8, but in a text file it means UTF-16.
    if (!bytes.includes(0)) return utf8.decode(bytes);
  } catch {
    // Refused below.
  }
  const line = bytes
    .toString()
    .split(/[\0\ufffd]/, 1)[0]
    ?.split("\n").length;
  throw new MemoryError("encoding", "The text is not valid UTF-8; its encoding may be UTF-16 or GBK.", {
    hint: "Save it as UTF-8, then try again.",
    file,
    line,
  });
}

/** The text of any file that a user gave, or nothing if it is not there. */
export function readText(path: string, { label = path, limit = MAX_INPUT_BYTES } = {}): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (stats.isDirectory()) throw Object.assign(new Error("a folder"), { code: "EISDIR", path: label });
  if (stats.size > limit) throw tooLarge(limit, label);
  return decode(readFileSync(path), label);
}

export const readStoreFile = (store: Store, name: string, limit?: number): string | undefined =>
  readText(pathIn(store, name), { label: labelOf(store, name), limit });

/** @throws {MemoryError} `bad-json`, with the line. */
export function parseJson(text: string, file: string): unknown {
  const source = text.replace(/^\uFEFF/, "");
  try {
    return JSON.parse(source);
  } catch (error) {
    const position = /position (\d+)/.exec(String(error))?.[1];
    const line = position === undefined ? undefined : source.slice(0, Number(position)).split("\n").length;
    throw new MemoryError("bad-json", "This is not valid JSON.", {
      hint: "Correct it: JSON has double quotes, and no comments or trailing commas.",
      file,
      line,
    });
  }
}

/** Makes `local/`, or a folder in it, and returns its path. It ignores itself, so nothing in it reaches git. */
export function ensureLocal(store: Store, subfolder?: string): string {
  const ignore = pathIn(store, `${LOCAL_FOLDER}/.gitignore`);
  const path = pathIn(store, subfolder ? `${LOCAL_FOLDER}/${subfolder}` : LOCAL_FOLDER);
  if (!existsSync(path)) mkdirSync(path, { recursive: true });
  if (!statSync(ignore, { throwIfNoEntry: false })?.size) writeFileSync(ignore, "*\n");
  return path;
}
