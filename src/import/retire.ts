import { type Entry, shortId } from "../core/entry.js";
import { entryId, indexById } from "../core/id.js";
import type { Operation } from "../core/operation.js";
import type { Store } from "../core/store.js";
import type { Message } from "../messages/catalogue.js";
import { say as core } from "../messages/core.js";
import { say } from "../messages/import.js";
import type { Archive } from "../store/archive.js";
import { listRecords, readRecord } from "../store/history.js";
import type { ImportItem } from "./content.js";
import type { ParsedSource } from "./read-source.js";

/** What follows from the entries that exports have replaced or removed. */
export interface Retirement {
  /** For each source, the operations that retire this memory's copies of them. */
  retired: Operation[][];
  /** The sources, without what those operations archive. */
  parsed: ParsedSource[];
  /** The entries that stay in memory.md. */
  remaining: Entry[];
  /** Items that take a retired entry's place. They enter even if this memory had retired the same text before. */
  successors: Set<ImportItem>;
  notices: Message[];
}

type Version = ImportItem["entry"];

const idOf = ({ section, text }: Version): string => entryId(section, text);
/** Unlike an id, it tells spellings apart. */
const keyOf = ({ section, text }: Version): string => `${section}\n${text}`;

/** What one export says about the versions of its entries. */
interface ExportVersions {
  /** Each live or aged item, and the ids of the versions that led to it, latest first. */
  current: [ImportItem, Set<string>][];
  currentIds: Set<string>;
  /** By key, the last copy of each text that is no longer current. */
  outdated: Map<string, ImportItem>;
  /** The id of the entry that `version` replaced, which an older release may have written differently. */
  parentOf(version: Version): string | undefined;
}

function readVersions({ items, isExport }: ParsedSource): ExportVersions {
  const own = isExport ? items : [];
  const current = own.filter(({ reason }) => !reason || reason === "aged");
  const outdated = new Map(own.map((item) => [keyOf(item.entry), item]));
  for (const { entry } of current) outdated.delete(keyOf(entry));
  const byId = indexById(own.map(({ entry }) => ({ ...entry, id: idOf(entry) })));
  const parentOf = ({ replaces }: Version): string | undefined => replaces && (byId.get(replaces)?.id ?? replaces);
  const parents = new Map([...outdated.values()].map(({ entry }) => [idOf(entry), parentOf(entry)]));
  const withAncestors = (item: ImportItem): [ImportItem, Set<string>] => {
    const ids = new Set<string>();
    for (let id = parentOf(item.entry); id && !ids.has(id); id = parents.get(id)) ids.add(id);
    return [item, ids];
  };
  const currentIds = new Set(current.map(({ entry }) => idOf(entry)));
  return { current: current.map(withAncestors), currentIds, outdated, parentOf };
}

/** This memory, as the exports so far have left it. */
interface Retiring extends Pick<Retirement, "successors" | "notices"> {
  live: readonly Entry[];
  archive: Archive;
  arrivals: ReadonlyMap<string, Arrival>;
  /** The ids of what is retired. */
  gone: Set<string>;
  /** The archived items that need not be stored, since this memory will have them. */
  used: Set<ImportItem>;
}

export function planRetirement(
  store: Store,
  given: readonly ParsedSource[],
  live: readonly Entry[],
  archive: Archive,
): Retirement {
  const perExport = given.map(readVersions);
  const arrivals = perExport.some(({ outdated }) => outdated.size > 0) ? readArrivals(store) : new Map();
  const state: Retiring = {
    live,
    archive,
    arrivals,
    gone: new Set(),
    used: new Set(),
    successors: new Set(),
    notices: [],
  };
  const { gone, used, successors, notices } = state;
  const retired = perExport.map((versions, index) => {
    const name = given[index]?.source.name ?? "";
    const operations = retireOutdated(versions, name, state);
    noteSuccessors(versions, name, state);
    return operations;
  });
  const parsed = given.map((content) => {
    const items = content.isExport ? content.items.map((item) => findLatest(item, perExport)) : content.items;
    const unused = items.filter((item) => !used.has(item));
    for (const item of items) if (item.reason) used.add(item);
    return { ...content, items: unused };
  });
  return { retired, parsed, remaining: live.filter(({ id }) => !gone.has(id)), successors, notices };
}

