import { looseKey } from "../core/loose-key.js";

const STOP = /[.。!！?？][)）"”'’*_`]{0,3}$/;
const UNFINISHED =
  /(?:[,，、:：(（]|\s(?:the|an?|and|or|of|because|to|with|from|that|but|than|whether)|把|被|或|以及|因为|但是|然后)$/;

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
  if (STOP.test(line) || /^(?:```|~~~)/.test(line)) return false;
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  if (UNFINISHED.test(line) || count(/[(（]/g) > count(/[)）]/g) || count(/`/g) % 2 === 1) return true;
  if (others.some((other) => isCutShort(other, text))) return true;
  // A missing full stop says something only where the other entries have one.
  const sentences = others.filter((other) => !other.includes("\n"));
  const isList = /^(?:[-*+]|\d+[.)]) /.test(line);
  return (
    !isList && !/[`)）]$/.test(line) && sentences.filter((other) => STOP.test(other)).length > sentences.length * 0.7
  );
}
