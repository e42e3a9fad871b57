import { isUtf8 } from "node:buffer";
import { MemoryError } from "../../core/errors.js";
import { decode } from "../../format/decode.js";
import { say } from "../../messages/extract.js";
import type { WithExtract } from "../assistant.js";
import { loadExtracts } from "../assistants.js";
import type { Bookmark } from "./bookmark.js";
import { Conversation } from "./conversation.js";
import { type Line, MAX_LINE_BYTES, readLines } from "./lines.js";
import { parseRecord, readCommonSteps } from "./records.js";

interface Transcript {
  conversation: Conversation;
  /** Whose transcript it is, if its lines say. */
  assistant?: string;
  isJson: boolean;
  /** The byte up to which whole lines were read. */
  consumed: number;
  /** Lines that are broken JSON. */
  unreadable: number;
}

const STRETCH_LENGTH = 2000;
const MAX_SECRET_LENGTH = 20_000;
const MAX_INJECTED_LENGTH = 1_000_000;
const JSON_LINES_NAME = /\.(?:jsonl|ndjson)$/i;

/** Gathers lines of plain text into stretches, between which a request may end. */
class PlainText {
  private stretch = "";
  private lastLine = "";
  private offset = 0;
  /** Closes the injected block that the stretch is in. */
  private awaitedTag?: string;
  private readonly conversation: Conversation;

  constructor(conversation: Conversation) {
    this.conversation = conversation;
  }

  add(line: string, offset: number): void {
    if (this.stretch.length > MAX_INJECTED_LENGTH) this.end();
    else if (this.stretch.length > STRETCH_LENGTH && !this.awaitedTag && !this.mayContinueSecret(line)) {
      [this.awaitedTag] = this.conversation.cutInjected(this.stretch).missingTags;
      if (!this.awaitedTag) this.end();
    }
    if (this.awaitedTag && line.includes(this.awaitedTag)) this.awaitedTag = undefined;
    if (!this.stretch) this.offset = offset;
    this.stretch += `${line}\n`;
    this.lastLine = line;
  }

  end(): void {
    if (this.stretch) this.conversation.take({ does: "say", text: this.stretch }, this.offset);
    this.stretch = "";
    this.awaitedTag = undefined;
  }

  /** Cut off from its label or its first line, a secret would not be recognised. */
  private mayContinueSecret(line: string): boolean {
    if (this.stretch.length > MAX_SECRET_LENGTH) return false;
    return /^[\s>]*(?:[\w+/=]+$|-----END)/.test(line) || /[:：=\\]$/.test(this.lastLine.trimEnd());
  }
}

/** Streams JSON lines or plain text, and keeps the words. `chunks` start at `bookmark`, if there is one. */
export async function readTranscript(
  chunks: AsyncIterable<Buffer>,
  file: string,
  bookmark?: Bookmark,
): Promise<Transcript> {
  const start = bookmark?.offset ?? 0;
  const assistants = await loadExtracts();
  const conversation = new Conversation(assistants.flatMap(({ injectedTags }) => injectedTags));
  const transcript: Transcript = { conversation, isJson: false, consumed: start, unreadable: 0 };
  const plain = new PlainText(conversation);
  let isJson = start > 0 ? bookmark?.isJson : undefined;
  let row = 0;
  try {
    for await (const lines of readLines(chunks)) {
      isJson ??= looksLikeJson(lines, file);
      for (const { bytes, size, isEnded } of lines) {
        row++;
        if (!bytes)
          throw new MemoryError("too-large", say.lineTooLong({ megabytes: MAX_LINE_BYTES / 2 ** 20 }), { file });
        // Notes may start with pasted JSON, and go on in words.
        if (!isJson || (!JSON_LINES_NAME.test(file) && /^\s*[^\s{]/.test(bytes.toString("utf8", 0, 200)))) {
          const line = decode(bytes, file).replace(/^\uFEFF|\r$/g, "");
          plain.add(line.replaceAll("\r", "\n"), transcript.consumed);
        } else {
          plain.end();
          const isRead = readRecord(assistants, bytes, transcript, file);
          // The assistant is still writing it, so the next run starts here.
          if (!isRead && !isEnded) break;
          if (!isRead) transcript.unreadable++;
        }
        transcript.consumed += size;
      }
    }
  } catch (error) {
    if (!(error instanceof MemoryError)) throw error;
    throw new MemoryError(error.code, error.explanation, { file, line: start === 0 ? row : undefined });
  }
  plain.end();
  return { ...transcript, isJson: isJson ?? false };
}

function looksLikeJson(lines: readonly Line[], file: string): boolean {
  const starts = lines.slice(0, 50).map(({ bytes }) => bytes?.toString("utf8", 0, 40).trim() ?? '{"');
  // UTF-16 has NUL bytes, and is refused as plain text.
  if (starts.some((start) => start.includes("\0"))) return false;
  // A saved reply is text, however many operations it holds.
  const records = starts.filter((start) => /^\{\s*"(?!(?:op|action)")/.test(start));
  return JSON_LINES_NAME.test(file) || records.length > starts.filter(Boolean).length / 2;
}

/** False if the line is broken. */
function readRecord(assistants: WithExtract[], bytes: Buffer, transcript: Transcript, file: string): boolean {
  const line = bytes.toString();
  const record = parseRecord(line);
  if (!record) return line.trim() === "";
  const author = assistants.find(({ readSteps }) => readSteps(record));
  for (const step of author?.readSteps(record) ?? readCommonSteps(record)) {
    if (step.does === "say" && step.text && !isUtf8(bytes)) decode(bytes, file);
    if (step.does === "say" && step.role) transcript.assistant ??= author?.name;
    transcript.conversation.take(step, transcript.consumed);
  }
  return true;
}
