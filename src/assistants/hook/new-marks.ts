// Tells a chat of the marks that its entries have gained since it was given them.
import { markDoubts } from "../../check/marks.js";
import type { Entry } from "../../core/entry.js";
import { attempt } from "../../core/errors.js";
import { keepsText, type PublicOperation } from "../../core/operation.js";
import { say } from "../../messages/hook.js";
import { readMemory } from "../../store/memory-file.js";
import { type Call, nameSource } from "./call.js";
import { addNote, type Chat, MAX_RECALLED_BYTES } from "./chats.js";
import { keysOfMark, noteMarks } from "./marks.js";
import { layOutBlock, type Recalled } from "./recalled.js";

/** A switch to an old branch may mark dozens of entries, and must leave room for recall. The rest come next time. */
const MAX_BYTES_AT_ONCE = 4000;

export const limitRoom = ({ recalledBytes }: Chat, room: number): number =>
  Math.min(room, MAX_BYTES_AT_ONCE, MAX_RECALLED_BYTES - recalledBytes);

/** Whether a later hook could tell what does not fit now. */
export const hasBudgetBeyond = (chat: Chat, room: number): boolean =>
  MAX_RECALLED_BYTES - chat.recalledBytes > limitRoom(chat, room);

/** Whether `operation` takes the entry away, rewords it, or drops each path that `mark` is about. */
function answersMark(operation: PublicOperation, { paths }: Entry, mark: string): boolean {
  if (operation.op !== "update") return operation.op === "remove";
  if (!keepsText(operation)) return true;
  const dropped = paths.filter((path) => operation.paths?.includes(path) === false);
  return mark.split("; ").every((reason) => dropped.some((path) => reason.includes(path)));
}

/** Those of `marked` that the chat has not yet mended by a proposal that waits in the inbox. */
async function dropMended(call: Call, marked: Recalled[], marks: ReadonlyMap<string, string>): Promise<Recalled[]> {
  if (marked.length === 0) return marked;
  const { readProposal, scanInbox } = await import("../../store/inbox.js");
  const waiting = attempt(() => scanInbox(call.store).slots.flatMap((slot) => readProposal(slot) ?? [])) ?? [];
  const own = waiting.filter(({ source, seconder, stale }) => !stale && [source, seconder].includes(nameSource(call)));
  const isMended = (entry: Entry): boolean =>
    own.some(
      ({ target, operation }) => target === entry.id && answersMark(operation, entry, marks.get(entry.id) ?? ""),
    );
  return marked.filter(({ entry }) => !isMended(entry));
}

/** The block of those of `held` that have a new mark at `head`. It notes what it tells. */
export async function tellNewMarks(
  call: Call,
  chat: Chat,
  held: Recalled[],
  head: string,
  room: number,
): Promise<string> {
  const { language } = await readMemory(call.store);
  const marks = await markDoubts(
    call.store,
    held.map(({ entry }) => entry),
    language,
  );
  const isNews = (id: string, { marked }: Chat): boolean =>
    keysOfMark(id, marks.get(id)).some((key) => !marked.includes(key));
  const news = await dropMended(
    call,
    held.filter(({ entry }) => isNews(entry.id, chat)),
    marks,
  );
  const heading = say.newMarks()[language];
  const block = layOutBlock(call, news, limitRoom(chat, room), { language, marks, heading });
  const hasMore = block.ids.length < news.length && hasBudgetBeyond(chat, room);
  const note = { ...noteMarks(block.marked, hasMore ? "" : head), recalledBytes: block.bytes };
  // Without a note, every hook would say the same again.
  const noted = addNote(call, note);
  return noted ? block.render((id) => isNews(id, noted.before)) : "";
}
