import { inert } from "../../markdown/context-block.js";
import { localDay } from "../../memory/dates.js";
import type { Language } from "../../memory/section.js";
import { unconfirmedNote } from "../../operations/pending.js";
import { personalStoreFor, readAgentRule } from "../../operations/sources.js";
import { readCache, writeCache } from "../../store/cache.js";
import { readMemorySource } from "../../store/memory-file.js";
import { readSettings } from "../../store/settings.js";
import type { Store } from "../../store/store.js";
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

/** The full block, as it was fitted into `room` bytes. */
interface Fitted extends Omit<Opening, "hasUnconfirmed"> {
  language: Language;
  room: number;
}

/** Reading the memory and fitting it to the cap is most of the start hook's work, so the last block is kept. */
export async function openingFor(store: Store, host: Host): Promise<Opening> {
  const { budget, personal } = readSettings(store);
  // Purging a personal entry clears only the personal memory's cache, so none may get into a project's.
  const mayCache = !(personal && personalStoreFor(store));
  const name = `block-${host.name}`;
  // No text file holds a NUL, so no key starts with another.
  const keyOf = (source: string): Buffer => Buffer.from(`${budget} ${localDay(new Date())} ${source}\0`);
  const key = keyOf(readMemorySource(store));
  const saved = mayCache ? readCache(store, name) : undefined;
  const kept: Fitted | undefined = saved?.subarray(0, key.length).equals(key)
    ? JSON.parse(saved.toString("utf8", key.length))
    : undefined;
  const keptEnding = kept && endingOf(store, host, kept.language);
  if (kept && keptEnding && stillFits(kept, keptEnding.room)) return joined(kept, keptEnding);

  const { openContext } = await import("../../operations/inject.js");
  const { fullBlock } = await import("../../operations/context.js");
  const { material } = await openContext(store, { markers: markersFor(host, "memory") });
  const { language, source } = material.document;
  const ending = keptEnding ?? endingOf(store, host, language);
  const { text, shown, omitted } = fullBlock({ ...material, maxBytes: ending.room }, budget);
  const fitted = { text, shown: shown.map(({ id }) => id), omitted: omitted.length, language, room: ending.room };
  if (mayCache) writeCache(store, name, Buffer.concat([keyOf(source), Buffer.from(JSON.stringify(fitted))]));
  return joined(fitted, ending);
}

const stillFits = (block: Fitted, room: number): boolean =>
  block.omitted === 0 ? Buffer.byteLength(block.text) <= room : block.room === room;

/** What follows the block, and the room that it leaves. */
interface Ending {
  text: string;
  room: number;
  hasUnconfirmed: boolean;
}

function endingOf(store: Store, host: Host, language: Language): Ending {
  const [open, close] = markersFor(host, "update_rule");
  const rule = readAgentRule(store, language);
  const unconfirmed = unconfirmedNote(store, language);
  const text = (unconfirmed && `\n${unconfirmed}`) + (rule && `\n${open}\n${inert(rule)}\n${close}\n`);
  return { text, room: MAX_CONTEXT_BYTES - Buffer.byteLength(text), hasUnconfirmed: unconfirmed !== "" };
}

const joined = ({ text, shown, omitted }: Fitted, ending: Ending): Opening => ({
  text: text + ending.text,
  shown,
  omitted,
  hasUnconfirmed: ending.hasUnconfirmed,
});
