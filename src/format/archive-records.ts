// An archive file only grows, so that no merge can lose what it holds. A copy that no longer counts stays where it is,
// and a later file names it as superseded.
import { groupBy } from "../core/collections.js";
import type { ArchivedEntry, Reason } from "../core/entry.js";

/** One archived copy of an entry, as far as is needed to tell whether it counts. */
export interface ArchiveRecord {
  /** Such as `3fa2c1d09b7e in 2027-01-02-archive-f3a91c07.md`. It is the same in every clone. */
  name: string;
  id: string;
  /** Equal for equal texts. */
  textKey: string;
  reason: Reason;
  file: string;
}

const SUPERSEDES = /^<!--\s*supersedes ([0-9a-f]{12} in \S+(?: #\d+)?)\s*-->$/;

export const formatSupersedes = (name: string): string => `<!-- supersedes ${name} -->`;
export const parseSupersedes = (line: string): string | undefined => SUPERSEDES.exec(line.trim())?.[1];

/** How a record's name spells its file. */
export const nameFile = (file: string): string => encodeURI(file.slice(file.indexOf("/") + 1));
export const fileOfRecord = (name: string): string | undefined => name.split(" ")[2];

/** What makes the name of a record that was first in a change file, if `folded` is well formed. */
export const foldedMark = ({ folded = "" }: Pick<ArchivedEntry, "folded">): string =>
  folded && /^[\w-]+(?:#\d+)?$/.test(folded) ? folded : "";

/** The names of the records of `file`, which holds these entries, in order. A fold does not change a name. */
export function nameRecords(file: string, entries: readonly Pick<ArchivedEntry, "id" | "folded">[]): string[] {
  const base = nameFile(file);
  const counts = new Map<string, number>();
  return entries.map((entry) => {
    const { id } = entry;
    const [stem, number] = foldedMark(entry).split("#");
    if (stem) return number ? `${id} in ${stem}.md #${number}` : `${id} in ${stem}.md`;
    const count = (counts.get(id) ?? 0) + 1;
    counts.set(id, count);
    return count > 1 ? `${id} in ${base} #${count}` : `${id} in ${base}`;
  });
}

/** The records of a file, each with its entry. */
export function listRecords<T extends ArchivedEntry>(document: {
  file: string;
  entries: readonly T[];
}): (ArchiveRecord & { entry: T })[] {
  const { file, entries } = document;
  return nameRecords(file, entries).map((name, at) => {
    const entry = entries[at] as T;
    return { name, id: entry.id, textKey: entry.text, reason: entry.reason, file, entry };
  });
}

/** The later a reason stands here, the more it says about an entry. */
const WEIGHT: readonly Reason[] = ["aged", "removed", "replaced"];

/**
 * Those of `records`, which come oldest first, that count. Where branches that did not know of each other archived one
 * text, a removal beats ageing, and otherwise the later file wins.
 */
export function keepCurrent<T extends ArchiveRecord>(
  records: readonly T[],
  superseded: ReadonlySet<string>,
  purged: ReadonlySet<string>,
): T[] {
  const standing = records.filter(({ name, id }) => !superseded.has(name) && !purged.has(id));
  const beaten = new Set<T>();
  for (const copies of groupBy(standing, ({ id, textKey }) => `${id} ${textKey}`).values()) {
    const winner = copies.reduce((a, b) => (WEIGHT.indexOf(b.reason) >= WEIGHT.indexOf(a.reason) ? b : a));
    for (const copy of copies)
      if (copy !== winner && (copy.file !== winner.file || fileOfRecord(copy.name) !== fileOfRecord(winner.name)))
        beaten.add(copy);
  }
  return standing.filter((record) => !beaten.has(record));
}

/** A file of the archive, whose records are listed only if some of them may no longer count. */
interface Surveyed {
  ids: readonly string[];
  listRecords(): ArchiveRecord[];
}

/** For each of the archive's files, which come oldest first, the places of the records that no longer count. */
export function findHidden(
  files: readonly Surveyed[],
  superseded: ReadonlySet<string>,
  purged: ReadonlySet<string>,
): number[][] {
  const suspects = new Set([...purged, ...Array.from(superseded, (name) => name.slice(0, name.indexOf(" ")))]);
  const seen = new Set<string>();
  for (const { ids } of files)
    for (let at = 0; at < ids.length; at++) (seen.has(ids[at] as string) ? suspects : seen).add(ids[at] as string);
  const isSuspect = (id: string): boolean => suspects.has(id);
  const listed = files.map((file) => (suspects.size > 0 && file.ids.some(isSuspect) ? file.listRecords() : []));
  const doubted = listed.flat().filter(({ id }) => isSuspect(id));
  const current = new Set(keepCurrent(doubted, superseded, purged));
  return listed.map((own) => own.flatMap((record, at) => (isSuspect(record.id) && !current.has(record) ? at : [])));
}
