import type { Change } from "../core/change.js";
import { type Entry, shortId } from "../core/entry.js";
import { MemoryError } from "../core/errors.js";
import { entryId, findById, idPrefix, onlyMatch } from "../core/id.js";
import type { Operation } from "../core/operation.js";
import { SECTIONS } from "../core/section.js";
import { MEMORY_FILE, type Store } from "../core/store.js";
import { parseArchive } from "../format/archive-file.js";
import { listChanged, parseChange } from "../format/change-file.js";
import { type MemoryDocument, parseMemory } from "../format/document.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/write.js";
import { isChangeFile } from "../store/change-listing.js";
import { listRecords, readRecord, type WriteRecord } from "../store/history.js";
import { type HeldInbox, withInbox } from "../store/inbox-writes.js";
import { findMasks, typedTexts } from "../store/masks.js";
import { makeCopyFinder } from "../store/secret-copies.js";
import { eraseCopies, readAllProposals } from "./erase-copies.js";
import { proposedEntries } from "./match-purged.js";
import { maskReceipt } from "./refuse-secrets.js";
import { exclusively, type Receipt, type Snapshot, write } from "./write.js";

export interface PurgeReceipt extends Receipt {
  /** The ids of what stays: the same text in other sections, and earlier wordings. */
  related: string[];
}

/** Erases entries from the memory and the archive, and their copies from the inbox, the history and the caches. */
export async function purge(store: Store, ids: readonly string[], { dryRun = false } = {}): Promise<PurgeReceipt> {
  let [stored, unstored]: [Entry[], Entry[]] = [[], []];
  let related: string[] = [];
  let snapshot!: Snapshot;
  // The receipt that `write` returns is masked, and copies are found by the real text.
  const approve = ({ changes }: Receipt): void => {
    stored = changes.filter(({ kind }) => kind === "purged").map(({ entry }) => entry);
    related = findRelatedIds([...stored, ...unstored], snapshot);
  };
  const receipt = await write(store, { command: "purge", dryRun, approve }, async (current) => {
    snapshot = current;
    unstored = [];
    const operations = new Map<string, Operation>();
    const named: Entry[] = [];
    for (const id of ids) {
      const prefix = idPrefix(id);
      const matches = [...current.document.entries, ...(current.lookup.findCopies?.(prefix) ?? [])];
      const entry = findById(matches, prefix);
      if (entry) named.push(entry);
      const copies = entry ? [] : findUnstored(store, prefix);
      if (copies.length > 0) unstored.push(...copies);
      else operations.set(entry?.id ?? prefix, { op: "purge", id });
    }
    await refuseUnmasking(store, ids, named, current);
    return { operations: [...operations.values()] };
  });

  // If the process dies here, the entry is still in the history, where the same command finds it again.
  const purged = [...stored, ...unstored];
  const erase = (inbox?: HeldInbox): Promise<Message[]> =>
    eraseCopies(store, purged, { inbox, endsUndo: stored.length > 0 });
  const erased = dryRun ? erase() : withInbox(store, (inbox) => exclusively(store, () => erase(inbox)));
  const notices = [...receipt.notices, ...(await erased)];
  if (related.length > 0) notices.push(say.purge.related({ ids: related.map(shortId).join(" ") }));
  const distinct = new Map(unstored.map((entry) => [entry.id, entry]));
  const changes = [
    ...receipt.changes,
    ...Array.from(distinct.values(), (entry): Change => ({ kind: "purged", entry })),
  ];
  return maskReceipt({ ...receipt, changed: true, changes, notices, related }, snapshot.document);
}

/** @throws {MemoryError} `secret` if an entry that was not named repeats a secret of one that was. */
async function refuseUnmasking(
  store: Store,
  ids: readonly string[],
  named: readonly Entry[],
  { document }: Snapshot,
): Promise<void> {
  if ((await findMasks(named.flatMap(typedTexts))).length === 0) return;
  const findCopies = await makeCopyFinder(store, document.entries);
  const copies = await findCopies(named.map(({ id }) => id));
  if (copies.length > 0)
    throw new MemoryError("secret", say.purge.wouldUnmask({ ids: [...ids.map(idPrefix), ...copies].join(" ") }));
}

/** The copies of an entry that is in neither the memory nor the archive: proposed, undone, or deleted by hand. */
function findUnstored(store: Store, prefix: string): Entry[] {
  const records = listRecords(store).flatMap((slot) => readRecord(store, slot) ?? []);
  const proposals = [...readAllProposals(store), ...records.flatMap(({ proposals = [] }) => proposals)];
  const changes = records.flatMap((record) => record.changes);
  const matches = [
    ...proposals.flatMap(proposedEntries),
    ...changes.flatMap(({ entry, previous }) => (previous ? [previous, entry] : entry)),
    // A record's changes are masked, and miss what was typed by hand; its files are as they were.
    ...entriesInFiles(records, prefix),
  ].filter(({ id }) => id.startsWith(prefix));
  return onlyMatch(prefix, matches) ? [...new Map(matches.map((entry) => [entry.text, entry])).values()] : [];
}

function entriesInFiles(records: readonly WriteRecord[], prefix: string): Entry[] {
  const files = records.flatMap(({ files }) => files);
  const versions = new Map(files.flatMap(({ name, before, after }) => [before, after].map((source) => [source, name])));
  let memory: MemoryDocument | undefined;
  return [...versions].flatMap(([source, name]): Entry[] => {
    if (!source) return [];
    if (name === MEMORY_FILE) memory = parseMemory(source, memory);
    let entries: Entry[] = memory?.entries ?? [];
    if (name !== MEMORY_FILE)
      entries = isChangeFile(name) ? listChanged(parseChange(name, source)) : parseArchive(name, source).entries;
    return entries.filter(({ id }) => id.startsWith(prefix));
  });
}

/** The same text in other sections, and earlier wordings. */
function findRelatedIds(purged: readonly Entry[], { document, archive, expect }: Snapshot): string[] {
  const withId = (id: string): Entry[] => [
    ...document.entries.filter((entry) => entry.id === id),
    ...archive.findRecords(id).map(({ entry }) => entry),
  ];
  const related = new Map(purged.map((entry) => [entry.id, entry]));
  const count = related.size;
  for (const { text, replaces = "" } of related.values()) {
    expect([{ text }]);
    const ids = SECTIONS.map((section) => entryId(section, text));
    if (/^[0-9a-f]{12}$/.test(replaces)) ids.push(replaces);
    for (const entry of ids.flatMap(withId)) if (!related.has(entry.id)) related.set(entry.id, entry);
  }
  return [...related.keys()].slice(count);
}
