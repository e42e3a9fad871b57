import type { Change } from "../core/change.js";
import { resemblances } from "../core/contradictions.js";
import { shortId } from "../core/entry.js";
import { excerpt, isLong, shellQuoted } from "../core/text.js";
import type { MemoryDocument } from "../format/document.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/write.js";

const MOST_NAMED = 5;

/** What a receipt says about the entries that were just written. */
export function adviceOn(changes: readonly Change[], { entries }: MemoryDocument): Message[] {
  const writes = changes.filter(({ kind }) => ["added", "updated", "restored"].includes(kind));
  const ids = new Set(writes.map(({ entry }) => entry.id));
  const written = entries.filter(({ id }) => ids.has(id));
  const advice: Message[] = [];
  for (const { older, newer } of resemblances(entries, written).slice(0, MOST_NAMED)) {
    const [text, quoted] = [excerpt(older.text), shellQuoted(newer.text)];
    advice.push(say.resembles({ newer: shortId(newer.id), older: shortId(older.id), text, quoted }));
  }
  const long = written.filter(({ section, text }) => section !== "summary" && isLong(text));
  const named = long.slice(0, MOST_NAMED).map(({ id }) => shortId(id));
  if (long.length > 0) advice.push(say.long({ ids: named, more: long.length > MOST_NAMED ? "…" : "" }));
  return advice.map((notice) => ({ ...notice, isAdvice: true }));
}
