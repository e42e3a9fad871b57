import { localize } from "../../messages/catalogue.js";
import { say } from "../../messages/hook.js";
import { noteShown } from "../../store/notes.js";
import type { Answer } from "../assistant.js";
import { measureFile } from "../files.js";
import { buildOpening, type Opening } from "../opening.js";
import { type Call, nameSource } from "./call.js";
import { noteDelivery } from "./chats.js";

const REPEAT_WINDOW_MS = 10_000;

/** Hands over the opening, and notes that the chat has it. */
export async function deliver(call: Call): Promise<Opening> {
  const { store, assistant, event, chat } = call;
  const isContinued = event.source !== "startup";
  const opening = await buildOpening(store, assistant, { chat: isContinued ? nameSource(call) : undefined });
  // The opening then gives the ids of the chat's own proposals, and a chat is told nothing twice.
  if (isContinued) chat.proposed = chat.proposed.filter((id) => !opening.unconfirmed.includes(id));
  chat.seen = [...new Set([...chat.seen, ...opening.shown])];
  chat.isOwed = false;
  noteShown(store, opening.shown);
  noteDelivery(store, assistant);
  return opening;
}

export async function onStart(call: Call): Promise<Answer> {
  const { assistant, event, chat } = call;
  const { source } = event;
  const isRecent = Math.abs(Date.now() - chat.startTime) < REPEAT_WINDOW_MS;
  if (isRecent && assistant.repeatsStart?.(source, chat.startSource)) {
    chat.startSource = source;
    return {};
  }
  if (source !== "resume") chat.seen = [];
  // Should the memory turn out to be broken, the first prompt after its repair brings it.
  chat.isOwed = true;
  chat.reported = "";
  if (assistant.compactionText) chat.searchedBytes = measureFile(event.transcript);
  if (source === assistant.discardsStart) return {};
  const { text, unconfirmed } = await deliver(call);
  chat.startSource = source;
  chat.startTime = Date.now();
  return {
    context: text,
    message: unconfirmed.length > 0 && source === "startup" ? localize(say.waiting()) : undefined,
  };
}
