// The memory as a person looks it over: its entries with their marks, its size, and the blocks that a model would get.

import type { Doubt } from "../check/doubts/doubt.js";
import { findDoubts, withoutRepeats } from "../check/doubts/doubts.js";
import { listContradictions } from "../core/contradictions/pairs.js";
import type { Entry } from "../core/entry.js";
import { explainError } from "../core/errors.js";
import type { Store } from "../core/store.js";
import { estimateTokens, printable } from "../core/text.js";
import type { Message } from "../messages/catalogue.js";
import type { Language } from "../messages/language.js";
import { readMemory } from "../store/memory-file.js";
import { type BlockTokens, countBlockTokens } from "./block-tokens.js";
import type { ContextBlock } from "./blocks.js";
import { openContext } from "./inject.js";
import { measureArchive, type Status, status } from "./status.js";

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
  /** The text above the first section. */
  preamble: string;
  entries: MarkedEntry[];
  status: Status;
  /** Why the archive cannot be read. It then counts as empty. */
  archiveProblem?: Message;
  /** Of the full block. */
  blockTokens: BlockTokens;
  previews: Record<"short" | "full", Preview> & { rule: string };
}

const toPreview = ({ text, shown, omitted }: ContextBlock): Preview => ({
  text: printable(text),
  tokens: estimateTokens(text),
  shown: shown.map(({ id }) => id),
  omitted,
});

export async function readOverview(store: Store): Promise<Overview> {
  const { short, full, rule, source } = await openContext(store, { isPasted: true });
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
  let archiveProblem: Message | undefined;
  const archive = await measureArchive(store).catch((error: unknown) => {
    archiveProblem = explainError(error);
    return { files: 0, entries: 0 };
  });
  const block = full();
  const previews = { short: toPreview(short()), full: toPreview(block), rule: printable(await rule()) };
  return {
    language: document.language,
    preamble: document.preamble,
    entries: [...marked.values()],
    status: await status(store, { archive }),
    archiveProblem,
    blockTokens: countBlockTokens(block, source.personal),
    previews,
  };
}
