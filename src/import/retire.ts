import { type Entry, shortId } from "../core/entry.js";
import { entryId, indexById } from "../core/id.js";
import type { Operation } from "../core/operation.js";
import type { Store } from "../core/store.js";
import type { Said } from "../messages/catalogue.js";
import { readRecord, slots } from "../store/history.js";
import type { Snapshot } from "../write/write.js";
import type { Find } from "./find.js";
import type { SourceReading } from "./read-source.js";

/** What follows from the entries that exports have replaced or removed. */
export interface Retirement {
  /** For each source, the operations that retire this memory's copies of them. */
  retired: Operation[][];
  /** The sources, without what those operations archive. */
  readings: SourceReading[];
  /** The entries that stay in memory.md. */
  remaining: Entry[];
  /** Finds that take a retired entry's place. They enter even if this memory had retired the same text before. */
  successors: Set<Find>;
  notices: Said[];
}

type Version = Find["entry"];

const idOf = ({ section, text }: Version): string => entryId(section, text);
/** Unlike an id, it tells spellings apart. */
const keyOf = ({ section, text }: Version): string => `${section}\n${text}`;

/** One export's account of its entries. */
interface Account {
  /** Live or aged. */
  current: Find[];
  currentIds: Set<string>;
  /** By key, the last copy of each text that is no longer current. */
  outdated: Map<string, Find>;
  /** The id of the entry that `version` replaced, which an older release may have written differently. */
  parentOf(version: Version): string | undefined;
}

function accountOf({ finds, isExport }: SourceReading): Account {
  const own = isExport ? finds : [];
  const current = own.filter(({ reason }) => !reason || reason === "aged");
  const outdated = new Map(own.map((find) => [keyOf(find.entry), find]));
  for (const { entry } of current) outdated.delete(keyOf(entry));
  const byId = indexById(own.map(({ entry }) => ({ ...entry, id: idOf(entry) })));
  return {
    current,
    outdated,
    currentIds: new Set(current.map(({ entry }) => idOf(entry))),
    parentOf: ({ replaces }) => replaces && (byId.get(replaces)?.id ?? replaces),
  };
}

export function planRetirement(store: Store, given: readonly SourceReading[], snapshot: Snapshot): Retirement {
  const { document, archive } = snapshot;
  const accounts = given.map(accountOf);
  const history = accounts.some(({ outdated }) => outdated.size > 0) ? readHistory(store) : new Map();
  const liveById = new Map(document.entries.map((entry) => [entry.id, entry]));
  const gone = new Set<string>();
  const used = new Set<Find>();
  const successors = new Set<Find>();
  const notices: Said[] = [];

  const retired = accounts.map((account, index) => {
    const name = given[index]?.source.name;
    const operations: Operation[] = [];
    for (const copy of account.outdated.values()) {
      const id = idOf(copy.entry);
      const aged = liveById.has(id) ? undefined : archive.find(id).at(-1);
      const ours = aged?.reason === "aged" ? aged : liveById.get(id);
      if (!ours || ours.text !== copy.entry.text || gone.has(id) || !copy.reason) continue;
      if (isOurOwn(ours, copy.entry, account, history.get(id))) {
        notices.push(`Kept ${shortId(id)}, which ${name} has ${copy.reason}: it was changed or written here.`);
        continue;
      }
      gone.add(id);
      used.add(copy);
      operations.push({ op: "archive", id, reason: copy.reason });
    }
    for (const find of successorsIn(account, gone, document.entries)) successors.add(find);
    for (const [ours, theirs] of rivalsIn(account, document.entries, gone))
      notices.push(
        `${shortId(ours.id)} and ${name}'s ${shortId(idOf(theirs))} reword one entry. Remove the wrong one.`,
      );
    return operations;
  });

  // Of two exports that are imported together, one may be older.
  const asLatest = (find: Find): Find => {
    for (const account of accounts) {
      const copy = account.outdated.get(keyOf(find.entry));
      if (copy && !find.reason && !isOurOwn(find.entry, copy.entry, account, "imported")) return copy;
    }
    return find;
  };
  const readings = given.map((reading) => {
    const finds = reading.isExport ? reading.finds.map(asLatest) : reading.finds;
    const unused = finds.filter((find) => !used.has(find));
    for (const find of finds) if (find.reason) used.add(find);
    return { ...reading, finds: unused };
  });
  return { retired, readings, remaining: document.entries.filter(({ id }) => !gone.has(id)), successors, notices };
}

type Arrival = "imported" | "restored";

/** How entries last entered the memory, by id, as far as the undo history reaches. */
function readHistory(store: Store): Map<string, Arrival> {
  const arrivals = new Map<string, Arrival>();
  for (const slot of slots(store).filter(({ state }) => state === "done")) {
    const { command, changes = [] } = readRecord(store, slot) ?? {};
    for (const { kind, entry } of changes) {
      if (kind === "restored") arrivals.set(idOf(entry), "restored");
      else if (command === "import" && kind === "added") arrivals.set(idOf(entry), "imported");
    }
  }
  return arrivals;
}

/** Whether `ours` is more than a copy of `theirs`, which the export has retired. */
function isOurOwn(ours: Version, theirs: Version, { currentIds, parentOf }: Account, arrival?: Arrival): boolean {
  const [ourDate, theirDate] = [ours.date ?? "", theirs.date ?? ""];
  // We went back to this wording from the one that the export holds.
  const isReverted = parentOf(ours) !== parentOf(theirs) && currentIds.has(parentOf(ours) ?? "");
  return (
    arrival === "restored" ||
    isReverted ||
    ourDate > theirDate ||
    // They may have refreshed it since; but an unrelated project may also have used the same words.
    (ourDate < theirDate && arrival !== "imported") ||
    (ours.pinned && !theirs.pinned) ||
    ours.tags.some((tag) => !theirs.tags.includes(tag))
  );
}

/** For each current find of an export, the ids of the versions that led to it, latest first. */
function lineages({ current, outdated, parentOf }: Account): [Find, Set<string>][] {
  const parents = new Map([...outdated.values()].map(({ entry }) => [idOf(entry), parentOf(entry)]));
  return current.map((find) => {
    const ids = new Set<string>();
    for (let id = parentOf(find.entry); id && !ids.has(id); id = parents.get(id)) ids.add(id);
    return [find, ids];
  });
}

function successorsIn(account: Account, gone: ReadonlySet<string>, entries: readonly Entry[]): Find[] {
  if (gone.size === 0) return [];
  // A summary does not say which one it replaced.
  const isSummaryGone = entries.some(({ id, section }) => section === "summary" && gone.has(id));
  return lineages(account)
    .filter(([{ entry, reason }, ids]) => {
      if (isSummaryGone && entry.section === "summary" && !reason) return true;
      return [idOf(entry), ...ids].some((id) => gone.has(id));
    })
    .map(([find]) => find);
}

/** Pairs of an entry here and a live one in the export that are different rewordings of one entry. */
function rivalsIn(account: Account, entries: readonly Entry[], gone: ReadonlySet<string>): [Entry, Version][] {
  const ownRewordings = entries.filter(
    (entry) =>
      entry.replaces && !gone.has(entry.id) && !account.currentIds.has(entry.id) && !account.outdated.has(keyOf(entry)),
  );
  const byParent = new Map(ownRewordings.map((entry) => [account.parentOf(entry), entry]));
  return lineages(account).flatMap(([{ entry, reason }, ids]) =>
    reason
      ? []
      : [...ids].flatMap((id): [Entry, Version][] => (byParent.has(id) ? [[byParent.get(id) as Entry, entry]] : [])),
  );
}
