import { basename } from "node:path";
import { type StalePath, stalePaths } from "../check/stale-paths.js";
import type { ContextBlock } from "../context/blocks.js";
import { openContext } from "../context/inject.js";
import { type Status, status } from "../context/status.js";
import { resemblances } from "../core/contradictions.js";
import type { Entry } from "../core/entry.js";
import type { Store } from "../core/store.js";
import { estimateTokens, printable } from "../core/text.js";
import { listProposals, type Pending } from "../inbox/inbox.js";
import type { Language } from "../messages/language.js";
import { readMemory } from "../store/memory-file.js";

export interface MarkedEntry extends Entry {
  /** Paths that it names and that git no longer tracks. */
  stalePaths: StalePath[];
  /** Entries that it may contradict. */
  rivals: { text: string; isNewer: boolean }[];
}

/** What `inject` would print. */
export interface Preview {
  text: string;
  tokens: number;
  shown: string[];
  omitted: Entry[];
}

/** What every view needs. */
export interface State {
  /** The project's name. The personal memory has none. */
  project?: string;
  language: Language;
  entries: MarkedEntry[];
  status: Status;
  previews: Record<"short" | "full", Preview> & { rule: string };
  inbox: Pending[];
}

const previewOf = ({ text, shown, omitted }: ContextBlock): Preview => ({
  text: printable(text),
  tokens: estimateTokens(text),
  shown: shown.map(({ id }) => id),
  omitted,
});

export async function stateOf(store: Store): Promise<State> {
  const context = await openContext(store);
  // The previews mask a secret as `inject` does, but its entry has to be shown as it is to be edited.
  const document = await readMemory(store);
  const marked = new Map(
    document.entries.map((entry): [string, MarkedEntry] => [entry.id, { ...entry, stalePaths: [], rivals: [] }]),
  );
  for (const stale of await stalePaths(store, document)) marked.get(stale.id)?.stalePaths.push(stale);
  for (const { older, newer } of resemblances(document.entries)) {
    marked.get(older.id)?.rivals.push({ text: newer.text, isNewer: true });
    marked.get(newer.id)?.rivals.push({ text: older.text, isNewer: false });
  }
  return {
    project: store.root && basename(store.root),
    language: document.language,
    entries: [...marked.values()],
    status: await status(store),
    previews: {
      short: previewOf(context.short()),
      full: previewOf(context.full()),
      rule: printable(await context.rule()),
    },
    inbox: await listProposals(store),
  };
}
