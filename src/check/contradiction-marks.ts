import { addTo } from "../core/collections.js";
import { areRivals, type Compared, type Contradiction, listContradictions } from "../core/contradictions/pairs.js";
import { type ArchivedEntry, type Entry, idShortener } from "../core/entry.js";
import type { Store } from "../core/store.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/contradiction-marks.js";
import type { Language } from "../messages/language.js";
import { readDocument } from "../store/memory-file.js";
import { findAgedPairs } from "./aged-pairs.js";

const MOST_NAMED = 3;

/** What the entry `id` of a pair is told of the other. */
export function describeContradiction(pair: Contradiction, id: string, shorten: (id: string) => string): Message {
  const [other, withAge] = pair.older.id === id ? [pair.newer, say.newer] : [pair.older, say.older];
  if (areRivals(pair)) return say.rival({ id: shorten(other.id) });
  return (pair.isOrderKnown ? withAge : say.other)({ id: shorten(other.id) });
}

/**
 * `marks`, and a mark for each of `entries`, live or aged, that a live entry may contradict.
 * `memory` spares reading the memory again.
 */
export async function addContradictionMarks(
  store: Store,
  entries: readonly (Entry | ArchivedEntry)[],
  language: Language,
  marks: Map<string, string>,
  memory?: Compared,
): Promise<Map<string, string>> {
  if (entries.length === 0) return marks;
  const live = memory ?? (await readDocument(store));
  const aged = entries.filter((entry) => "reason" in entry && entry.reason === "aged");
  const agedPairs = await findAgedPairs(store, live.entries, aged);
  const addMarks = (id: string, own: readonly string[]): unknown =>
    marks.set(id, [marks.get(id), ...own].filter(Boolean).join("; "));
  for (const { id, unmatched } of entries) if (unmatched) addMarks(id, [say.unmatched()[language]]);
  if (live.pairs.length + agedPairs.length === 0) return marks;

  const all = [...aged, ...live.entries];
  const shorten = idShortener(all);
  const notes = new Map<string, string[]>();
  for (const pair of listContradictions({ entries: all, pairs: [...live.pairs, ...agedPairs] }))
    for (const { id } of [pair.older, pair.newer]) addTo(notes, id, describeContradiction(pair, id, shorten)[language]);
  for (const { id } of entries) {
    const own = notes.get(id)?.slice(0, MOST_NAMED);
    if (own) addMarks(id, own);
  }
  return marks;
}
