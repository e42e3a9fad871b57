import type { Change } from "../core/change.js";
import { type Compared, listContradictions } from "../core/contradictions/pairs.js";
import { type Entry, shortId } from "../core/entry.js";
import { findSuccessor, type Lookup } from "../core/replacements.js";
import type { Store } from "../core/store.js";
import { excerpt, isLong, shellQuoted } from "../core/text.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/write.js";
import type { ComparedDocument } from "../store/memory-file.js";
import type { Notice } from "./notice.js";

const MOST_NAMED = 5;

/** Only the layers above know what an assistant receives, so the ways in hand this down with the store. */
export interface MeasuredStore extends Store {
  describeCut?(before: ComparedDocument, after: ComparedDocument): Promise<Message[]>;
}

/** What a receipt says if the write is the first to keep entries from an assistant. */
export const adviceOnSize = async (
  { describeCut }: MeasuredStore,
  before: ComparedDocument,
  after: ComparedDocument,
): Promise<Message[]> => (describeCut && before.source !== after.source ? describeCut(before, after) : []);

/** What a receipt says about the entries that were just written. */
export function adviceOn(changes: readonly Change[], memory: Compared, lookup: Lookup): Message[] {
  const { entries } = memory;
  const writes = changes.filter(({ kind }) => ["added", "updated", "restored"].includes(kind));
  const ids = new Set(writes.map(({ entry }) => entry.id));
  const written = entries.filter(({ id }) => ids.has(id));
  const advice: Message[] = [];
  const successors = new Map<string, Entry>();
  for (const { entry } of writes.filter(({ kind }) => kind === "restored").slice(0, MOST_NAMED)) {
    const successor = entry.section === "summary" ? undefined : findSuccessor(entry, entries, lookup);
    if (!successor || successor.id === entry.id) continue;
    successors.set(entry.id, successor);
    const values = { id: shortId(entry.id), successor: shortId(successor.id), text: excerpt(successor.text) };
    advice.push(say.besideSuccessor(values));
  }
  const rivals = listContradictions(memory)
    .map(({ older, newer }) => (ids.has(newer.id) ? { older, newer } : { older: newer, newer: older }))
    .filter(({ older, newer }) => ids.has(newer.id) && successors.get(newer.id) !== older);
  for (const { older, newer } of rivals.slice(0, MOST_NAMED)) {
    const [text, quoted] = [excerpt(older.text), shellQuoted(newer.text)];
    advice.push(say.resembles({ newer: shortId(newer.id), older: shortId(older.id), text, quoted }));
  }
  const long = written.filter(({ section, text }) => section !== "summary" && isLong(text));
  const named = long.slice(0, MOST_NAMED).map(({ id }) => shortId(id));
  if (long.length > 0) advice.push(say.long({ ids: named, more: long.length > MOST_NAMED ? "…" : "" }));
  return advice.map((notice): Notice => ({ ...notice, topic: "advice" }));
}
