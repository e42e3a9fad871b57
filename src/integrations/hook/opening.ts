import { inert } from "../../markdown/context-block.js";
import { localDay } from "../../memory/dates.js";
import { unconfirmedNote } from "../../operations/pending.js";
import { personalStoreFor, readAgentRule } from "../../operations/sources.js";
import { readCache, writeCache } from "../../store/cache.js";
import { readStoreFile } from "../../store/files.js";
import { readMemorySource } from "../../store/memory-file.js";
import { readSettings } from "../../store/settings.js";
import { RULE_FILE, type Store } from "../../store/store.js";
import { type Host, MAX_CONTEXT_BYTES, markersFor } from "../hosts/host.js";

/** What a chat starts out with. */
export interface Opening {
  /** The block, the unconfirmed facts and the rule, together within the cap. */
  text: string;
  /** The ids of the entries in it. */
  shown: string[];
  omitted: number;
  hasUnconfirmed: boolean;
}

/** Fitting a full memory to the cap is most of the start hook's work, so the last result is kept. */
export async function openingFor(store: Store, host: Host): Promise<Opening> {
  const { budget, personal } = readSettings(store);
  // Purging a personal entry clears only the personal memory's cache, so none may get into a project's.
  if (personal && personalStoreFor(store)) return compose(store, host);
  const name = `opening-${host.name}`;
  const key = inputsOf(store, budget);
  const cached = readCache(store, name);
  if (cached?.subarray(0, key.length).equals(key)) return JSON.parse(cached.toString("utf8", key.length));
  const opening = await compose(store, host);
  // An edit in the meantime would file this under the wrong text.
  if (key.equals(inputsOf(store, budget)))
    writeCache(store, name, Buffer.concat([key, Buffer.from(JSON.stringify(opening))]));
  return opening;
}

/** Everything that the opening is made from. No text file holds the NUL that ends it. */
function inputsOf(store: Store, budget?: number): Buffer {
  const others = [budget, localDay(new Date()), readStoreFile(store, RULE_FILE), unconfirmedNote(store, "en")];
  return Buffer.from(`${JSON.stringify(others)}${readMemorySource(store)}\0`);
}

async function compose(store: Store, host: Host): Promise<Opening> {
  const { openContext } = await import("../../operations/inject.js");
  const { fullBlock } = await import("../../operations/context.js");
  const { material } = await openContext(store, { markers: markersFor(host, "memory") });
  const { language } = material.document;
  const [open, close] = markersFor(host, "update_rule");
  const rule = readAgentRule(store, language);
  const unconfirmed = unconfirmedNote(store, language);
  const rest = (unconfirmed && `\n${unconfirmed}`) + (rule && `\n${open}\n${inert(rule)}\n${close}\n`);
  const maxBytes = MAX_CONTEXT_BYTES - Buffer.byteLength(rest);
  const { text, shown, omitted } = fullBlock({ ...material, maxBytes }, readSettings(store).budget);
  return {
    text: text + rest,
    shown: shown.map(({ id }) => id),
    omitted: omitted.length,
    hasUnconfirmed: unconfirmed !== "",
  };
}
