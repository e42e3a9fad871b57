// Follows the entries that a chat was given, once HEAD has moved.
import { idShortener } from "../../core/entry.js";
import { maskedDocument, readMemory } from "../../store/memory-file.js";
import { MAX_CONTEXT_BYTES } from "../assistant.js";
import type { Call } from "./call.js";
import { type Chat, readChat } from "./chats.js";
import { isWithdrawn } from "./marks.js";
import { hasBudgetBeyond, limitRoom, tellNewMarks } from "./new-marks.js";
import type { Recalled } from "./recalled.js";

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

/** What has become of the chat's entries as of `head`, within `room` bytes. It notes what it tells. */
export async function tellChanges(call: Call, chat: Chat, head: string, room = MAX_CONTEXT_BYTES): Promise<string> {
  const { held, retired } = await listHeld(call, chat);
  const untold = retired.filter((id) => !isWithdrawn(chat, id));
  const returned = held.filter(({ entry }) => isWithdrawn(chat, entry.id));
  if (untold.length + returned.length === 0) return tellNewMarks(call, chat, held, head, room);

  const { tellReturned, tellWithdrawn } = await import("./withdrawn.js");
  const limit = limitRoom(chat, room);
  const gone = await tellWithdrawn(call, chat, untold, limit);
  const back = await tellReturned(call, returned, limit - Buffer.byteLength(gone.text));
  const text = gone.text + back.text;
  const hasMore = !(gone.isWhole && back.isWhole) && hasBudgetBeyond(chat, room);
  return text + (await tellNewMarks(call, readChat(call), held, hasMore ? "" : head, room - Buffer.byteLength(text)));
}
