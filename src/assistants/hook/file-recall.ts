// Which entries about files a chat is given.
import { recallForWork, type UnwantedTest, type WorkRecall } from "../../context/recall-work.js";
import { isImported } from "../../core/entry.js";
import { isHardRule } from "../../core/hard-rule.js";
import type { Call } from "./call.js";
import { addNote, type Chat, MAX_RECALLED_BYTES } from "./chats.js";
import { type LoadedTest, makeLoadedTest } from "./loaded.js";

export const MAX_PER_FILE = 3;
/** A package's long guide is about each of its files, and must leave room for what was learned about later ones. */
const MAX_BYTES_FOR_IMPORTED = MAX_RECALLED_BYTES / 4;

/** Tests whether an entry about a file is passed over: it is one imported entry too many, or the assistant has it. */
export function makeSurplusTest(isLoaded: LoadedTest, recalledBytes: number): UnwantedTest {
  const isNearlyFull = recalledBytes >= MAX_BYTES_FOR_IMPORTED;
  return async ({ entry, place }, listed) => {
    const imported = listed.filter((hit) => isImported(hit.entry)).length;
    if (isImported(entry) && (imported === MAX_PER_FILE || (isNearlyFull && !isHardRule(entry.text)))) return true;
    return isLoaded({ entry, place });
  };
}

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
  const isSurplus = makeSurplusTest(async (hit) => {
    if (!(await isLoaded(hit))) return false;
    loaded.push(hit.entry.id);
    return true;
  }, chat.recalledBytes);
  const found = await recallForWork(call.store, {
    isLast: true,
    files,
    output,
    exclude: taken,
    isUnwanted: async (hit, listed) => (call.event.agent !== "" && hit.place === "personal") || isSurplus(hit, listed),
  });
  // The next call then need not read the assistant's files.
  if (loaded.length > 0) addNote(call, { seen: loaded });
  return found;
}
