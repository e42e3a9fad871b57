import type { ArchivedEntry, Entry } from "../core/entry.js";
import { entryId, hasId, indexById } from "../core/id.js";
import { ALL_FIELDS, type Metadata, mapFields } from "../core/metadata.js";
import { normalize } from "../core/normalize.js";
import { SECTIONS } from "../core/section.js";
import { pairRewordings } from "../core/similarity.js";
import { CJK_LETTERS } from "../core/text.js";
import { bothChanged, mapSides, numberRepeats, pickChanged, type Side, type Sides } from "./three-way.js";
import type { Parsed } from "./units.js";

/** What each side archived since the base, by id, as far as that is known. */
export type Archives = Record<Side, ReadonlyMap<string, ArchivedEntry>>;
type Archived = Archives[Side];
const UNKNOWN: Archives = { ours: new Map(), theirs: new Map() };

/** An entry on each side that has it. */
type Versions = Partial<Sides<Entry>>;

export interface MergedEntry {
  versions: Versions;
  entry: Entry;
  /** The side whose text it has. */
  side: Side;
  /** Both sides edited it, each in its own way. `entry` is then ours. */
  isConflict: boolean;
}

/** The entries that stay. `findsEdits` is false for an archive, where a different text is a different entry. */
export function mergeEntries(files: Sides<Parsed>, archives = UNKNOWN, findsEdits = true): MergedEntry[] {
  const base = files.base.entries;
  const keys = new Map([base, files.ours.entries, files.theirs.entries].flatMap(keyEntries));
  const keyOf = (entry: Entry): string => keys.get(entry) as string;
  const lacking = (entries: readonly Entry[], others: readonly Entry[]): Entry[] => {
    const known = new Set(others.map(keyOf));
    // A summary is replaced, never edited.
    return entries.filter((entry) => !known.has(keyOf(entry)) && entry.section !== "summary");
  };
  const byOrigin = new Map<string, Versions>(base.map((entry) => [keyOf(entry), { base: entry }]));
  for (const side of ["ours", "theirs"] as const) {
    const { entries } = files[side];
    const gone = findsEdits ? lacking(base, entries) : [];
    const edits = findEdits(gone, lacking(entries, base), archives[side]);
    for (const entry of entries) {
      const origin = keyOf(edits.get(entry) ?? entry);
      byOrigin.set(origin, { ...byOrigin.get(origin), [side]: entry });
    }
  }
  // The same text can also be reached by an edit on one side, and by an addition or another edit on the other.
  const byKey = new Map<string, MergedEntry>();
  const conflicts: MergedEntry[] = [];
  for (const merged of [...byOrigin.values()].flatMap((versions) => mergeVersions(versions, archives) ?? [])) {
    const key = keyOf(merged.versions[merged.side] as Entry).replace(/^\w+/, merged.entry.section);
    const twin = byKey.get(key);
    if (merged.isConflict) conflicts.push(merged);
    else if (!twin) byKey.set(key, merged);
    else {
      const [first, second] = twin.entry.text >= merged.entry.text ? [twin, merged] : [merged, twin];
      byKey.set(key, { ...first, entry: { ...first.entry, ...mergeMetadata(undefined, first.entry, second.entry) } });
    }
  }
  return [...byKey.values(), ...conflicts];
}

/** A key for each entry of one side. Ids will not do, since two spellings can share one. */
function keyEntries(entries: readonly Entry[]): [Entry, string][] {
  const numbered = numberRepeats();
  return entries.map((entry) => [entry, numbered(`${entry.section} ${editKey(entry)}`)]);
}

/** The ids that `entry` replaced, the latest first. */
function replacedIds(entry: Entry, archived: Archived): string[] {
  const ids = new Set<string>();
  for (let id = entry.replaces; id && !ids.has(id); id = archived.get(id)?.replaces) ids.add(id);
  return [...ids];
}

/** Pairs a branch's new entries with those that it dropped, and that they are edits of. */
function findEdits(gone: readonly Entry[], fresh: readonly Entry[], archived: Archived): Map<Entry, Entry> {
  if (gone.length === 0) return new Map();
  const dropped = new Map(gone.map((entry) => [entry.id, entry]));
  const added = new Set(fresh);
  const edits = new Map<Entry, Entry>();
  const pair = (entry: Entry, previous?: Entry): void => {
    if (!previous || !dropped.delete(previous.id)) return;
    edits.set(entry, previous);
    added.delete(entry);
  };
  const byId = indexById(gone);
  for (const entry of added)
    for (const id of replacedIds(entry, archived)) if (added.has(entry)) pair(entry, byId.get(id));
  // What aged or was removed has no successor, however like it a new entry is.
  for (const id of dropped.keys()) if ((archived.get(id)?.reason ?? "replaced") !== "replaced") dropped.delete(id);
  const byText = new Map([...dropped.values()].map((entry) => [normalize(entry.text), entry]));
  for (const entry of added) pair(entry, byText.get(normalize(entry.text)));
  for (const section of SECTIONS) {
    const within = (entries: Iterable<Entry>): Entry[] => [...entries].filter((entry) => entry.section === section);
    for (const [entry, previous] of pairRewordings(within(dropped.values()), within(added))) pair(entry, previous);
  }
  return edits;
}

