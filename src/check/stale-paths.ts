import { existsSync } from "node:fs";
import { join } from "node:path";
import { type PlacedEntry, shortId } from "../core/entry.js";
import type { Store } from "../core/store.js";
import { gitState, readKeyed, writeKeyed } from "../git/state.js";
import type { Language } from "../messages/language.js";
import { workTreeTop } from "../store/locate.js";
import type { Flaw } from "./check.js";

/** A path that an entry names, which git once tracked and which is gone. */
export interface StalePath {
  /** The entry's. */
  id: string;
  line: number;
  path: string;
  /** Where it stands in the entry's text. */
  start: number;
  end: number;
  /** The commit that took it away, or null if that is only staged. */
  commit: string | null;
  /** What to write instead, if it was renamed and there is no doubt to what. */
  to?: string;
}

/** With the places, from the top of the work tree, that tell whether it still holds. */
export interface Traced extends Omit<StalePath, "id" | "line"> {
  oldPlaces: string[];
  newPlace?: string;
}

type Placed = { entries: readonly PlacedEntry[] };

/** Verdicts are kept for this many texts besides the ones asked about, since the memory and recalls take turns. */
const OTHERS_KEPT = 500;

/** What is stale in each entry, by its text. */
export type Traces = Map<string, Traced[]>;

/**
 * The stale paths in `document`'s entries, in order. Nothing without git, in a shallow clone, or for a personal memory.
 * `quick` leaves out what is only staged, so that git runs only after HEAD has moved, or for a new entry.
 */
export async function stalePaths(store: Store, document: Placed, { quick = false } = {}): Promise<StalePath[]> {
  const top = store.root && workTreeTop(store.root);
  const state = top && gitState(top);
  if (!top || !state) return [];
  const [cache, key] = quick ? ["stale-quick", state.head] : ["stale", `${state.head} ${state.index}`];
  const traces: Traces = new Map(readKeyed<[string, Traced[]][]>(store, cache, key));
  const texts = document.entries.map(({ text }) => text);
  const fresh = texts.filter((text) => !traces.has(text));
  const found = fresh.length > 0 && (await import("./trace-paths.js")).traceInHistory(store, top, fresh, quick);
  if (found) {
    for (const text of fresh) traces.set(text, found.get(text) ?? []);
    writeKeyed(store, cache, key, [...traces].slice(-(texts.length + OTHERS_KEPT)));
  }
  // Files come and go without git's knowing.
  const exists = (place: string): boolean => existsSync(join(top, place));
  return inEntries(document, traces)
    .filter(({ oldPlaces }) => !oldPlaces.some(exists))
    .map(({ oldPlaces: _, newPlace, ...stale }) =>
      newPlace && !exists(newPlace) ? { ...stale, to: undefined } : stale,
    );
}

export const inEntries = ({ entries }: Placed, traces: Traces): (StalePath & Traced)[] =>
  entries.flatMap(({ id, span, text }) =>
    (traces.get(text) ?? []).map((traced) => ({
      id,
      line: span.start + text.slice(0, traced.start).split("\n").length,
      ...traced,
    })),
  );

/** What to tell a model about each entry, by id. */
export function staleRemarks(stale: readonly StalePath[], language: Language): Map<string, string> {
  const remarks = new Map<string, Set<string>>();
  for (const { id, path, to } of stale) {
    const [moved, gone] = language === "zh" ? ["已移至", "已不存在"] : ["is now", "no longer exists"];
    remarks.set(id, (remarks.get(id) ?? new Set<string>()).add(to ? `${path} ${moved} ${to}` : `${path} ${gone}`));
  }
  return new Map([...remarks].map(([id, own]) => [id, [...own].join("; ")]));
}

/** What to tell a person. */
function describeStale({ id, path, commit, to }: StalePath): string {
  const when = commit ? `in commit ${commit.slice(0, 7)}` : "in the staged changes";
  return to
    ? `${path} was renamed to ${to} ${when}. Run \`claude-mem check --fix\`.`
    : `${path} was deleted or moved ${when}. Update or remove the entry ${shortId(id)}.`;
}

export function staleFlaws(stale: readonly StalePath[]): Flaw[] {
  const firsts = new Map(stale.toReversed().map((item) => [`${item.id} ${item.path}`, item]));
  return [...firsts.values()]
    .reverse()
    .map((item) => ({ line: item.line, severity: "warning", code: "stale-path", message: describeStale(item) }));
}