/** The operations that retire this memory's copies of what the export `name` has retired. */
function retireOutdated(versions: ExportVersions, name: string, state: Retiring): Operation[] {
  const { live, archive, arrivals, gone, used, notices } = state;
  const liveById = new Map(live.map((entry) => [entry.id, entry]));
  const operations: Operation[] = [];
  for (const copy of versions.outdated.values()) {
    const id = idOf(copy.entry);
    const aged = liveById.has(id) ? undefined : archive.find(id).at(-1);
    const ours = aged?.reason === "aged" ? aged : liveById.get(id);
    if (!ours || ours.text !== copy.entry.text || gone.has(id) || !copy.reason) continue;
    if (wasChangedHere(ours, copy.entry, versions, arrivals.get(id))) {
      notices.push(say.kept({ id: shortId(id), name, reason: core.reasons[copy.reason]() }));
      continue;
    }
    gone.add(id);
    used.add(copy);
    operations.push({ op: "archive", id, reason: copy.reason });
  }
  return operations;
}

/** Notes the export's items that take a retired entry's place, and tells of those that rival a rewording of ours. */
function noteSuccessors(versions: ExportVersions, name: string, { live, gone, successors, notices }: Retiring): void {
  const { current, currentIds, outdated, parentOf } = versions;
  // A summary does not say which one it replaced.
  const isSummaryGone = live.some(({ id, section }) => section === "summary" && gone.has(id));
  const isUnknown = (entry: Entry): boolean => !currentIds.has(entry.id) && !outdated.has(keyOf(entry));
  const reworded = live.filter((entry) => entry.replaces && !gone.has(entry.id) && isUnknown(entry));
  const rewordings = new Map(reworded.map((entry) => [parentOf(entry), entry]));
  for (const [item, ancestors] of current) {
    const [id, isLive] = [idOf(item.entry), !item.reason];
    const isNewSummary = isSummaryGone && isLive && item.entry.section === "summary";
    if (isNewSummary || [id, ...ancestors].some((id) => gone.has(id))) successors.add(item);
    for (const ours of isLive ? [...ancestors].flatMap((id) => rewordings.get(id) ?? []) : [])
      notices.push(say.reworded({ ours: shortId(ours.id), name, theirs: shortId(id) }));
  }
}

/** Of two exports that are imported together, one may be older. Its live `item` gives way to the other's retired copy. */
function findLatest(item: ImportItem, perExport: readonly ExportVersions[]): ImportItem {
  for (const versions of perExport) {
    const copy = versions.outdated.get(keyOf(item.entry));
    if (copy && !item.reason && !wasChangedHere(item.entry, copy.entry, versions, "imported")) return copy;
  }
  return item;
}

type Arrival = "imported" | "restored";

/** How entries last entered the memory, by id, as far as the undo history reaches. */
function readArrivals(store: Store): Map<string, Arrival> {
  const arrivals = new Map<string, Arrival>();
  for (const slot of listRecords(store).filter(({ state }) => state === "done")) {
    const { command, changes = [] } = readRecord(store, slot) ?? {};
    for (const { kind, entry } of changes) {
      if (kind === "restored") arrivals.set(idOf(entry), "restored");
      else if (command === "import" && kind === "added") arrivals.set(idOf(entry), "imported");
    }
  }
  return arrivals;
}

/** Whether `ours` is more than a copy of `theirs`, which the export has retired. */
function wasChangedHere(ours: Version, theirs: Version, versions: ExportVersions, arrival?: Arrival): boolean {
  const { currentIds, parentOf } = versions;
  const [ourDate, theirDate] = [ours.date ?? "", theirs.date ?? ""];
  // We went back to this wording from the one that the export holds.
  const isReverted = parentOf(ours) !== parentOf(theirs) && currentIds.has(parentOf(ours) ?? "");
  // They may have refreshed it since; but an unrelated project may also have used the same words.
  const isDatedHere = ourDate > theirDate || (ourDate < theirDate && arrival !== "imported");
  const hasOwnFields = (ours.pinned && !theirs.pinned) || ours.tags.some((tag) => !theirs.tags.includes(tag));
  return arrival === "restored" || isReverted || isDatedHere || hasOwnFields;
}
