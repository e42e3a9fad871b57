// An assistant tells its hook only the last message of a turn, if any. The others are in the transcript.

import type { JsonObject } from "../core/json.js";
import type { HookEvent, TurnReader } from "./assistant.js";
import { parseRecord } from "./extract/records.js";
import { measureFile, readBytes } from "./files.js";
import { mayHoldBlock } from "./hook/call.js";

const CHUNK_BYTES = 64 * 1024;
/** A turn is read no further back than this. */
const MAX_TURN_BYTES = 16 * 1024 * 1024;

/** For a line as a TurnReader is given it. */
export const parseLine = (line: string): JsonObject => parseRecord(Buffer.from(line, "latin1").toString()) ?? {};

/** The whole lines of a file between two offsets, the last first. As Latin-1, since that is much faster to decode. */
export function* readLinesBackwards(path: string, from: number, to: number): Generator<string> {
  let rest = "";
  for (let end = to; end > from; end -= CHUNK_BYTES) {
    const start = Math.max(from, end - CHUNK_BYTES);
    const lines = readBytes(path, start, end - start)
      .toString("latin1")
      .split("\n");
    lines.push(lines.pop() + rest);
    if (start > from) rest = lines.shift() as string;
    yield* lines.reverse();
  }
}

/** The model's messages of this turn that may hold a block, in their order. None lies before the byte `from`. */
export function readTurn({ transcript, turn }: HookEvent, read: TurnReader, from = 0): string[] {
  const size = measureFile(transcript);
  const start = Math.max(from <= size ? from : 0, size - MAX_TURN_BYTES);
  const messages: string[] = [];
  for (const line of readLinesBackwards(transcript, start, size)) {
    const { begins, words } = read(line) ?? {};
    // The transcript lags, and still ends with an earlier turn.
    if (begins && turn && begins !== turn) return [];
    if (begins !== undefined) break;
    if (words && mayHoldBlock(words)) messages.push(words);
  }
  return messages.reverse();
}
