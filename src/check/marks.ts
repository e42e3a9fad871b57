import type { Compared } from "../core/contradictions/pairs.js";
import type { Entry } from "../core/entry.js";
import type { Store } from "../core/store.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/check-marks.js";
import type { Language } from "../messages/language.js";
import { readDocument } from "../store/memory-file.js";
import { type LiveMemory, readRetired } from "../store/retired.js";
import { addContradictionMarks } from "./contradiction-marks.js";
import type { Doubt } from "./doubts/doubt.js";
import { findDoubts, withoutRepeats } from "./doubts/doubts.js";

/** More would cost tokens and tell nothing new. */
const MOST_MARKS = 3;

/** What a model is told after each doubtful one of the project's `entries`, live or archived, by id. */
export async function markDoubts(
  store: Store,
  entries: readonly Entry[],
  language: Language,
  memory?: Compared & LiveMemory,
): Promise<Map<string, string>> {
  const marks = new Map<string, string>();
  for (const [id, doubts] of await findDoubts(store, entries, { quick: true })) {
    const shown = withoutRepeats(doubts).slice(0, MOST_MARKS);
    marks.set(id, shown.map((doubt) => describeDoubt(doubt)[language]).join("; "));
  }
  if (entries.length === 0) return marks;
  const live = memory ?? (await readDocument(store));
  for (const [id, reason] of Object.entries(await readRetired(store, live)))
    marks.set(id, [say[reason]()[language], marks.get(id)].filter(Boolean).join("; "));
  return addContradictionMarks(store, entries, language, marks, live);
}

/** A commit's subject is anyone's text, so the model gets its id, and can look it up. */
function describeDoubt({ code, name, to, commit }: Doubt): Message {
  if (code === "stale-path") return to ? say.moved({ path: name, to }) : say.gone({ path: name });
  const values = { name, commit: commit?.slice(0, 7) ?? "" };
  return code === "stale-name" ? say.nameGone(values) : say.changed(values);
}
