import { openContext } from "../context/inject.js";
import { inert } from "../context/render-block.js";
import type { Store } from "../core/store.js";
import { unconfirmedNote } from "../inbox/unconfirmed.js";
import { readAgentRule } from "../store/rules.js";
import { type Assistant, chooseMarkers, MAX_CONTEXT_BYTES } from "./assistant.js";

/** What a chat starts out with. */
export interface Opening {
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
