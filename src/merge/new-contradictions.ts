import { findPairs } from "../core/contradictions/contradictions.js";
import { listContradictions } from "../core/contradictions/pairs.js";
import { shortId } from "../core/entry.js";
import { parseMemory } from "../format/document.js";
import type { Sides } from "./three-way.js";

/** The short ids of each two entries of a merged memory that may contradict each other, and that neither side had together. */
export function findNewContradictions({ ours, theirs }: Sides<string>, merged: string): string[][] {
  const { entries, findings } = parseMemory(merged);
  const found = findings.length > 0 ? [] : listContradictions({ entries, pairs: findPairs(entries) });
  if (found.length === 0) return [];
  const sides = [ours, theirs].map((source) => new Set(parseMemory(source).entries.map(({ id }) => id)));
  return found
    .filter(({ older, newer }) => !sides.some((ids) => ids.has(older.id) && ids.has(newer.id)))
    .map(({ older, newer }) => [shortId(older.id), shortId(newer.id)]);
}