const CODE = /(^[ \t]*(?:```|~~~)[\s\S]*?^[ \t]*(?:```|~~~)|`[^`\n]+`)/m;
const PADDING = new RegExp(` (?=[|${CJK_LETTERS}])|(?<=[|${CJK_LETTERS}]) |(?<=--)-+`, "g");

/**
 * Equal for two texts that differ only as a formatter would make them: in bullets, wrapping and table padding.
 * Unlike `textKey` it keeps case and punctuation, since correcting those is an edit, and it finds ~~~ fences too.
 */
function editKey({ text }: Entry): string {
  const unformat = (prose: string): string => prose.replace(/\n[ \t]*[-*+] /g, " - ").replace(/\s+/g, " ");
  const parts = text.split(CODE).map((part, at) => (at % 2 ? part : unformat(part).replace(PADDING, "")));
  return parts.join("");
}

/** Whether the branch had `earlier` on its way to `entry`. A new spelling keeps the id, and shows only in the archive. */
function cameAfter(entry: Entry, earlier: Entry, archived: Archived): boolean {
  if (entry.id === earlier.id) return archived.get(entry.id)?.text === earlier.text;
  return replacedIds(entry, archived).some((id) => hasId(earlier, id));
}

function mergeVersions(versions: Versions, archives: Archives): MergedEntry | undefined {
  const { base, ours, theirs } = versions;
  if (!ours || !theirs) {
    const [side, other]: [Side, Archived] = ours ? ["ours", archives.theirs] : ["theirs", archives.ours];
    const entry = versions[side];
    return entry && staysAlone(entry, base, other) ? { versions, entry, side, isConflict: false } : undefined;
  }
  const words = { base: base && editKey(base), ours: editKey(ours), theirs: editKey(theirs) };
  const texts = words.ours === words.theirs ? { base: base?.text, ours: ours.text, theirs: theirs.text } : words;
  let isOurs = pickChanged(texts) === texts.ours;
  if (base && bothChanged(words)) {
    // One side may have made the other's edit, and then a further one.
    isOurs = cameAfter(ours, theirs, archives.ours);
    if (isOurs === cameAfter(theirs, ours, archives.theirs))
      return { versions, entry: ours, side: "ours", isConflict: true };
  }
  const chosen = isOurs ? ours : theirs;
  const section = pickChanged({ base: base?.section, ours: ours.section, theirs: theirs.section }) ?? ours.section;
  const id = section === chosen.section ? chosen.id : entryId(section, chosen.text);
  const entry = { ...chosen, ...mergeMetadata(base, ours, theirs), section, id };
  if (words.ours !== words.theirs) entry.replaces = chosen.replaces;
  return { versions, entry, side: isOurs ? "ours" : "theirs", isConflict: false };
}

/** Whether an entry that only one side has stays. An edit beats a removal or ageing; a pin or a fresh date only ageing. */
function staysAlone(entry: Entry, base: Entry | undefined, other: Archived): boolean {
  const archived = other.get((base ?? entry).id);
  const isNewerThan = (earlier: Entry): boolean =>
    (entry.pinned && !earlier.pinned) || (entry.date ?? "") > (earlier.date ?? "");
  // After a squash or a cherry-pick both sides had an entry that the base lacks, and one may have let it go since.
  if (!base) return !archived || editKey(archived) !== editKey(entry) || isNewerThan(archived);
  if (editKey(entry) !== editKey(base) || entry.section !== base.section) return true;
  return isNewerThan(base) && archived?.reason === "aged";
}

const mergeMetadata = (base: Metadata | undefined, ours: Metadata, theirs: Metadata): Metadata =>
  mapFields(ALL_FIELDS, (field) => {
    const sides = { base: base?.[field], ours: ours[field], theirs: theirs[field] };
    if (!Array.isArray(sides.ours)) return pickChanged(sides);
    const lists = mapSides(sides, (list) => new Set(list as string[] | undefined));
    const isKept = (item: string): boolean => !lists.base.has(item) || (lists.ours.has(item) && lists.theirs.has(item));
    return [...new Set([...lists.ours, ...lists.theirs])].filter(isKept);
  });
