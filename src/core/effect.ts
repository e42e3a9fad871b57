// What a write did to the memory, as a change file records it. Operations name ids and would fail after a merge;
// effects carry the entries as the writer saw them, so they can be applied to any memory.
import { groupBy } from "./collections.js";
import { type ArchivedEntry, type Entry, REASONS, type Reason } from "./entry.js";
import { plainId, spellingKey } from "./id.js";
import { ALL_FIELDS } from "./metadata.js";
import { SECTIONS } from "./section.js";
import { pairRewordings } from "./similarity.js";

/** `before` and `after` are one text with other fields. */
export const ACTIONS = ["added", "restored", "before", "after", ...REASONS] as const;
export type Action = (typeof ACTIONS)[number];

export interface Effect<T extends Entry = Entry> {
  action: Action;
  entry: T;
}

export const isDeparture = (action: Action): action is Reason => REASONS.some((reason) => reason === action);

function amend(before: Entry, after: Entry): Effect[] {
  if (before === after) return [];
  const isSame = ALL_FIELDS.every((field) => String(before[field]) === String(after[field]));
  if (isSame && before.group === after.group) return [];
  return [
    { action: "before", entry: before },
    { action: "after", entry: after },
  ];
}

/** The effects that turn `before` into `after`. Each new wording follows the one that it replaces. */
export function listEffects(
  before: readonly Entry[],
  after: readonly Entry[],
  archived: readonly ArchivedEntry[],
  restored: ReadonlySet<string>,
): Effect[] {
  const [old, live] = [groupBy(before, spellingKey), groupBy(after, spellingKey)];
  const recorded = new Set(archived.map(spellingKey));
  const dropped = before.filter((entry) => !live.has(spellingKey(entry)) && !recorded.has(spellingKey(entry)));
  const departures = new Set([
    ...archived,
    ...dropped.map((entry): ArchivedEntry => ({ ...entry, reason: "replaced" })),
  ]);
  const departed = new Map(Array.from(departures, (entry) => [plainId(entry), entry]));
  const replaced = [...departures].filter((entry) => entry.reason === "replaced" && old.has(spellingKey(entry)));
  const arrivals = after.filter((entry) => !old.has(spellingKey(entry)) || departed.has(plainId(entry)));
  // An edit of the whole file does not say what a new line replaces.
  const reworded = pairRewordings(
    replaced,
    arrivals.filter(({ section, replaces = "" }) => section !== "summary" && !departed.has(replaces)),
  );

  const arriving = arrivals.map((entry): Effect[] => {
    if (restored.has(entry.id)) return [{ action: "restored", entry }];
    const previous = departed.get(plainId(entry)) ?? departed.get(entry.replaces ?? "") ?? reworded.get(entry);
    if (previous?.reason !== "replaced" || !departures.delete(previous)) return [{ action: "added", entry }];
    const replaces = plainId(previous) === plainId(entry) ? entry.replaces : plainId(previous);
    const update: Effect[] = [
      { action: "replaced", entry: previous },
      { action: "added", entry: { ...entry, replaces } },
    ];
    // What this write did to the earlier wording would otherwise look like the work of another branch.
    const earlier = old.get(spellingKey(previous))?.[0];
    if (!earlier) return [{ action: "added", entry: previous }, ...update];
    return [...amend(earlier, { ...previous, restored: earlier.restored }), ...update];
  });
  const amending = [...live].flatMap(([key, [entry]]): Effect[][] => {
    const earlier = old.get(key)?.[0];
    const amendment = entry && earlier && !departed.has(plainId(entry)) ? amend(earlier, entry) : [];
    return amendment.length > 0 ? [amendment] : [];
  });
  const leaving = Array.from(departures, (entry): Effect[] => [{ action: entry.reason, entry }]);
  const placeOf = (effects: Effect[]): number => SECTIONS.indexOf((effects.at(-1) as Effect).entry.section);
  return [...leaving, ...amending, ...arriving].sort((a, b) => placeOf(a) - placeOf(b)).flat();
}
