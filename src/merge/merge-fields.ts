import { mergeLists } from "../core/collections.js";
import type { Entry } from "../core/entry.js";
import { ALL_FIELDS, type Field, type Metadata, mapFields } from "../core/metadata.js";
import type { Step } from "./past.js";
import { bothChanged, mapSides, pickChanged, type Side } from "./three-way.js";

/** These speak of one wording: to confirm the old text is not to confirm the new one. */
export const WORDING_FIELDS = ["imported", "confirmed", "beside", "baseline", "restored", "replaces"] as const;

/** Both sides' versions of an entry, and what each side's commits did to it. */
export interface BothVersions extends Record<Side, Entry> {
  base?: Entry;
  steps?: Record<Side, readonly Step[]>;
}

/** The side that has had the other's value and gone on, if only one has. After a squash, the base does not show it. */
export function findLaterSide(pair: BothVersions, read: (entry: Entry) => string): Side | undefined {
  const hasHad = (side: Side, other: Side): boolean =>
    (pair.steps?.[side] ?? []).some((step) => {
      const [before, after, value] = [step.before, step.after, pair[other]].map((entry) => entry && read(entry));
      // That a side left the base's value is nothing new.
      return before !== after && (after === value || (before === value && !pair.base));
    });
  const isOurs = hasHad("ours", "theirs");
  if (isOurs === hasHad("theirs", "ours")) return undefined;
  return isOurs ? "ours" : "theirs";
}

export const mergeFields = (pair: BothVersions): Metadata => mapFields(ALL_FIELDS, (field) => mergeField(pair, field));

function mergeField(pair: BothVersions, field: Field): unknown {
  const later = findLaterSide(pair, (entry) => String(entry[field]));
  if (later) return pair[later][field];
  const values = { base: pair.base?.[field], ours: pair.ours[field], theirs: pair.theirs[field] };
  if (Array.isArray(values.ours)) return mergeLists(mapSides(values, (list) => (list ?? []) as string[]));
  if (field === "beside" && bothChanged(values)) {
    const ids = mergeLists(mapSides(values, (joined) => (joined ? String(joined).split("+") : [])));
    return ids.sort().join("+") || undefined;
  }
  // Of two dates or instants, the greater is the later.
  return pickChanged(values);
}
