import { noteShown } from "../../store/notes.js";
import type { Answer } from "../assistant.js";
import { type Call, sourceOf } from "./call.js";
import { noteDelivery } from "./chats.js";
import { transcriptSize } from "./compaction.js";
import { type Opening, openingFor } from "./opening.js";

const REPEAT_WINDOW_MS = 10_000;

/** Hands over the opening, and notes that the chat has it. */
export async function deliver(call: Call): Promise<Opening> {
  const { store, host, event, chat } = call;
  const isContinued = event.source !== "startup";
  const opening = await openingFor(store, host, isContinued ? sourceOf(call) : undefined);
  // The opening then gives the ids of the chat's own proposals, and a chat is told nothing twice.
  if (isContinued) chat.proposed = chat.proposed.filter((id) => !opening.unconfirmed.includes(id));
  chat.seen = [...new Set([...chat.seen, ...opening.shown])];
  chat.isOwed = false;
  noteShown(store, opening.shown);
  noteDelivery(store, host);
  return opening;
}

export async function onStart(call: Call): Promise<Answer> {
  const { host, event, chat } = call;
  const { source } = event;
  const isRecent = Math.abs(Date.now() - chat.startTime) < REPEAT_WINDOW_MS;
  if (isRecent && host.repeatsStart?.(source, chat.startSource)) {
    chat.startSource = source;
    return {};
  }
  if (source !== "resume") chat.seen = [];
  // Should the memory turn out to be broken, the first prompt after its repair brings it.
  chat.isOwed = true;
  chat.reported = "";
  if (host.compactionMark) chat.searchedBytes = transcriptSize(event.transcript);
  if (source === host.discardsStart) return {};
  const { text, unconfirmed } = await deliver(call);
  chat.startSource = source;
  chat.startTime = Date.now();
  const reminder = "claude-mem: proposed facts are waiting for you. Run `claude-mem review`.";
  return { context: text, message: unconfirmed.length > 0 && source === "startup" ? reminder : undefined };
}
