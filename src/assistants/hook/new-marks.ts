// Tells a chat of the marks that its entries have gained since it was given them.
import { markDoubts } from "../../check/marks.js";
import { type Entry, idShortener } from "../../core/entry.js";
import { attempt } from "../../core/errors.js";
import { keepsText, type PublicOperation } from "../../core/operation.js";
import { say } from "../../messages/hook.js";
import { maskedDocument, readMemory } from "../../store/memory-file.js";
import { MAX_CONTEXT_BYTES } from "../assistant.js";
import { type Call, nameSource } from "./call.js";
import { addNote, type Chat, MAX_RECALLED_BYTES } from "./chats.js";
import { keysOfMark, noteMarks } from "./marks.js";
import { layOutBlock, type Recalled } from "./recalled.js";

/** A switch to an old branch may mark dozens of entries, and must leave room for recall. The rest come next time. */
const MAX_BYTES_AT_ONCE = 4000;

/** Those of the project's entries that the chat was given and that are still live or have only aged. */
async function listHeld({ store }: Call, chat: Chat): Promise<Recalled[]> {
  const { entries } = maskedDocument(await readMemory(store));
  const shorten = idShortener(entries);
  const seen = new Set(chat.seen);
  const live = entries.filter(({ id }) => seen.has(id));
  for (const { id } of live) seen.delete(id);
  const aged = seen.size > 0 ? await (await import("../../context/recall-work.js")).recallByIds(store, seen) : [];
  return [...live.map((entry): Recalled => ({ entry, place: "memory", shortId: shorten(entry.id) })), ...aged];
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

/** The block of the chat's entries that have a new mark at `head`, within `room` bytes. It notes what it tells. */
export async function tellNewMarks(call: Call, chat: Chat, head: string, room = MAX_CONTEXT_BYTES): Promise<string> {
  const { language } = await readMemory(call.store);
  const held = await listHeld(call, chat);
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
  const left = MAX_RECALLED_BYTES - chat.recalledBytes;
  const heading = say.newMarks()[language];
  const block = layOutBlock(call, news, Math.min(room, left, MAX_BYTES_AT_ONCE), { language, marks, heading });
  const hasMore = block.ids.length < news.length && left > Math.min(room, MAX_BYTES_AT_ONCE);
  const note = { ...noteMarks(block.marked, hasMore ? "" : head), recalledBytes: block.bytes };
  // Without a note, every hook would say the same again.
  const noted = addNote(call, note);
  return noted ? block.render((id) => isNews(id, noted.before)) : "";
}
