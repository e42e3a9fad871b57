// The rows of an entry: the lines of a table, the steps of a nested list, the lines of a code block.

import { looseKey } from "../core/loose-key.js";
import { alike } from "../core/similarity.js";
import { FENCE_MARK } from "./fences.js";

const ROW = /^\s*(?:[-*+] |\d+[.)] |\|)/;

const linesWithWords = (text: string): string[] =>
  text.split("\n").filter((line) => /[\p{L}\p{N}]/u.test(line) && !FENCE_MARK.test(line));

const hasRows = (text: string): boolean => FENCE_MARK.test(text) || linesWithWords(text).some((line) => ROW.test(line));

/** Both texts open with the same line, and over half of the shorter one's other lines are in both. */
export function sharesMostRows(before: string, after: string): boolean {
  if (!hasRows(before)) return false;
  const [oldLead, ...old] = linesWithWords(before).map(looseKey);
  const [lead, ...now] = linesWithWords(after).map(looseKey);
  const known = new Set(old);
  return oldLead === lead && now.filter((key) => known.has(key)).length * 2 > Math.min(old.length, now.length);
}

/** The rows of `before` that `after` has neither as they were nor reworded. */
export function droppedRows(before: string, after: string): string[] {
  const isCode = FENCE_MARK.test(before);
  const [old, now] = [linesWithWords(before), linesWithWords(after)];
  const [oldKeys, nowKeys] = [new Set(old.map(looseKey)), new Set(now.map(looseKey))];
  const missing = old.filter((line) => (isCode || ROW.test(line)) && !nowKeys.has(looseKey(line)));
  const rows = new Set(missing.map((text) => ({ text })));
  const news = new Set(now.filter((line) => !oldKeys.has(looseKey(line))).map((text) => ({ text })));
  for (const { left, right } of alike([...rows], [...news], 0.5)) {
    if (rows.has(left) && news.delete(right)) rows.delete(left);
  }
  return [...rows].map(({ text }) => text.trim());
}
