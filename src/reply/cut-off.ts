import { explain, MemoryError } from "../core/errors.js";
import { looseKey } from "../core/loose-key.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/reply.js";
import { FENCE_MARK } from "./fences.js";

const STOP = /[.。!！?？][)）"”'’*_`]{0,3}$/;
const OPEN_ENDING = /(?:[,，、(（把被或]|\s(?:the|an?|and|or|of|because|to|with|from|that|but|than|whether))$/;

export const cutOff = (cause: Message, line?: number): MemoryError =>
  new MemoryError("cut-off", explain(cause, say.copyAgain()), { line });

/** Whether a reply that ends in `text` is surely cut off, and is refused. `looksCutOff` guesses more, and only warns. */
export const stopsMidSentence = (text: string): boolean =>
  OPEN_ENDING.test(text) || text.endsWith("与") || (!text.includes("\n") && text.split("`").length % 2 === 0);

/** `text` is the start of `whole`, and ends with no full stop. */
export function isCutShort(whole: string, text: string): boolean {
  if (STOP.test(text)) return false;
  const [wholeKey, key] = [looseKey(whole), looseKey(text)];
  return wholeKey !== key && wholeKey.startsWith(key);
}

/** Whether the last entry of a rewrite seems to stop early, going by how `others` end. */
export function looksCutOff(text: string, others: readonly string[]): boolean {
  const line = text.slice(text.lastIndexOf("\n") + 1).trim();
  if (line.startsWith("|")) return !line.endsWith("|");
  if (STOP.test(line) || FENCE_MARK.test(line)) return false;
  if (OPEN_ENDING.test(line) || /(?:[:：]|以及|因为|但是|然后)$/.test(line)) return true;
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  if (count(/[(（]/g) > count(/[)）]/g) || count(/`/g) % 2 === 1) return true;
  if (others.some((other) => isCutShort(other, text))) return true;
  if (/^(?:[-*+]|\d+[.)]) |[`)）]$/.test(line)) return false;
  // A missing full stop says something only where the other entries have one.
  const sentences = others.filter((other) => !other.includes("\n"));
  return sentences.filter((other) => STOP.test(other)).length > sentences.length * 0.7;
}
