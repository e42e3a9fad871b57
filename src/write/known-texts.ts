import type { Entry } from "../core/entry.js";
import { attempt } from "../core/errors.js";
import { entryId } from "../core/id.js";
import { cleanText, type Operation } from "../core/operation.js";
import { SECTIONS } from "../core/section.js";

/** A larger batch has the whole archive parsed anyway. */
const MOST_OPERATIONS = 32;

/** The texts behind the ids that a write is likely to look for in the archive. */
interface KnownTexts {
  add(operations: readonly Operation[]): void;
  find(id: string): string | undefined;
}

export function makeKnownTexts(live: readonly Entry[]): KnownTexts {
  let given: readonly Operation[] = [];
  function findGiven(id: string): string | undefined {
    const texts = given.flatMap((operation) => ("text" in operation && attempt(() => cleanText(operation.text))) || []);
    return texts.find((text) => SECTIONS.some((section) => entryId(section, text) === id));
  }
  return {
    add(operations) {
      given = operations.slice(0, MOST_OPERATIONS);
    },
    find: (id) => live.find((entry) => entry.id === id)?.text ?? findGiven(id),
  };
}
