import { groupBy } from "../core/collections.js";
import type { Entry } from "../core/entry.js";
import { attempt } from "../core/errors.js";
import { isAsImported, readStamp } from "../core/stamp.js";
import { makeStandsInTest } from "../core/stands-in.js";
import type { Store } from "../core/store.js";
import { readText } from "../store/files.js";
import { findSourceFile } from "../store/sources.js";

/** The exported block only mirrors the memory, so it holds nothing that has left it. */
const EXPORTED = /<!--\s*claude-mem-md:begin\s*-->[\s\S]*?(?:<!--\s*claude-mem-md:end\s*-->|$)/i;

/** The imported entries that still stand in their source. One from outside the project is taken to. */
export function findCopies(store: Store, entries: readonly Entry[]): Entry[] {
  // Release 0.1.0 wrote no stamps.
  const unchanged = entries.filter((entry) => entry.source && (!readStamp(entry) || isAsImported(entry)));
  return [...groupBy(unchanged, ({ source = "" }) => source)].flatMap(([source, own]) => {
    const path = findSourceFile(store, source);
    const text = path && attempt(() => readText(path));
    const stands = text ? makeStandsInTest([text.replace(EXPORTED, "")]) : undefined;
    return own.filter((entry) => readStamp(entry)?.origin !== undefined || stands?.(entry));
  });
}
