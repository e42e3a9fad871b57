// Reads the stored pairs of entries that may contradict each other. Hooks load this, and not the comparing.
import { type Entry, shortId } from "../entry.js";

/** Two ids, in the order of the alphabet. */
export type Pair = [string, string];

/** Entries with the pairs among them. */
export interface Compared<T extends Entry = Entry> {
  entries: readonly T[];
  pairs: readonly Pair[];
  /** The ids of the entries that may be like any other, in a pair or a series. Any other leaves without effect. */
  linked?: readonly string[];
}

export interface Contradiction<T extends Entry = Entry> {
  older: T;
  newer: T;
  /** Their dates differ, or one replaced the other. Otherwise the lower one in the file passes for the newer. */
  isOrderKnown: boolean;
}

/** Branches that did not know of each other made both of one entry. */
export const areRivals = ({ older, newer }: Contradiction): boolean =>
  older.rival !== undefined && older.rival === newer.rival;

const isConfirmedBeside = ({ beside }: Entry, { id }: Entry): boolean => beside?.includes(shortId(id)) ?? false;

function putInOrder<T extends Entry>(a: T, b: T): Contradiction<T> {
  const byReplacement = Number(b.replaces === a.id) - Number(a.replaces === b.id);
  const byDate = a.date && b.date ? Number(b.date > a.date) - Number(a.date > b.date) : 0;
  const known = byReplacement || byDate;
  const order =
    known || Number(Boolean(b.date)) - Number(Boolean(a.date)) || (b.span?.start ?? 0) - (a.span?.start ?? 0);
  return { older: order < 0 ? b : a, newer: order < 0 ? a : b, isOrderKnown: known !== 0 };
}

/** The pairs that no confirmation has settled, in the order of the file. */
export function listContradictions<T extends Entry>({ entries, pairs }: Compared<T>): Contradiction<T>[] {
  if (pairs.length === 0) return [];
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const placeOf = ({ span }: Entry): number => span?.start ?? 0;
  return pairs
    .flatMap((pair) => {
      const [a, b] = pair.map((id) => byId.get(id));
      return a && b && !isConfirmedBeside(a, b) && !isConfirmedBeside(b, a) ? [putInOrder(a, b)] : [];
    })
    .sort((x, y) => placeOf(x.newer) - placeOf(y.newer) || placeOf(x.older) - placeOf(y.older));
}
