import { inert } from "../../markdown/context-block.js";
import { openContext } from "../../operations/inject.js";
import { unconfirmedNote } from "../../operations/pending.js";
import { readAgentRule } from "../../operations/sources.js";
import type { Store } from "../../store/store.js";
import { type Host, MAX_CONTEXT_BYTES, markersFor } from "../hosts/host.js";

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
