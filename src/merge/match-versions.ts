import type { Entry } from "../core/entry.js";
import { findEdits, type Lineage, wordingKey } from "./edits.js";
import type { Past } from "./past.js";
import { mapSides, numberRepeats, type Sides } from "./three-way.js";

/** An entry on each side that has it. */
export type Versions = Partial<Sides<Entry>>;

/** One side's entries by a key that is equal on the sides that have the same wording. */
export function keyEntries(entries: readonly Entry[]): Map<string, Entry> {
  const numbered = numberRepeats();
  return new Map(entries.map((entry) => [numbered(wordingKey(entry)), entry]));
}

/** Tells which entries of the three sides are one. Without a `lineage`, a different text is a different entry. */
export function matchVersions(entries: Sides<readonly Entry[]>, past: Past, lineage?: Lineage): Versions[] {
  const keyed = mapSides(entries, keyEntries);
  const keys = new Map(Object.values(keyed).flatMap((side) => Array.from(side, ([key, entry]) => [entry, key])));
  const keyOf = (entry: Entry): string => keys.get(entry) as string;
  const byOrigin = new Map<string, Versions>(Array.from(keyed.base, ([key, base]) => [key, { base }]));
  for (const side of ["ours", "theirs"] as const) {
    const other = keyed[side === "ours" ? "theirs" : "ours"];
    const gone = entries.base.filter((entry) => !keyed[side].has(keyOf(entry)));
    const fresh = entries[side].filter((entry) => !keyed.base.has(keyOf(entry)));
    const edits = lineage && findEdits(gone, fresh, past[side].archived, lineage);
    for (const entry of entries[side]) {
      const previous = edits?.get(entry) ?? entry;
      // Where the other side holds both wordings, they are two entries.
      const origin = keyOf(other.has(keyOf(previous)) && other.has(keyOf(entry)) ? entry : previous);
      byOrigin.set(origin, { ...byOrigin.get(origin), [side]: entry });
    }
  }
  const matched = [...byOrigin.values()];
  return lineage ? joinRelated(matched, lineage) : matched;
}

/** Joins an entry that only we have with one that only they have, if both come from one that the base may lack. */
function joinRelated(matched: readonly Versions[], lineage: Lineage): Versions[] {
  const theirsById = new Map<string, Versions>();
  for (const versions of matched)
    if (versions.theirs && !versions.ours)
      for (const id of lineage.listIds(versions.theirs)) theirsById.set(id, versions);
  const joined = new Set<Versions>();
  const result = matched.map((versions) => {
    const { base, ours, theirs } = versions;
    if (!ours || theirs) return versions;
    const related = lineage.listIds(ours).flatMap((id) => theirsById.get(id) ?? []);
    // Two spellings of a new entry are no rival edits, and two entries of the base stay two.
    const isNewSpelling = (other: Versions): boolean => other.theirs?.id === ours.id && other.theirs.text !== ours.text;
    const other = related.find((other) => !joined.has(other) && !(base && other.base) && !isNewSpelling(other));
    if (other) joined.add(other);
    return { ...other, ...versions };
  });
  return result.filter((versions) => !joined.has(versions));
}
