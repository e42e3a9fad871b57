import { openContext } from "../../context/inject.js";
import { inert } from "../../context/render-block.js";
import type { Store } from "../../core/store.js";
import { unconfirmedNote } from "../../inbox/pending.js";
import { readAgentRule } from "../../store/rules.js";
import { type Host, MAX_CONTEXT_BYTES, markersFor } from "../assistant.js";

/** What a chat starts out with. */
export interface Opening {
  /** The block, the unconfirmed facts and the rule, together within the cap. */
  text: string;
  /** The ids of the entries in it. */
  shown: string[];
  omitted: number;
  /** The ids of the candidates in it. */
  unconfirmed: string[];
}

/** Writes nothing. */
export async function openingFor(store: Store, host: Host, chat?: string): Promise<Opening> {
  const context = await openContext(store, { markers: markersFor(host, "memory") });
  const { language } = context.material.document;
  const [open, close] = markersFor(host, "update_rule");
  const rule = await readAgentRule(store, language);
  const unconfirmed = unconfirmedNote(store, language, chat);
  const ending = (unconfirmed.text && `\n${unconfirmed.text}`) + (rule && `\n${open}\n${inert(rule)}\n${close}\n`);
  const { text, shown, omitted } = context.full(MAX_CONTEXT_BYTES - Buffer.byteLength(ending));
  return {
    text: text + ending,
    shown: shown.map(({ id }) => id),
    omitted: omitted.length,
    unconfirmed: unconfirmed.ids,
  };
}
