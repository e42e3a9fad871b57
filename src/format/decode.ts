import { isUtf8 } from "node:buffer";
import { MemoryError } from "../core/errors.js";
import { say } from "../messages/format.js";

/** @throws {MemoryError} `encoding` unless the bytes are UTF-8 text. A byte-order mark is kept. */
export function decode(bytes: Buffer, file?: string): string {
  // NUL is valid UTF-8, but in a text file it means UTF-16.
  if (isUtf8(bytes) && !bytes.includes(0)) return bytes.toString();
  if (bytes[0] === 0xff && bytes[1] === 0xfe) throw new MemoryError("encoding", say.utf16(), { file });
  const line = bytes
    .toString()
    .split(/[\0\ufffd]/, 1)[0]
    ?.split("\n").length;
  throw new MemoryError("encoding", say.encoding(), {
    file,
    line,
  });
}

/** @throws {MemoryError} `bad-json`, with the line. */
export function parseJson(text: string, file: string): unknown {
  const source = text.replace(/^\uFEFF/, "");
  try {
    return JSON.parse(source);
  } catch (error) {
    const position = /position (\d+)/.exec(String(error))?.[1];
    const line = position === undefined ? undefined : source.slice(0, Number(position)).split("\n").length;
    throw new MemoryError("bad-json", say.badJson(), {
      file,
      line,
    });
  }
}
