import { createReadStream, realpathSync, statSync } from "node:fs";
import { explain, MemoryError } from "../../core/errors.js";
import type { Store } from "../../core/store.js";
import { refuseLostText } from "../../format/lost-text.js";
import { localize, type Message } from "../../messages/catalogue.js";
import { say, splitLast } from "../../messages/extract.js";
import { workTreeTop } from "../../store/locate.js";
import { readMemory } from "../../store/memory-file.js";
import { loadExtracts } from "../assistants.js";
import { prepareBookmark, readBookmark } from "./bookmark.js";
import { findLatestTranscript } from "./latest.js";
import { splitIntoParts } from "./parts.js";
import { readTranscript } from "./transcript.js";

/** What is new in a transcript, ready to send. */
export interface Unsent {
  file: string;
  /** One for each request; none if there is nothing new. `markRead` makes the next run start after that part. */
  parts: { text: string; markRead(proposed: string[]): void }[];
  /** The ids of what a run that stopped midway had proposed. */
  proposed: string[];
  hasBookmark: boolean;
  assistant?: string;
  notices: Message[];
}

const CHUNK_BYTES = 256 * 1024;

/** Reads `given`, which is a file or `-` for standard input, or else the project's latest transcript. */
export async function readUnsent(store: Store, given: string | undefined, { all = false } = {}): Promise<Unsent> {
  await readMemory(store);
  const assistants = await loadExtracts();
  const titles = splitLast(assistants.map(({ title }) => title));
  const root = store.root ?? workTreeTop(process.cwd()) ?? process.cwd();
  const file = given ?? (await findLatestTranscript(assistants, root));
  if (file === undefined) throw new MemoryError("no-transcript", say.noTranscript(titles));
  // A pipe cannot be read twice, so it gets no bookmark.
  const path = file !== "-" && statSync(file).isFile() ? realpathSync.native(file) : undefined;
  const bookmark = path && !all ? readBookmark(store, path) : undefined;
  const chunks =
    file === "-" ? process.stdin : createReadStream(file, { start: bookmark?.offset, highWaterMark: CHUNK_BYTES });
  const { conversation, assistant, isJson, consumed, unreadable } = await readTranscript(chunks, file, bookmark);
  if (file === "-") refuseLostText(conversation.messages.map(({ text }) => text).join("\n"));
  const parts = await splitIntoParts(conversation.messages, bookmark ?? { offset: 0 }, consumed);
  if (parts.length === 0 && !bookmark) {
    const cause = unreadable > 0 ? say.onlyBrokenLines({ count: unreadable }) : say.noConversation();
    const place = { file: file === "-" ? localize(say.standardInput()) : file };
    throw new MemoryError("no-conversation", explain(cause, say.giveTranscript(titles)), place);
  }
  return {
    file,
    parts: parts.map(({ text, next }) => ({
      text,
      markRead: path ? prepareBookmark(store, path, { ...next, isJson }) : () => {},
    })),
    proposed: bookmark?.proposed ?? [],
    hasBookmark: path !== undefined,
    assistant,
    notices: unreadable > 0 ? [say.passedOver({ count: unreadable })] : [],
  };
}
