import { existsSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../core/collections.js";
import type { PlacedEntry } from "../core/entry.js";
import type { Store } from "../core/store.js";
import { say } from "../messages/check-marks.js";
import type { Language } from "../messages/language.js";
import { readCache, writeCache } from "../store/cache.js";
import { readGitState } from "../store/git-state.js";
import { workTreeTop } from "../store/locate.js";
import type { Trace, Traces } from "./trace-paths.js";

/** A path that the entry `id` names, which git once tracked and which is gone. */
export type StalePath = Omit<Trace, "oldPlaces" | "newPlace"> & { id: string; line: number };

type Placed = { entries: readonly PlacedEntry[] };

/** Traces are kept for this many texts besides the ones asked about, since the memory and recalls take turns. */
const OTHERS_KEPT = 500;

/**
 * The stale paths in `document`'s entries, in order. Nothing without git, in a shallow clone, or for a personal memory.
 * `quick` leaves out what is only staged, so that git runs only after HEAD has moved, or for a new entry.
 */
export async function findStalePaths(store: Store, document: Placed, { quick = false } = {}): Promise<StalePath[]> {
  const top = store.root && workTreeTop(store.root);
  const state = top && readGitState(top);
  if (!top || !state) return [];
  const [cache, key] = quick ? ["stale-quick", state.head] : ["stale", `${state.head} ${state.index}`];
  const traces: Traces = new Map(readCache<[string, Trace[]][]>(store, cache, key).current);
  const texts = document.entries.map(({ text }) => text);
  const fresh = texts.filter((text) => !traces.has(text));
  const found = fresh.length > 0 && (await import("./trace-paths.js")).traceInHistory(store, top, fresh, quick);
  if (found) {
    for (const text of fresh) traces.set(text, found.get(text) ?? []);
    writeCache(store, cache, key, [...traces].slice(-(texts.length + OTHERS_KEPT)));
  }
  // Files come and go without git's knowing.
  const exists = (place: string): boolean => existsSync(join(top, place));
  return placeTraces(document, traces)
    .filter(({ oldPlaces }) => !oldPlaces.some(exists))
    .map(({ oldPlaces: _, newPlace, ...stale }) =>
      newPlace && !exists(newPlace) ? { ...stale, to: undefined } : stale,
    );
}

export const placeTraces = ({ entries }: Placed, traces: Traces): (StalePath & Trace)[] =>
  entries.flatMap(({ id, span, text }) =>
    (traces.get(text) ?? []).map((trace) => ({
      id,
      line: span.start + text.slice(0, trace.start).split("\n").length,
      ...trace,
    })),
  );

/** The mark that a model gets after each entry, by id. */
export function markStalePaths(stale: readonly StalePath[], language: Language): Map<string, string> {
  const describe = ({ path, to }: StalePath): string => (to ? say.moved({ path, to }) : say.gone({ path }))[language];
  const byEntry = groupBy(stale, ({ id }) => id);
  return new Map(Array.from(byEntry, ([id, own]) => [id, [...new Set(own.map(describe))].join("; ")]));
}
