// What follows once a tool call has found something to say.
import { recallForWork, type WorkHit, type WorkRecall } from "../../context/recall-work.js";
import { localDay } from "../../core/dates.js";
import { noteUse } from "../../store/usage.js";
import { type Answer, MAX_CONTEXT_BYTES } from "../assistant.js";
import type { Call } from "./call.js";
import { addNote, type Chat, MAX_RECALLED_BYTES, readChat } from "./chats.js";
import { planBlock } from "./recalled.js";

const MAX_PER_FILE = 3;
/** A file whose entries a call has no room for is still new at its next touch. */
const MAX_FOR_FILES = 9;

/** Up to three entries about each file, none of them `taken` or another file's. */
async function shareOut(
  { store, event }: Call,
  files: readonly string[],
  found: readonly WorkHit[],
  taken: Set<string>,
): Promise<Map<string, WorkHit[]>> {
  const byFile = new Map<string, WorkHit[]>();
  let room = found.length > 0 ? MAX_FOR_FILES : 0;
  for (const file of files) {
    if (room < MAX_PER_FILE) break;
    const about =
      files.length === 1
        ? found
        : (await recallForWork(store, { files: [file], output: "", exclude: taken })).aboutFiles;
    const allowed = about.filter(({ entry, place }) => !taken.has(entry.id) && !(event.agent && place === "personal"));
    const hits = allowed.slice(0, MAX_PER_FILE);
    for (const { entry } of hits) taken.add(entry.id);
    room -= hits.length;
    byFile.set(file, hits);
  }
  return byFile;
}

export async function answerWork(call: Call, chat: Chat, files: string[], found: WorkRecall): Promise<Answer> {
  const quotedIds = found.quoted.map(({ entry }) => entry.id);
  const byFile = await shareOut(call, files, found.aboutFiles, new Set([...chat.seen, ...quotedIds]));
  const hits = [...found.quoted, ...[...byFile.values()].flat()];
  const block = await planBlock(call, hits, Math.min(MAX_CONTEXT_BYTES, MAX_RECALLED_BYTES - chat.recalledBytes));
  const { ids } = block;
  if (ids.length === 0) return {};
  const touched = [...byFile]
    .filter(([, own]) => own.some(({ entry }) => ids.includes(entry.id)))
    .map(([file]) => file);
  const quoted = quotedIds.filter((id) => ids.includes(id));
  const noted = addNote(call, { event: "", seen: ids, quoted, touched, recalledBytes: block.bytes });
  // Without a note, every call would say the same again.
  if (!noted) return {};
  const isReminder = (id: string): boolean => quoted.includes(id) && chat.seen.includes(id);
  const context = block.render((id) => !(isReminder(id) ? noted.before.quoted : noted.before.seen).includes(id));
  if (context) noteUse(call.store, ids, localDay(new Date()));
  return { context };
}

/** The block of the project that a chat has just moved to. */
export async function answerMove(call: Call, origin: string): Promise<Answer> {
  const { prepareLate, finishDelivery } = await import("./start.js");
  const delivery = await prepareLate(call, readChat(call), origin);
  const noted = addNote(call, { ...delivery.note, event: "move" });
  if (!noted || noted.isRepeat) return {};
  finishDelivery(call, delivery);
  return { context: delivery.text };
}
