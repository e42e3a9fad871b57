import type { Entry, PlacedEntry } from "../core/entry.js";
import type { Compared } from "../core/rivals.js";
import type { Store } from "../core/store.js";
import type { Language } from "../messages/language.js";
import { addContradictionMarks } from "./contradiction-marks.js";
import { findStalePaths, markStalePaths } from "./stale-paths.js";

/** What a model is told after each doubtful one of the project's `entries`, live or archived, by id. */
export async function markDoubts(
  store: Store,
  entries: readonly Entry[],
  language: Language,
  memory?: Compared,
): Promise<Map<string, string>> {
  const marks = markStalePaths(
    await findStalePaths(store, { entries: entries as PlacedEntry[] }, { quick: true }),
    language,
  );
  return addContradictionMarks(store, entries, language, marks, memory);
}
