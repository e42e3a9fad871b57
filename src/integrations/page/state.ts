import { basename } from "node:path";
import type { Entry } from "../../memory/entry.js";
import type { Language } from "../../memory/section.js";
import { estimateTokens, printable } from "../../memory/text.js";
import type { ContextBlock } from "../../operations/context.js";
import { listCandidates, type Pending } from "../../operations/inbox.js";
import { openContext } from "../../operations/inject.js";
import { type StalePath, stalePaths } from "../../operations/stale-paths.js";
import { type Status, status } from "../../operations/status.js";
import { resemblances } from "../../recall/contradictions.js";
import { readMemory } from "../../store/memory-file.js";
import type { Store } from "../../store/store.js";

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
    inbox: await listCandidates(store),
  };
}
