import { groupBy } from "../core/collections.js";
import type { Entry } from "../core/entry.js";
import { formatMetadata } from "../format/comment.js";
import { replaceMetadata } from "../format/entry-lines.js";
import { lineEnding, splitLines } from "../format/lines.js";
import type { MergedEntry } from "./merge-entries.js";
import { bothChanged, mapSides, mergeOrder, pickChanged, type Sides } from "./three-way.js";
import { type EntryKey, type Parsed, ROOT, readUnits, type Unit, type Units } from "./units.js";

/** A unit of the merged file. */
export interface Placed extends Pick<Unit, "key" | "text" | "run" | "depth"> {
  versions: Partial<Sides<Unit>>;
  /** Their text, where it conflicts with ours. */
  conflictingText?: string;
}

/** Picks the heading for a unit that the two sides put under different ones. */
type ChooseParent = (ours: Unit, theirs: Unit) => string;

/** The units of the merged file, in order: `merged`, and what the sides wrote around their entries. */
export function arrange(
  files: Sides<Parsed>,
  merged: readonly MergedEntry[],
  chooseParent?: ChooseParent,
): { placed: Placed[]; tail: string } {
  const byKey = new Map(merged.map((item, at) => [`entry ${at}`, item]));
  const keys = new Map<Entry, string>();
  for (const [key, { versions }] of byKey) for (const entry of Object.values(versions)) keys.set(entry, key);
  const keyOf = (entry: Entry): string => keys.get(entry) ?? `gone ${entry.id}`;
  const base = readUnits(files.base, keyOf);
  const read = mapSides(files, (file) => (file === files.base ? base : readSide(file, keyOf, base.units)));
  const units = mapSides(read, (side) => new Map(side.units.map((unit) => [unit.key, unit])));
  const children = mapSides(read, (side) => groupBy(side.units, ({ parent }) => parent));

  const under = (parent: string): Placed[] =>
    mergeOrder(mapSides(children, (side) => side.get(parent)?.map(({ key }) => key) ?? []))
      .map((key) => mapSides(units, (side) => side.get(key)))
      // A heading claims all that follows it, so what stands directly under `parent` goes first.
      .sort((a, b) => depthOf(b) - depthOf(a))
      .flatMap((versions): Placed[] => {
        const { base, ours, theirs } = versions;
        const unit = ours ?? theirs;
        if (!unit) {
          // Neither side has the heading, but something still belongs under it.
          const inside = base?.depth ? under(base.key) : [];
          return base && inside.length > 0 ? [{ ...base, versions: { base } }, ...inside] : [];
        }
        const item = byKey.get(unit.key);
        if (parentOf(versions, item, chooseParent) !== parent) return [];
        if (unit.entry) return item ? [placeEntry(item, versions)] : [];
        const inside = unit.depth ? under(unit.key) : [];
        const isEmptiedHeading =
          chooseParent && unit.depth && Object.values(children).some((side) => side.has(unit.key));
        const stays = inside.length > 0 || (!isEmptiedHeading && (!base || (ours && theirs)));
        return stays ? [...placeText(unit, versions), ...inside] : [];
      });
  return { placed: under(ROOT), tail: pickChanged(mapSides(read, ({ tail }) => tail)) };
}

const ENTRY_DEPTH = 9;
const depthOf = ({ base, ours, theirs }: Partial<Sides<Unit>>): number => {
  const depths = mapSides({ base, ours: ours ?? base, theirs: theirs ?? base }, (unit) => unit?.depth);
  return pickChanged(depths) ?? ENTRY_DEPTH;
};

/** A new heading over entries whose old heading is gone is that heading, renamed. */
function readSide(file: Parsed, keyOf: EntryKey, base: readonly Unit[]): Units {
  const before = new Map(base.map((unit) => [unit.key, unit]));
  const plain = readUnits(file, keyOf);
  if (plain.units.every(({ key, depth = 0 }) => depth <= 2 || before.has(key))) return plain;
  const taken = new Set(plain.units.map(({ key }) => key));
  return readUnits(file, keyOf, (heading, entries) => {
    const earlier = entries.map((key) => before.get(before.get(key)?.parent ?? ""));
    const old = earlier.find((unit) => unit?.parent === heading.parent && !taken.has(unit.key));
    if (!old || before.has(heading.key)) return undefined;
    taken.add(old.key);
    return old.key;
  });
}

function parentOf({ base, ours, theirs }: Partial<Sides<Unit>>, item?: MergedEntry, choose?: ChooseParent): string {
  if (!ours || !theirs) return ((ours ?? theirs) as Unit).parent;
  if (item && ours.entry?.section !== theirs.entry?.section)
    return (ours.entry?.section === item.entry.section ? ours : theirs).parent;
  const parents = { base: base?.parent ?? "\0", ours: ours.parent, theirs: theirs.parent };
  return choose && bothChanged(parents) ? choose(ours, theirs) : pickChanged(parents);
}

function placeEntry({ entry, side, isConflict }: MergedEntry, versions: Partial<Sides<Unit>>): Placed {
  const { base, ours, theirs } = versions;
  const onlyTheyRestyled = theirs?.entry?.text === entry.text && ours?.text === base?.text;
  const unit = (onlyTheyRestyled ? theirs : versions[side]) as Unit;
  if (isConflict) return { ...unit, versions, conflictingText: theirs?.text };
  const isAsWritten = versions[side]?.entry === entry && versions[side].text === unit.text;
  if (isAsWritten || formatMetadata(unit.entry as Entry) === formatMetadata(entry)) return { ...unit, versions };
  const lines = replaceMetadata(splitLines(unit.text), { ...entry, marker: unit.entry?.marker });
  return { ...unit, versions, text: lines.map((line) => line + lineEnding(unit.text)).join("") };
}

/** A group that each side renamed in its own way keeps both names. */
function placeText(unit: Unit, versions: Partial<Sides<Unit>>): Placed[] {
  const { base, ours = unit, theirs = unit } = versions;
  const texts = { base: base?.text, ours: ours.text, theirs: theirs.text };
  const [chosen, other] = pickChanged(texts) === ours.text ? [ours, theirs] : [theirs, ours];
  const keepsBoth = base && (unit.depth ?? 0) > 2 && bothChanged(mapSides(texts, (text) => text?.trim()));
  return [...(keepsBoth ? [other] : []), chosen].map((version) => ({ ...version, versions }));
}
