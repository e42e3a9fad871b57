// Finds entries that probably say the same thing in other words. Only a model can tell, so only `tidy` asks.
import { addTo } from "../../core/collections.js";
import type { Entry } from "../../core/entry.js";
import { codeSpans } from "../../core/normalize.js";
import { mayOverlap } from "../../core/path-overlap.js";
import { alike } from "../../core/similarity.js";

/** A name in more entries than this is a topic, and says nothing of two of them. */
const MOST_HOLDERS = 3;
const LEAST_LIKENESS = 0.45;

/** What is written as code, or shaped like it. */
function listNames(text: string): Set<string> {
  const words = text.match(/\w+(?:[./]\w+)*/g) ?? [];
  return new Set([...codeSpans(text), ...words.filter((word) => /[a-z][A-Z]|[A-Za-z]{2}[._/][A-Za-z]/.test(word))]);
}

/** The pairs of entries that have a rare name and about half of their words in common. */
export function findRepeats(entries: readonly Entry[]): [Entry, Entry][] {
  const holders = new Map<string, Entry[]>();
  for (const entry of entries.filter(({ section }) => section !== "summary"))
    for (const name of listNames(entry.text)) addTo(holders, name, entry);
  const pairs = new Map<string, [Entry, Entry]>();
  for (const group of [...holders.values()].filter(({ length }) => length <= MOST_HOLDERS))
    for (const [at, entry] of group.entries())
      for (const { right } of alike([entry], group.slice(at + 1), LEAST_LIKENESS))
        if (mayOverlap(entry.paths, right.paths)) pairs.set(`${entry.id} ${right.id}`, [entry, right]);
  return [...pairs.values()];
}
