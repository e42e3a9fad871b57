import { findPairs } from "../core/contradictions/contradictions.js";
import { listContradictions } from "../core/contradictions/pairs.js";
import { type Entry, shortId } from "../core/entry.js";
import type { Sides } from "./three-way.js";
import type { Parsed } from "./units.js";

/** The short ids of each two of the `merged` entries that may contradict each other, and that neither side had together. */
export function findNewContradictions({ ours, theirs }: Sides<Parsed>, merged: readonly Entry[]): string[][] {
  const known = [ours, theirs].map(({ entries }) => new Set(entries.map(({ id }) => id)));
  // Such a pair has an entry that is new to either side, so the side with less news tells where to look.
  const [subjects = []] = known
    .map((ids) => merged.filter(({ id }) => !ids.has(id)))
    .sort((a, b) => a.length - b.length);
  return listContradictions({ entries: merged, pairs: findPairs(merged, subjects) })
    .filter(({ older, newer }) => !known.some((ids) => ids.has(older.id) && ids.has(newer.id)))
    .map(({ older, newer }) => [shortId(older.id), shortId(newer.id)]);
}
