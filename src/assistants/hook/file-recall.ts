// Which entries about files a chat is given.
import { recallForWork, type WorkRecall } from "../../context/recall-work.js";
import { isImported } from "../../core/entry.js";
import { isHardRule } from "../../core/hard-rule.js";
import type { Call } from "./call.js";
import { addNote, type Chat, MAX_RECALLED_BYTES } from "./chats.js";
import { makeLoadedTest } from "./loaded.js";

export const MAX_PER_FILE = 3;
/** A package's long guide is about each of its files, and must leave room for what was learned about later ones. */
const MAX_BYTES_FOR_IMPORTED = MAX_RECALLED_BYTES / 4;

/** What bears on `files` and `output`, less the entries about files that are `taken` or not for this chat. */
export async function recallForChat(
  call: Call,
  chat: Chat,
  files: readonly string[],
  output: string,
  taken: ReadonlySet<string>,
): Promise<WorkRecall> {
  const isLoaded = makeLoadedTest(call.assistant, chat.startFolder);
  const loaded: string[] = [];
  const isNearlyFull = chat.recalledBytes >= MAX_BYTES_FOR_IMPORTED;
  let imported = 0;
  const found = await recallForWork(call.store, {
    files,
    output,
    exclude: taken,
    async isUnwanted({ entry, place }) {
      if (call.event.agent && place === "personal") return true;
      if (isImported(entry) && (imported === MAX_PER_FILE || (isNearlyFull && !isHardRule(entry.text)))) return true;
      if (await isLoaded({ entry, place })) {
        loaded.push(entry.id);
        return true;
      }
      if (isImported(entry)) imported++;
      return false;
    },
  });
  // The next call then need not read the assistant's files.
  if (loaded.length > 0) addNote(call, { seen: loaded });
  return found;
}
