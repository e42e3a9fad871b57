import type { Entry } from "../core/entry.js";
import { factKey } from "../core/normalize.js";
import { hashText, readStamp, WITHDRAWN } from "../core/stamp.js";
import { splitLines } from "../format/lines.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/import.js";
import type { ImportItem } from "./content.js";
import type { Following, Stored } from "./follow.js";
import { readPassages } from "./passages.js";
import { arrivalKey, findDeleted } from "./past.js";
import { readAroundEntries } from "./read-memory.js";
import type { Retirement } from "./retire.js";

/** For each source, what neither the memory nor its archive has in any section, nor an earlier source. */
export function findNewItems(
  { store, document, archived }: Stored,
  { parsed, remaining, successors }: Retirement,
  { revision, dropped }: Following,
): { newItems: ImportItem[][]; notices: Message[] } {
  const own = readPassages(splitLines(document.source), new Map());
  const around = readAroundEntries(document, own, { name: "", siblings: new Set() }, "").map(({ entry }) => entry);
  const keysOf = (entries: readonly Pick<Entry, "text">[]): Set<string> =>
    new Set(entries.map(({ text }) => factKey(text)));
  const isWithdrawn = revision.makeWithdrawnTest();
  const live = keysOf([...remaining, ...around]);
  const kept = archived.filter((copy) => !isWithdrawn(copy));
  const [inArchive, withdrawn] = [keysOf(kept), keysOf([...archived.filter(isWithdrawn), ...revision.withdrawn])];
  // A reworded entry keeps the stamp of the words that it began as.
  const stamped = new Set([...remaining, ...kept].map((entry) => readStamp(entry)?.text));
  const everything = [...document.entries, ...archived];
  const knownSources = new Set(everything.map(({ source }) => source));
  const present = new Set(everything.filter(({ source }) => source).map(arrivalKey));
  let deleted: Set<string> | undefined;
  const isDeleted = ({ entry }: ImportItem, key: string): boolean => {
    if (!readStamp(entry) || !knownSources.has(entry.source) || withdrawn.has(key)) return false;
    deleted ??= findDeleted(store, present);
    return deleted.has(arrivalKey(entry));
  };
  const leaving = new Set(dropped);
  const hasSummary = remaining.some((entry) => entry.section === "summary" && !leaving.has(entry));
  const [earlier, headings] = [new Set<string>(), new Set<string | undefined>([undefined])];
  const notices: Message[] = [];

  const newItems = parsed.map(({ items, isMemory, source }) => {
    const absent = items
      .map((item) => ({ item, key: factKey(item.entry.text) }))
      .filter(({ item, key }) => !item.isOutranked && !live.has(key) && (successors.has(item) || !inArchive.has(key)))
      .filter(({ item }) => isMemory || !stamped.has(hashText(item.entry.text)))
      .filter(({ item, key }) => !withdrawn.has(key) || !item.reason || item.reason === "aged");
    const unknown = absent.filter(({ item, key }) => isMemory || !isDeleted(item, key));
    const count = absent.length - unknown.length;
    if (count > 0) notices.push(say.deleted({ count, name: source.name }));
    for (const { item, key } of unknown) if (!earlier.has(key)) headings.add(item.entry.group);
    const here = new Set<string>();
    const added = unknown.flatMap(({ item, key }): ImportItem | [] => {
      const { section, group } = item.entry;
      if (earlier.has(key)) {
        // A repeat is kept, in the archive, only for the sake of a heading that would be lost without it.
        if (headings.has(group) || withdrawn.has(key)) return [];
        headings.add(group);
        if (isMemory) return { ...item, reason: item.reason ?? "aged" };
        return { ...item, entry: { ...item.entry, imported: WITHDRAWN }, reason: "removed" };
      }
      // The same words under another heading say something else.
      const place = `${section}\n${group}\n${key}`;
      if (!isMemory && here.has(place)) return [];
      here.add(place);
      const reason = item.reason ?? (section === "summary" && hasSummary ? "aged" : undefined);
      return { ...item, reason, returns: !isMemory && withdrawn.has(key) };
    });
    for (const { item, key } of unknown) if (!item.reason || !isMemory) earlier.add(key);
    return added;
  });
  return { newItems, notices };
}
