// What follows once a tool call has found something to say.
import type { WorkHit, WorkRecall } from "../../context/recall-work.js";
import { localDay } from "../../core/dates.js";
import { isImported } from "../../core/entry.js";
import { noteUse } from "../../store/usage.js";
import type { Answer } from "../assistant.js";
import type { Call } from "./call.js";
import { addNote, type Chat, MAX_RECALLED_BYTES, readChat } from "./chats.js";
import { MAX_PER_FILE, recallForChat } from "./file-recall.js";
import { noteMarks } from "./marks.js";
import { planBlock } from "./recalled.js";

/** A file whose entries a call has no room for is still new at its next touch. */
const MAX_FOR_FILES = 9;

/** The best, of which the last gives way to a learned entry if all are imported. */
export function chooseForFile(hits: readonly WorkHit[]): WorkHit[] {
  const best = hits.slice(0, MAX_PER_FILE);
  const learned = hits.find(({ entry }) => !isImported(entry));
  return learned && !best.includes(learned) ? [...best.slice(0, -1), learned] : best;
}

/** Up to three entries about each file, none of them `taken` or another file's. */
async function chooseForEachFile(
  call: Call,
  chat: Chat,
  files: readonly string[],
  found: readonly WorkHit[],
  taken: Set<string>,
): Promise<Map<string, WorkHit[]>> {
  const byFile = new Map<string, WorkHit[]>();
  let room = found.length > 0 ? MAX_FOR_FILES : 0;
  for (const file of files) {
    if (room < MAX_PER_FILE) break;
    const about = files.length === 1 ? found : (await recallForChat(call, chat, [file], "", taken)).aboutFiles;
    const hits = chooseForFile(about.filter(({ entry }) => !taken.has(entry.id)));
    for (const { entry } of hits) taken.add(entry.id);
    room -= hits.length;
    byFile.set(file, hits);
  }
  return byFile;
}

export async function answerWork(
  call: Call,
  chat: Chat,
  files: string[],
  found: WorkRecall,
  room: number,
): Promise<Answer> {
  const quotedIds = found.quoted.map(({ entry }) => entry.id);
  const byFile = await chooseForEachFile(call, chat, files, found.aboutFiles, new Set([...chat.seen, ...quotedIds]));
  const hits = [...found.quoted, ...[...byFile.values()].flat()];
  const block = await planBlock(call, hits, Math.min(room, MAX_RECALLED_BYTES - chat.recalledBytes));
  const { ids } = block;
  if (ids.length === 0) return {};
  const touched = [...byFile]
    .filter(([, own]) => own.some(({ entry }) => ids.includes(entry.id)))
    .map(([file]) => file);
  const quoted = quotedIds.filter((id) => ids.includes(id));
  const note = { ...noteMarks(block.marked), event: "", seen: ids, quoted, touched, recalledBytes: block.bytes };
  const noted = addNote(call, note);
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
