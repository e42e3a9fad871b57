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
    const text = (path && attempt(() => readText(path)))?.replace(EXPORTED, "");
    const [stands, unspaced] = [makeStandsInTest(text ? [text] : []), withoutSpaces(text ?? "")];
    return own.filter((entry) => {
      const stamp = readStamp(entry);
      // The stamp shows that the words meant the same in the file, which the test cannot always tell.
      return (stamp && (stamp.origin || unspaced.includes(withoutSpaces(entry.text)))) || stands(entry);
    });
  });
}

const withoutSpaces = (text: string): string => text.replace(/\s+/g, "");
