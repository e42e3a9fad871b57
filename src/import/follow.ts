// Brings what earlier imports stored into line with what the sources say now.
import { addTo, groupBy } from "../core/collections.js";
import { type ArchivedEntry, type Entry, shortId } from "../core/entry.js";
import { isFrontMatter } from "../core/front-matter.js";
import { withFields } from "../core/metadata.js";
import { pairRewordings } from "../core/similarity.js";
import { hashPaths, hashText, isAsImported, readStamp, WITHDRAWN } from "../core/stamp.js";
import type { Store } from "../core/store.js";
import type { MemoryDocument } from "../format/document.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/import.js";
import type { Archive } from "../store/archive.js";
import { findSourceFile } from "../store/sources.js";
import { type ImportItem, toEntry } from "./content.js";
import { findOnceImported } from "./past.js";
import { type ParsedSource, readSources } from "./read-source.js";
import { listCurrent, Revision } from "./revision.js";
import type { Source } from "./source.js";
import {
  describeProvenance,
  groupStatements,
  hashPlace,
  isTracked,
  listDeciding,
  type Statement,
} from "./statements.js";

export interface Stored {
  store: Store;
  document: MemoryDocument;
  archive: Archive;
  /** The part of the archive that bears on the import. */
  archived: readonly ArchivedEntry[];
}

export function readStored(
  store: Store,
  { document, archive }: Pick<Stored, "document" | "archive">,
  parsed: readonly ParsedSource[],
): Stored {
  const names = new Set(parsed.map(({ source }) => source.name));
  const texts = parsed.flatMap(({ items }) => items.map(({ entry }) => entry.text));
  return { store, document, archive, archived: archive.findForImport((name) => names.has(name), texts) };
}

export interface Following {
  revision: Revision;
  /** What the sources say, with its provenance, for the import to add if it is new. */
  parsed: ParsedSource[];
  /** Texts that other sources still hold, in another place than their entry had. */
  handedOver: ImportItem[];
  /** Entries that their source no longer holds. */
  dropped: Entry[];
  /** Entries whose scope or place in their source has changed. */
  moved: Entry[];
  notices: Message[];
}

export const isFrom = (entry: Entry, { name, origin }: Source): boolean =>
  entry.source === name && readStamp(entry)?.origin === origin;

/** The project's files that an entry was imported from. */
export function listSourceFiles(entry: Entry): string[] {
  const stamp = readStamp(entry);
  return stamp && !stamp.origin && entry.source ? [entry.source, ...stamp.others] : [];
}

/** Reads the files that share an entry with `given`, since they too decide its paths and whether it stays. */
function readOtherSources(
  store: Store,
  current: readonly Entry[],
  given: readonly ParsedSource[],
): Promise<ParsedSource[]> {
  const names = new Set(given.filter(({ source }) => !source.origin).map(({ source }) => source.name));
  const said = groupStatements(given);
  const shared = current.filter(
    (entry) => said.has(readStamp(entry)?.text ?? "") || listSourceFiles(entry).some((name) => names.has(name)),
  );
  const others = [...new Set(shared.flatMap(listSourceFiles))].filter((name) => !names.has(name));
  return readSources(others.map((name) => ({ name, path: findSourceFile(store, name) })).filter(({ path }) => path));
}

/** `entry` with the tags, pin, note and paths that a person gave to `old`, which it replaces. */
export function inherit<T extends ImportItem["entry"]>(entry: T, old: Entry): T {
  const hasOwnPaths = hashPaths(old.paths) !== (readStamp(old)?.paths ?? "");
  const paths = hasOwnPaths ? old.paths : entry.paths;
  return { ...withFields(entry, { tags: old.tags, pinned: old.pinned }), paths, note: entry.note ?? old.note };
}

/** The sources that entries follow, and what they say. */
interface Tracking {
  tracked: readonly ParsedSource[];
  byName: ReadonlyMap<string, ParsedSource[]>;
  /** By the hash of their text, with those of the other files that share an entry. */
  statements: ReadonlyMap<string, Statement[]>;
  /** By the hash of their text, the entries that were withdrawn to enter again in another place. */
  predecessors: Map<string, Entry>;
}

export async function followSources(stored: Stored, given: readonly ParsedSource[]): Promise<Following> {
  const { store, document, archived } = stored;
  const tracked = given.filter(isTracked);
  const current = listCurrent(document.entries, archived).filter(({ source }) => source);
  const tracking: Tracking = {
    tracked,
    byName: groupBy(tracked, ({ source }) => source.name),
    statements: groupStatements([...tracked, ...(await readOtherSources(store, current, tracked))]),
    predecessors: new Map(),
  };
  const revision = new Revision(document);
  const result: Following = { revision, parsed: [], handedOver: [], dropped: [], moved: [], notices: [] };
  const missing = new Map<ParsedSource, Entry[]>();
  // Release 0.1.0 kept front matter and words about the file itself where they could be recalled.
  const unwanted = new Set(
    tracked.flatMap(({ items }) => items.filter(({ reason }) => reason === "removed").map(({ entry }) => entry.text)),
  );
  for (const entry of current) {
    const { own, isSaid } = findStanding(entry, tracking) ?? {};
    if (isSaid) followStatements(entry, own, tracking, result);
    else if (own && unwanted.has(entry.text)) revision.withdraw(entry, "removed");
    else if (own) addTo(missing, own, entry);
  }
  for (const [content, entries] of missing)
    result.dropped.push(...chooseDropped(store, content, entries, current, result));
  result.parsed = given.map((content) => ({
    ...content,
    items: content.items.map((item) => stampItem({ source: content.source, item }, tracking)),
  }));
  return result;
}

