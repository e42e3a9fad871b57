import { createReadStream, realpathSync, statSync } from "node:fs";
import { MemoryError } from "../../errors.js";
import { plural } from "../../memory/text.js";
import { type Capture, captureAnyReply } from "../../operations/inbox.js";
import { readMemory } from "../../store/memory-file.js";
import { readSettings } from "../../store/settings.js";
import { type Store, workTreeTop } from "../../store/store.js";
import { prepareBookmark, readBookmark } from "./bookmark.js";
import { latestTranscript } from "./latest.js";
import { MAX_LINE_BYTES } from "./lines.js";
import { ask, chooseProvider, type Provider } from "./models.js";
import type { Assistant } from "./records.js";
import { buildRequest } from "./request.js";
import { readTranscript } from "./transcript.js";

/** What is new in a transcript, ready to send. */
export interface Reading {
  file: string;
  /** Nothing if there is nothing new. */
  request?: string;
  host?: Assistant;
  notices: string[];
  /** Makes the next run start after it. */
  markRead(): void;
}

const CHUNK_BYTES = 256 * 1024;

/** Reads `given`, which is a file or `-` for standard input, or else the project's latest transcript. */
export async function readNews(store: Store, given: string | undefined, { all = false } = {}): Promise<Reading> {
  await readMemory(store);
  const file = given ?? (await latestTranscript(store.root ?? workTreeTop(process.cwd()) ?? process.cwd()));
  // A pipe cannot be read twice, so it gets no bookmark.
  const path = file !== "-" && statSync(file).isFile() ? realpathSync.native(file) : undefined;
  const bookmark = path && !all ? readBookmark(store, path) : undefined;
  const chunks =
    file === "-" ? process.stdin : createReadStream(file, { start: bookmark?.offset, highWaterMark: CHUNK_BYTES });
  const { conversation, host, isJson, consumed, unreadable } = await readTranscript(chunks, file, bookmark?.isJson);
  const { text, shortened } = await conversation.render();
  const { omitted } = conversation;
  const unreadableLines = `${plural(unreadable, "line")} that cannot be read (not JSON, or over ${MAX_LINE_BYTES / 2 ** 20} MB)`;
  if (!text && !bookmark) {
    const lines = unreadable > 0 ? `, only ${unreadableLines}` : "";
    throw new MemoryError("no-conversation", `There is no conversation in it${lines}.`, {
      hint: "Give a transcript of Claude Code, Codex or Gemini CLI (JSON lines), or plain text.",
      file: file === "-" ? "standard input" : file,
    });
  }
  const older = isJson ? plural(omitted, "older message") : "the start of the text";
  const notices = [
    omitted > 0 && `One request has no room for ${older}, which the model does not see.`,
    shortened > 0 && `Left out the middle of ${plural(shortened, "long message")}.`,
    unreadable > 0 && `Passed over ${unreadableLines}.`,
  ].filter((notice) => typeof notice === "string");
  const offset = (bookmark?.offset ?? 0) + consumed;
  return {
    file,
    request: text ? await buildRequest(store, text, omitted > 0) : undefined,
    host,
    notices,
    markRead: path ? prepareBookmark(store, path, { offset, isJson }) : () => {},
  };
}

export interface ExtractOptions {
  with?: string;
  model?: string;
  dryRun?: boolean;
  /** Called before the request leaves. */
  onAsk?(provider: Provider): void;
}

/** Has a model pick what is worth keeping, and puts that in the inbox. After a failure, the next run reads the same again. */
export async function extract(store: Store, reading: Reading, options: ExtractOptions): Promise<Capture | undefined> {
  if (!reading.request) return undefined;
  const { extractWith, extractModel } = readSettings(store);
  const provider = chooseProvider(options.with ?? extractWith, reading.host);
  // The model in the settings is one of the provider in the settings.
  const isAsSet = !extractWith || provider === extractWith.trim().toLowerCase();
  options.onAsk?.(provider);
  const reply = await ask(provider, reading.request, options.model ?? (isAsSet ? extractModel : undefined));
  const capture = await captureAnyReply(store, reply, `extract:${provider}`, options).catch((error: unknown) => {
    if (!(error instanceof MemoryError) || error.details.file) throw error;
    throw new MemoryError(error.code, `The model's answer cannot be used. ${error.message}`, {
      hint: "Run it again, or choose another model with --with or --model.",
    });
  });
  if (!options.dryRun) reading.markRead();
  return capture;
}
