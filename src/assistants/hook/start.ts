import { openContext } from "../../context/inject.js";
import { inert } from "../../context/render-block.js";
import type { Store } from "../../core/store.js";
import { unconfirmedNote } from "../../inbox/unconfirmed.js";
import { localize } from "../../messages/catalogue.js";
import { say } from "../../messages/hook.js";
import { noteShown } from "../../store/notes.js";
import { readAgentRule } from "../../store/rules.js";
import { type Answer, type Assistant, chooseMarkers, MAX_CONTEXT_BYTES } from "../assistant.js";
import { measureFile } from "../files.js";
import { type Call, nameSource } from "./call.js";
import { noteDelivery } from "./chats.js";

const REPEAT_WINDOW_MS = 10_000;

/** What a chat starts out with. */
interface Opening {
  /** The block, the unconfirmed facts and the rule, together within the cap. */
  text: string;
  /** The ids of the entries in it. */
  shown: string[];
  omitted: number;
  /** The ids of the proposals in it. */
  unconfirmed: string[];
}

/** Writes nothing. */
export async function buildOpening(store: Store, assistant: Assistant, chat?: string): Promise<Opening> {
  const context = await openContext(store, { markers: chooseMarkers(assistant, "memory") });
  const { language } = context.source.document;
  const [open, close] = chooseMarkers(assistant, "update_rule");
  const rule = await readAgentRule(store, language);
  const note = unconfirmedNote(store, language, chat);
  const ending = (note.text && `\n${note.text}`) + (rule && `\n${open}\n${inert(rule)}\n${close}\n`);
  const { text, shown, omitted } = context.full(MAX_CONTEXT_BYTES - Buffer.byteLength(ending));
  return { text: text + ending, shown: shown.map(({ id }) => id), omitted: omitted.length, unconfirmed: note.ids };
}

/** Hands over the opening, and notes that the chat has it. */
export async function deliver(call: Call): Promise<Opening> {
  const { store, assistant, event, chat } = call;
  const isContinued = event.source !== "startup";
  const opening = await buildOpening(store, assistant, isContinued ? nameSource(call) : undefined);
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
