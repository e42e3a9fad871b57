import { markDoubts } from "../check/marks.js";
import type { Compared } from "../core/contradictions/pairs.js";
import type { Store } from "../core/store.js";
import type { Language } from "../messages/language.js";
import type { Hit } from "../search/search.js";

/** What to tell a model about the doubtful ones of these results, by id. */
export async function findMarks(
  store: Store,
  hits: readonly Pick<Hit, "entry" | "place">[],
  language: Language,
  memory?: Compared,
): Promise<Map<string, string>> {
  const entries = hits.filter(({ place }) => place !== "personal").map(({ entry }) => entry);
  return markDoubts(store, entries, language, memory);
}
