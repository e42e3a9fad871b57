import { inert } from "../../markdown/context-block.js";
import { type ContextBlock, fullBlock } from "../../operations/context.js";
import { noteInjected, openContext } from "../../operations/inject.js";
import { unconfirmedNote } from "../../operations/pending.js";
import { readAgentRule } from "../../operations/sources.js";
import { readSettings } from "../../store/settings.js";
import type { Store } from "../../store/store.js";
import { type Answer, type Host, MAX_CONTEXT_BYTES, markersFor } from "../hosts/host.js";
import type { Call } from "./call.js";
import { noteDelivery } from "./chats.js";
import { transcriptSize } from "./compaction.js";

const REPEAT_WINDOW_MS = 10_000;

export interface Opening {
  /** The block, the unconfirmed facts and the rule, together within the cap. */
  text: string;
  block: ContextBlock;
  hasUnconfirmed: boolean;
}

/** What a chat starts out with. This writes nothing. */
export async function openingFor(store: Store, host: Host): Promise<Opening> {
  const { material } = await openContext(store, { markers: markersFor(host, "memory") });
  const { language } = material.document;
  const [open, close] = markersFor(host, "update_rule");
  const rule = readAgentRule(store, language);
  const unconfirmed = unconfirmedNote(store, language);
  const rest = (unconfirmed && `\n${unconfirmed}`) + (rule && `\n${open}\n${inert(rule)}\n${close}\n`);
  const maxBytes = MAX_CONTEXT_BYTES - Buffer.byteLength(rest);
  const block = fullBlock({ ...material, maxBytes }, readSettings(store).budget);
  return { text: block.text + rest, block, hasUnconfirmed: unconfirmed !== "" };
}

/** Hands over the opening, and notes that the chat has it. */
export async function deliver({ store, host, chat }: Call): Promise<Opening> {
  const opening = await openingFor(store, host);
  chat.seen = [...new Set([...chat.seen, ...opening.block.shown.map(({ id }) => id)])];
  chat.isOwed = false;
  noteInjected(store, opening.block);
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
  const { text, hasUnconfirmed } = await deliver(call);
  chat.startSource = source;
  chat.startTime = Date.now();
  const reminder = "claude-mem: proposed facts are waiting for you. Run `claude-mem review`.";
  return { context: text, message: hasUnconfirmed && source === "startup" ? reminder : undefined };
}
