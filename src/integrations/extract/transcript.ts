import { isUtf8 } from "node:buffer";
import { MemoryError } from "../../errors.js";
import { decode } from "../../store/files.js";
import { Conversation } from "./conversation.js";
import { type Line, linesOf } from "./lines.js";
import { type Assistant, parseRecord, stepsOf } from "./records.js";

export interface Transcript {
  conversation: Conversation;
  /** Whose transcript it is, if its lines say. */
  host?: Assistant;
  isJson: boolean;
  /** The bytes that were read to the end of a line. */
  consumed: number;
  /** Lines that are broken or too long. */
  unreadable: number;
}

const STRETCH_LENGTH = 2000;
const MAX_KEY_LENGTH = 20_000;

/** Streams a host's JSON lines or plain text. `isJson` is known when an earlier run read the start. */
export async function readTranscript(
  chunks: AsyncIterable<Buffer>,
  file: string,
  isJson?: boolean,
): Promise<Transcript> {
  const transcript: Transcript = { conversation: new Conversation(), isJson: false, consumed: 0, unreadable: 0 };
  let [stretch, row] = ["", 0];
  const endStretch = (): void => {
    transcript.conversation.take({ does: "say", text: stretch.slice(0, -1) });
    stretch = "";
  };
  const readPlain = (bytes: Buffer): void => {
    const line = decode(bytes, file)
      .replace(/^\uFEFF|\r$/g, "")
      .replaceAll("\r", "\n");
    // Cut off from its first line, a private key would not be recognised.
    const isInKey = (): boolean => stretch.length < MAX_KEY_LENGTH && /^[\s>]*(?:[\w+/=]+$|-----END)/.test(line);
    if (stretch.length > STRETCH_LENGTH && !isInKey()) endStretch();
    stretch += `${line}\n`;
  };
  let readsJson = isJson;
  try {
    for await (const lines of linesOf(chunks)) {
      readsJson ??= looksLikeJson(lines, file);
      for (const line of lines) {
        row++;
        if (!line.bytes) transcript.unreadable++;
        else if (!readsJson) readPlain(line.bytes);
        else if (!readRecord(line.bytes, transcript, file)) {
          // The host is still writing it, so the next run starts here.
          if (!line.isEnded) break;
          transcript.unreadable++;
        }
        transcript.consumed += line.size;
      }
    }
  } catch (error) {
    if (!(error instanceof MemoryError)) throw error;
    throw new MemoryError(error.code, error.message, {
      ...error.details,
      line: isJson === undefined ? row : undefined,
    });
  }
  endStretch();
  return { ...transcript, isJson: readsJson ?? false };
}

function looksLikeJson(lines: readonly Line[], file: string): boolean {
  const starts = lines.slice(0, 50).map(({ bytes }) => bytes?.toString("utf8", 0, 40).trim() ?? '{"');
  // UTF-16 has NUL bytes, and is refused as plain text.
  if (starts.some((start) => start.includes("\0"))) return false;
  // A saved reply is text, however many operations it holds.
  const records = starts.filter((start) => /^\{\s*"(?!(?:op|action)")/.test(start));
  return /\.(?:jsonl|ndjson)$/i.test(file) || records.length > starts.filter(Boolean).length / 2;
}

/** False if the line is broken. */
function readRecord(bytes: Buffer, transcript: Transcript, file: string): boolean {
  const line = bytes.toString();
  const record = parseRecord(line);
  if (!record) return line.trim() === "";
  for (const step of stepsOf(record)) {
    if (step.does === "say" && step.text && !isUtf8(bytes)) decode(bytes, file);
    if (step.does === "say") transcript.host ??= step.host;
    transcript.conversation.take(step);
  }
  return true;
}
