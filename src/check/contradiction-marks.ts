import { addTo } from "../core/collections.js";
import { type ArchivedEntry, type Entry, idShortener } from "../core/entry.js";
import { type Compared, listContradictions } from "../core/rivals.js";
import type { Store } from "../core/store.js";
import { say } from "../messages/contradiction-marks.js";
import type { Language } from "../messages/language.js";
import { readDocument } from "../store/memory-file.js";

const MOST_NAMED = 3;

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
  const agedPairs = aged.length > 0 ? (await import("../core/contradictions.js")).findPairs(live.entries, aged) : [];
  if (live.pairs.length + agedPairs.length === 0) return marks;

  const all = [...aged, ...live.entries];
  const shorten = idShortener(all);
  const notes = new Map<string, string[]>();
  for (const { older, newer, isOrderKnown } of listContradictions({
    entries: all,
    pairs: [...live.pairs, ...agedPairs],
  })) {
    addTo(notes, older.id, (isOrderKnown ? say.newer : say.other)({ id: shorten(newer.id) })[language]);
    addTo(notes, newer.id, (isOrderKnown ? say.older : say.other)({ id: shorten(older.id) })[language]);
  }
  for (const { id } of entries) {
    const own = notes.get(id)?.slice(0, MOST_NAMED);
    if (own) marks.set(id, [marks.get(id), ...own].filter(Boolean).join("; "));
  }
  return marks;
}
