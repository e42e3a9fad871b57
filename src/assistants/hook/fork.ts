// A fork has a new id, and its event does not name its parent. Only its transcript tells which block it has.
import { chooseMarkers } from "../assistant.js";
import type { Call } from "./call.js";
import { listKeys } from "./changes.js";
import type { Chat } from "./chats.js";

/** `chat` with the block that it was forked with. Nothing if the transcript shows none. */
export async function inheritBlock(call: Call, chat: Chat): Promise<Chat | undefined> {
  const [open] = chooseMarkers(call.assistant, "memory");
  const texts = await call.assistant.readInjected?.(call.event.transcript).catch(() => []);
  const text = texts?.find((given) => given.startsWith(`${open}\n`));
  return text ? { ...chat, block: listKeys(call, { text: `${text.trimEnd()}\n`, seen: [], shown: [] }) } : undefined;
}
