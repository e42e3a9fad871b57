// Follows the entries that a chat was given, once HEAD has moved.
import { idShortener } from "../../core/entry.js";
import { maskedDocument, readMemory } from "../../store/memory-file.js";
import { MAX_CONTEXT_BYTES } from "../assistant.js";
import type { Call } from "./call.js";
import { type Chat, readChat } from "./chats.js";
import { isWithdrawn } from "./marks.js";
import { hasBudgetBeyond, limitRoom, tellNewMarks } from "./new-marks.js";
import type { Recalled } from "./recalled.js";

/** Of the entries that the chat was given, the project's that are live or aged, and the ids of those that are gone. */
async function listHeld({ store }: Call, chat: Chat): Promise<{ held: Recalled[]; gone: string[] }> {
  const { entries } = maskedDocument(await readMemory(store));
  const shorten = idShortener(entries);
  const missing = new Set(chat.seen);
  const live = entries.filter(({ id }) => missing.delete(id));
  const others =
    missing.size > 0 ? await (await import("../../context/recall-work.js")).recallByIds(store, missing) : [];
  for (const { entry } of others) missing.delete(entry.id);
  const held = [
    ...live.map((entry): Recalled => ({ entry, place: "memory", shortId: shorten(entry.id) })),
    ...others.filter(({ place }) => place !== "personal"),
  ];
  return { held, gone: [...missing] };
}

/** What has become of the chat's entries as of `head`, within `room` bytes. It notes what it tells. */
export async function tellChanges(call: Call, chat: Chat, head: string, room = MAX_CONTEXT_BYTES): Promise<string> {
  const { held, gone } = await listHeld(call, chat);
  const news = {
    gone: gone.filter((id) => !isWithdrawn(chat, id)),
    returned: held.flatMap(({ entry: { id, section } }) => (section !== "summary" && isWithdrawn(chat, id) ? id : [])),
  };
  if (news.gone.length + news.returned.length === 0) return tellNewMarks(call, chat, held, head, room);

  const { tellWithdrawn } = await import("./withdrawn.js");
  const { text, isWhole } = await tellWithdrawn(call, chat, news, limitRoom(chat, room));
  const hasMore = !isWhole && hasBudgetBeyond(chat, room);
  return text + (await tellNewMarks(call, readChat(call), held, hasMore ? "" : head, room - Buffer.byteLength(text)));
}
