import type { Entry } from "../core/entry.js";
import { attempt } from "../core/errors.js";
import { entryId } from "../core/id.js";
import { cleanText, type Operation } from "../core/operation.js";
import { SECTIONS } from "../core/section.js";

/** The texts behind the ids that a write is likely to look for in the archive. */
export interface KnownTexts {
  add(items: readonly (Operation | { text: string })[]): void;
  find(id: string): string | undefined;
}

export function makeKnownTexts(live: readonly Entry[]): KnownTexts {
  const byId = new Map(live.map(({ id, text }) => [id, text]));
  /** Texts whose ids in each section have yet to be made, the likeliest last. */
  let waiting: string[] = [];
  return {
    add(items) {
      for (const item of items) if ("entry" in item) byId.set(item.entry.id, item.entry.text);
      // A rewrite repeats every live text, and the archive is asked about the new ones.
      const stored = new Set(live.map(({ text }) => text));
      const texts = items.flatMap((item) => ("text" in item ? item.text : [])).reverse();
      waiting = [...texts.filter((text) => stored.has(text)), ...waiting, ...texts.filter((text) => !stored.has(text))];
    },
    find(id) {
      while (!byId.has(id) && waiting.length > 0) {
        const text = attempt(() => cleanText(waiting.pop() as string));
        if (text) for (const section of SECTIONS) byId.set(entryId(section, text), text);
      }
      return byId.get(id);
    },
  };
}