/** The given source that `entry` is from, and whether a source still says it. Nothing if it follows none of them. */
function findStanding(
  entry: Entry,
  { byName, statements }: Tracking,
): { own?: ParsedSource; isSaid: boolean } | undefined {
  const stamp = readStamp(entry);
  const named = byName.get(entry.source ?? "") ?? [];
  if (stamp ? !isAsImported(entry) : named.length === 0) return undefined;
  const all = statements.get(stamp?.text ?? hashText(entry.text)) ?? [];
  const own = stamp ? named.find(({ source }) => isFrom(entry, source)) : named[0];
  const said = stamp ? all : all.filter(({ source }) => source === own?.source);
  // An entry from outside the project follows only its own source, and the others follow the project's files.
  const names = stamp?.origin ? [] : [...listSourceFiles(entry), ...said.map(({ source }) => source.name)];
  return own || names.some((name) => byName.has(name)) ? { own, isSaid: said.length > 0 } : undefined;
}

/** Gives `entry` the scope that its text has now or, if the text has moved, withdraws it to enter again there. */
function followStatements(entry: Entry, own: ParsedSource | undefined, tracking: Tracking, result: Following): void {
  const { revision } = result;
  const stamp = readStamp(entry);
  const all = tracking.statements.get(hashText(entry.text)) ?? [];
  const deciding = listDeciding(all).sort((a, b) => Number(isFrom(entry, b.source)) - Number(isFrom(entry, a.source)));
  const isInPlace = ({ item, source }: Statement): boolean =>
    stamp ? hashPlace(item) === stamp.place : source === own?.source && !(item.isOnRequest && revision.isLive(entry));
  const same = deciding.find(isInPlace);
  if (same) {
    const { source, paths, imported } = inherit({ ...entry, ...describeProvenance(same, all) }, entry);
    const isRescoped = hashPaths(paths) !== hashPaths(entry.paths);
    if (isRescoped || source !== entry.source || imported !== entry.imported)
      revision.amend(entry, { source, paths, imported });
    if (isRescoped && stamp) result.moved.push(entry);
    return;
  }
  const next = deciding[0] as Statement;
  revision.withdraw(entry, "removed");
  if (stamp) result.moved.push(entry);
  tracking.predecessors.set(hashText(entry.text), entry);
  if (!tracking.tracked.some(({ source }) => source === next.source)) result.handedOver.push(stampItem(next, tracking));
}

/** The item of `statement` with its provenance, and with what a person gave to its predecessor. */
function stampItem(statement: Statement, { statements, predecessors }: Tracking): ImportItem {
  const { item } = statement;
  const hash = hashText(item.entry.text);
  const all = statements.get(hash) ?? [];
  if (!all.some((other) => other.item === item)) return item;
  const entry = { ...item.entry, ...describeProvenance(statement, all) };
  const old = predecessors.get(hash);
  const isOutranked = item.isOnRequest && all.some((other) => !other.item.isOnRequest);
  return { ...item, entry: old ? inherit(entry, old) : entry, isOutranked };
}

/** Of the entries that `content` no longer holds, those that are to be retired. */
function chooseDropped(
  store: Store,
  { source, hasExport }: ParsedSource,
  missing: readonly Entry[],
  current: readonly Entry[],
  { notices }: Following,
): Entry[] {
  const { name } = source;
  // Text is often deleted from a file because the exported block in it says the same.
  if (hasExport && missing.length * 2 > current.filter((entry) => entry.source === name).length) return [];
  // Without a stamp, an entry that its source lacks may have been reworded in an editor.
  const unstamped = missing.filter((entry) => !entry.imported && !entry.replaces && !source.origin);
  const certain = new Set([...unstamped.filter(isFrontMatter), ...findOnceImported(store, name, unstamped)]);
  const ids = unstamped.filter((entry) => !certain.has(entry) && !("reason" in entry)).map(({ id }) => shortId(id));
  if (ids.length > 0) notices.push(say.unsure({ ids, name }));
  return missing.filter((entry) => certain.has(entry) || (entry.imported && entry.imported !== WITHDRAWN));
}

/**
 * Retires the `dropped` entries of one source. One that a new item rewords is updated, if it can stay in its place.
 * Returns the items that are still to be stored.
 */
export function retireDropped(
  revision: Revision,
  dropped: readonly Entry[],
  items: readonly ImportItem[],
): ImportItem[] {
  const pairs = pairRewordings(
    dropped,
    items.filter(({ reason }) => reason !== "removed").map(({ entry }) => entry),
  );
  const rest = items.flatMap((item) => {
    const old = pairs.get(item.entry);
    if (!old) return item;
    const next = { ...item, entry: inherit(item.entry, old) };
    const entry = toEntry(next);
    if (entry.id !== old.id) {
      entry.replaces = old.id;
      next.entry.replaces = old.id;
    }
    const isInPlace =
      revision.isLive(old) && !item.reason && old.section === entry.section && old.group === entry.group;
    if (isInPlace && !item.returns) {
      revision.reword(old, entry);
      return [];
    }
    revision.withdraw(old, "replaced");
    return next;
  });
  for (const entry of dropped) if (!revision.withdrawn.has(entry)) revision.withdraw(entry, "removed");
  return rest;
}
