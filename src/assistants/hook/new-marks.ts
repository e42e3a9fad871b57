// Tells a chat of the marks that its entries have gained since it was given them, and of those that no longer count.
import { markDoubts } from "../../check/marks.js";
import { type Entry, idShortener } from "../../core/entry.js";
import { attempt } from "../../core/errors.js";
import { keepsText, type PublicOperation } from "../../core/operation.js";
import { say } from "../../messages/hook.js";
import { maskedDocument, readMemory } from "../../store/memory-file.js";
import { MAX_CONTEXT_BYTES } from "../assistant.js";
import { type Call, nameSource } from "./call.js";
import { addNote, type Chat, MAX_RECALLED_BYTES, readChat } from "./chats.js";
import { keyOfWithdrawal, keysOfMark, noteMarks } from "./marks.js";
import { layOutBlock, type Recalled } from "./recalled.js";

/** A switch to an old branch may mark dozens of entries, and must leave room for recall. The rest come next time. */
const MAX_BYTES_AT_ONCE = 4000;

const limitRoom = ({ recalledBytes }: Chat, room: number): number =>
  Math.min(room, MAX_BYTES_AT_ONCE, MAX_RECALLED_BYTES - recalledBytes);

/** Whether a later hook could tell what does not fit now. */
const hasBudgetBeyond = (chat: Chat, room: number): boolean =>
  MAX_RECALLED_BYTES - chat.recalledBytes > limitRoom(chat, room);

/** The project's entries that the chat was given: those that are live or have only aged, and the ids of the others. */
async function listHeld({ store }: Call, chat: Chat): Promise<{ held: Recalled[]; retired: string[] }> {
  const { entries } = maskedDocument(await readMemory(store));
  const shorten = idShortener(entries);
  const seen = new Set(chat.seen);
  const live = entries.filter(({ id }) => seen.has(id));
  for (const { id } of live) seen.delete(id);
  const held = live.map((entry): Recalled => ({ entry, place: "memory", shortId: shorten(entry.id) }));
  if (seen.size === 0) return { held, retired: [] };
  const { current, retired } = await (await import("../../context/recall-work.js")).recallByIds(store, seen);
  return { held: [...held, ...current], retired };
}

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

/** What has become of the chat's entries as of `head`, within `room` bytes. It notes what it tells. */
export async function tellChanges(call: Call, chat: Chat, head: string, room = MAX_CONTEXT_BYTES): Promise<string> {
  const { held, retired } = await listHeld(call, chat);
  const untold = retired.filter((id) => !chat.marked.includes(keyOfWithdrawal(id)));
  if (untold.length === 0) return tellNewMarks(call, chat, held, head, room);
  const { tellWithdrawn } = await import("./withdrawn.js");
  const { text, isWhole } = await tellWithdrawn(call, chat, untold, limitRoom(chat, room));
  const hasMore = !isWhole && hasBudgetBeyond(chat, room);
  return text + (await tellNewMarks(call, readChat(call), held, hasMore ? "" : head, room - Buffer.byteLength(text)));
}

/** The block of those of `held` that have a new mark. */
async function tellNewMarks(call: Call, chat: Chat, held: Recalled[], head: string, room: number): Promise<string> {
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
