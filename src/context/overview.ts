// The memory as a person looks it over: its entries with their marks, its size, and the blocks that a model would get.

import type { Doubt } from "../check/doubts/doubt.js";
import { findDoubts, withoutRepeats } from "../check/doubts/doubts.js";
import { listContradictions } from "../core/contradictions/pairs.js";
import type { Entry } from "../core/entry.js";
import type { Store } from "../core/store.js";
import { estimateTokens, printable } from "../core/text.js";
import type { Language } from "../messages/language.js";
import { readMemory } from "../store/memory-file.js";
import { noteShown } from "../store/notes.js";
import type { ContextBlock } from "./blocks.js";
import { openContext } from "./inject.js";
import { type Status, status } from "./status.js";

export interface MarkedEntry extends Entry {
  /** What git's history says against it. */
  doubts: Doubt[];
  /** Entries that it may contradict. */
  rivals: { id: string; text: string; isNewer: boolean }[];
}

/** What `inject` would print. */
type Preview = Pick<ContextBlock, "text" | "omitted"> & { tokens: number; shown: string[] };

export interface Overview {
  language: Language;
  entries: MarkedEntry[];
  status: Status;
  previews: Record<"short" | "full", Preview> & { rule: string };
}

const toPreview = ({ text, shown, omitted }: ContextBlock): Preview => ({
  text: printable(text),
  tokens: estimateTokens(text),
  shown: shown.map(({ id }) => id),
  omitted,
});

export async function readOverview(store: Store): Promise<Overview> {
  const { short, full, rule } = await openContext(store);
  // The previews mask a secret as `inject` does, but its entry has to be shown as it is to be edited.
  const document = await readMemory(store);
  const marked = new Map(
    document.entries.map((entry): [string, MarkedEntry] => [entry.id, { ...entry, doubts: [], rivals: [] }]),
  );
  for (const [id, doubts] of await findDoubts(store, document.entries))
    marked.get(id)?.doubts.push(...withoutRepeats(doubts));
  for (const { older, newer } of listContradictions(document)) {
    marked.get(older.id)?.rivals.push({ id: newer.id, text: newer.text, isNewer: true });
    marked.get(newer.id)?.rivals.push({ id: older.id, text: older.text, isNewer: false });
  }
  const previews = { short: toPreview(short()), full: toPreview(full()), rule: printable(await rule()) };
  return { language: document.language, entries: [...marked.values()], status: await status(store), previews };
}

/** Call once a preview has been copied, so that a model's rewrite is judged by the entries that it saw. */
export function noteCopied(store: Store, ids: readonly string[]): void {
  noteShown(store, ids);
}
