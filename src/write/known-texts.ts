import type { Entry } from "../core/entry.js";
import { attempt } from "../core/errors.js";
import { entryId } from "../core/id.js";
import { cleanText, type Operation } from "../core/operation.js";
import { SECTIONS } from "../core/section.js";

/** A larger batch has the whole archive parsed anyway. */
const MOST_NEW_TEXTS = 32;

/** The texts behind the ids that a write is likely to look for in the archive. */
export interface KnownTexts {
  add(items: readonly (Operation | { text: string })[]): void;
  find(id: string): string | undefined;
}

export function makeKnownTexts(live: readonly Entry[]): KnownTexts {
  let given: Parameters<KnownTexts["add"]>[0] = [];
  function findGiven(id: string): string | undefined {
    const stored = new Set(live.map(({ text }) => text));
    const texts = given.flatMap((item) => ("text" in item && !stored.has(item.text) ? item.text : []));
    const fresh = texts.slice(0, MOST_NEW_TEXTS).flatMap((text) => attempt(() => cleanText(text)) ?? []);
    return fresh.find((text) => SECTIONS.some((section) => entryId(section, text) === id));
  }
  return {
    add(items) {
      given = items;
    },
    find: (id) => live.find((entry) => entry.id === id)?.text ?? findGiven(id),
  };
}
