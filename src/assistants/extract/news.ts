import { createReadStream, realpathSync, statSync } from "node:fs";
import { MemoryError } from "../../core/errors.js";
import type { Store } from "../../core/store.js";
import { plural } from "../../core/text.js";
import type { Said } from "../../messages/catalogue.js";
import { workTreeTop } from "../../store/locate.js";
import { readMemory } from "../../store/memory-file.js";
import { prepareBookmark, readBookmark } from "./bookmark.js";
import { latestTranscript } from "./latest.js";
import { splitIntoParts } from "./parts.js";
import type { Assistant } from "./records.js";
import { readTranscript } from "./transcript.js";

/** What is new in a transcript, ready to send. */
export interface Reading {
  file: string;
  /** One for each request; none if there is nothing new. `markRead` makes the next run start after that part. */
  parts: { text: string; markRead(proposed: string[]): void }[];
  /** The ids of what a run that stopped midway had proposed. */
  proposed: string[];
  hasBookmark: boolean;
  host?: Assistant;
  notices: Said[];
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
  const { conversation, host, isJson, consumed, unreadable } = await readTranscript(chunks, file, bookmark);
  const parts = await splitIntoParts(conversation.messages, bookmark ?? { offset: 0 }, consumed);
  const unreadableLines = `${plural(unreadable, "line")} of broken JSON`;
  if (parts.length === 0 && !bookmark) {
    const lines = unreadable > 0 ? `, only ${unreadableLines}` : "";
    throw new MemoryError("no-conversation", `There is no conversation in it${lines}.`, {
      hint: "Give a transcript of Claude Code, Codex or Gemini CLI (JSON lines), or plain text.",
      file: file === "-" ? "standard input" : file,
    });
  }
  return {
    file,
    parts: parts.map(({ text, next }) => ({
      text,
      markRead: path ? prepareBookmark(store, path, { ...next, isJson }) : () => {},
    })),
    proposed: bookmark?.proposed ?? [],
    hasBookmark: path !== undefined,
    host,
    notices: unreadable > 0 ? [`Passed over ${unreadableLines}.`] : [],
  };
}
