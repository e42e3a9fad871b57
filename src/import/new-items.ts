import type { Entry } from "../core/entry.js";
import { factKey } from "../core/normalize.js";
import { hashText, readStamp, WITHDRAWN } from "../core/stamp.js";
import type { MemoryDocument } from "../format/document.js";
import { splitLines } from "../format/lines.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/import.js";
import type { ImportItem } from "./content.js";
import type { Following, Stored } from "./follow.js";
import { readPassages } from "./passages.js";
import { arrivalKey, makeDeletedKeyTest } from "./past.js";
import { readAroundEntries } from "./read-memory.js";
import type { Retirement } from "./retire.js";

/** An item, and the key that it shares with other spellings of its text. */
interface KeyedItem {
  item: ImportItem;
  key: string;
}

/** What the sources so far have brought. */
interface Brought {
  keys: Set<string>;
  headings: Set<string | undefined>;
}

const keysOf = (entries: readonly Pick<Entry, "text">[]): Set<string> =>
  new Set(entries.map(({ text }) => factKey(text)));

/** For each source, what neither the memory nor its archive has in any section, nor an earlier source. */
export function findNewItems(
  stored: Stored,
  retirement: Retirement,
  { revision, dropped }: Following,
): { newItems: ImportItem[][]; notices: Message[] } {
  const isWithdrawn = revision.makeWithdrawnTest();
  const withdrawn = keysOf([...stored.archived.filter(isWithdrawn), ...revision.withdrawn]);
  const kept = stored.archived.filter((copy) => !isWithdrawn(copy));
  const isStored = makeStoredTest(stored.document, kept, retirement);
  const isDeleted = makeDeletedTest(stored);
  const leaving = new Set(dropped);
  const hasSummary = retirement.remaining.some((entry) => entry.section === "summary" && !leaving.has(entry));
  const brought: Brought = { keys: new Set(), headings: new Set([undefined]) };
  const notices: Message[] = [];

  const newItems = retirement.parsed.map(({ items, isMemory = false, source }) => {
    const absent = items
      .map((item) => ({ item, key: factKey(item.entry.text) }))
      .filter((keyed) => !keyed.item.isOutranked && !isStored(keyed, isMemory))
      .filter(({ item, key }) => !withdrawn.has(key) || !item.reason || item.reason === "aged");
    const unknown = absent.filter(({ item, key }) => isMemory || withdrawn.has(key) || !isDeleted(item));
    const count = absent.length - unknown.length;
    if (count > 0) notices.push(say.deleted({ count, name: source.name }));
    return dropRepeats(unknown, isMemory, withdrawn, brought).map(
      (item): ImportItem =>
        item.entry.section === "summary" && hasSummary ? { ...item, reason: item.reason ?? "aged" } : item,
    );
  });
  return { newItems, notices };
}

/** The memory's lines, blank where an entry follows another. The first stays, or its heading would seem empty. */
function listLinesAround({ source, entries }: MemoryDocument): string[] {
  const lines = splitLines(source);
  for (const [at, { span }] of entries.entries())
    if (entries[at - 1]?.span.end === span.start) lines.fill("", span.start, span.end);
  return lines;
}

/** Whether the memory, or the `kept` copies of its archive, hold an item. */
function makeStoredTest(
  document: MemoryDocument,
  kept: readonly Entry[],
  { remaining, successors }: Retirement,
): (keyed: KeyedItem, isMemory: boolean) => boolean {
  const own = readPassages(listLinesAround(document), new Map());
  const around = readAroundEntries(document, own, { name: "", siblings: new Set() }, "").map(({ entry }) => entry);
  const [live, inArchive] = [keysOf([...remaining, ...around]), keysOf(kept)];
  // A reworded entry keeps the stamp of the words that it began as.
  const stamped = new Set([...remaining, ...kept].map((entry) => readStamp(entry)?.text));
  return ({ item, key }, isMemory) =>
    live.has(key) ||
    (inArchive.has(key) && !successors.has(item)) ||
    (!isMemory && stamped.has(hashText(item.entry.text)));
}

/** Whether someone deleted an item's entry in an editor. git is asked only about a source that has entries here. */
function makeDeletedTest({ store, document, archived, archive }: Stored): (item: ImportItem) => boolean {
  const knownSources = new Set([...document.entries, ...archived].map(({ source }) => source));
  // What chats wrote counts too, since it may have been committed with an import.
  const readPresent = (): Set<string> =>
    new Set([...document.entries, ...archive.findForImport(() => true)].filter(({ source }) => source).map(arrivalKey));
  let isDeleted: ((key: string) => boolean) | undefined;
  return ({ entry }) => {
    if (!readStamp(entry) || !knownSources.has(entry.source)) return false;
    isDeleted ??= makeDeletedKeyTest(store, readPresent);
    return isDeleted(arrivalKey(entry));
  };
}

/** One source's `items` without what it repeats, of its own or of what was `brought`, to which it adds. */
function dropRepeats(
  items: readonly KeyedItem[],
  isMemory: boolean,
  withdrawn: ReadonlySet<string>,
  { keys, headings }: Brought,
): ImportItem[] {
  for (const { item, key } of items) if (!keys.has(key)) headings.add(item.entry.group);
  const here = new Set<string>();
  const added = items.flatMap(({ item, key }): ImportItem | [] => {
    const { section, group } = item.entry;
    if (keys.has(key)) {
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
    return { ...item, returns: !isMemory && withdrawn.has(key) };
  });
  for (const { item, key } of items) if (!item.reason || !isMemory) keys.add(key);
  return added;
}
