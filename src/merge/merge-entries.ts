import type { ArchivedEntry, Entry } from "../core/entry.js";
import { entryId, hasId, indexById } from "../core/id.js";
import { ALL_FIELDS, type Metadata, mapFields } from "../core/metadata.js";
import { normalize } from "../core/normalize.js";
import { SECTIONS } from "../core/section.js";
import { pairRewordings } from "../core/similarity.js";
import { CJK_LETTERS } from "../core/text.js";
import { areRivals, changed, mapSides, type Sides } from "./three-way.js";

/** One side of a merge. */
export interface Branch {
  entries: readonly Entry[];
  /** What it archived since the base, by id, as far as that is known. */
  archived: ReadonlyMap<string, ArchivedEntry>;
}

/** An entry on each side that has it. */
export type Versions = Partial<Sides<Entry>>;

export interface MergedEntry {
  versions: Versions;
  entry: Entry;
  /** The side whose text it has. */
  side: "ours" | "theirs";
  /** Both sides edited it, each in its own way. `entry` is then ours. */
  isConflict: boolean;
}

/** The entries that stay. `findsEdits` is false for an archive, where a different text is a different entry. */
export function mergeEntries(base: readonly Entry[], ours: Branch, theirs: Branch, findsEdits = true): MergedEntry[] {
  const keys = new Map([base, ours.entries, theirs.entries].flatMap(identify));
  const keyOf = (entry: Entry): string => keys.get(entry) as string;
  const lacking = (entries: readonly Entry[], others: readonly Entry[]): Entry[] => {
    const known = new Set(others.map(keyOf));
    // A summary is replaced, never edited.
    return entries.filter((entry) => !known.has(keyOf(entry)) && entry.section !== "summary");
  };
  const byOrigin = new Map<string, Versions>(base.map((entry) => [keyOf(entry), { base: entry }]));
  for (const [side, branch] of [
    ["ours", ours],
    ["theirs", theirs],
  ] as const) {
    const edits = findsEdits
      ? findEdits(lacking(base, branch.entries), lacking(branch.entries, base), branch)
      : undefined;
    for (const entry of branch.entries) {
      const origin = keyOf(edits?.get(entry) ?? entry);
      byOrigin.set(origin, { ...byOrigin.get(origin), [side]: entry });
    }
  }
  // The same text can also be reached by an edit on one side, and by an addition or another edit on the other.
  const byKey = new Map<string, MergedEntry>();
  const conflicts: MergedEntry[] = [];
  for (const merged of [...byOrigin.values()].flatMap((versions) => decide(versions, ours, theirs) ?? [])) {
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
function identify(entries: readonly Entry[]): [Entry, string][] {
  const counts = new Map<string, number>();
  return entries.map((entry) => {
    const name = `${entry.section} ${wording(entry)}`;
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return [entry, `${name} ${count}`];
  });
}

/** The ids that `entry` replaced, the latest first. */
function lineage(entry: Entry, { archived }: Branch): string[] {
  const ids = new Set<string>();
  for (let id = entry.replaces; id && !ids.has(id); id = archived.get(id)?.replaces) ids.add(id);
  return [...ids];
}

/** Pairs a branch's new entries with those that it dropped, and that they are edits of. */
function findEdits(gone: readonly Entry[], fresh: readonly Entry[], branch: Branch): Map<Entry, Entry> {
  const dropped = new Map(gone.map((entry) => [entry.id, entry]));
  const added = new Set(fresh);
  const edits = new Map<Entry, Entry>();
  const pair = (entry: Entry, previous?: Entry): void => {
    if (!previous || !dropped.delete(previous.id)) return;
    edits.set(entry, previous);
    added.delete(entry);
  };
  const byId = indexById(gone);
  for (const entry of added) for (const id of lineage(entry, branch)) if (added.has(entry)) pair(entry, byId.get(id));
  // What aged or was removed has no successor, however like it a new entry is.
  for (const id of dropped.keys())
    if ((branch.archived.get(id)?.reason ?? "replaced") !== "replaced") dropped.delete(id);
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

/** What an edit changes, and a formatter does not: all but bullets, wrapping and table padding. Code counts to the letter. */
const wording = ({ text }: Entry): string =>
  text
    .split(CODE)
    .map((part, at) =>
      at % 2
        ? part
        : part
            .replace(/\n[ \t]*[-*+] /g, " - ")
            .replace(/\s+/g, " ")
            .replace(PADDING, ""),
    )
    .join("");

/** Whether the branch had `earlier` on its way to `entry`. A new spelling keeps the id, and shows only in the archive. */
function supersedes(entry: Entry, earlier: Entry, branch: Branch): boolean {
  if (entry.id === earlier.id) return branch.archived.get(entry.id)?.text === earlier.text;
  return lineage(entry, branch).some((id) => hasId(earlier, id));
}

function decide(versions: Versions, ourBranch: Branch, theirBranch: Branch): MergedEntry | undefined {
  const { base, ours, theirs } = versions;
  if (!ours || !theirs) {
    const [entry, side, other] = ours ? [ours, "ours" as const, theirBranch] : [theirs, "theirs" as const, ourBranch];
    return entry && outlives(entry, base, other) ? { versions, entry, side, isConflict: false } : undefined;
  }
  const words = { base: base && wording(base), ours: wording(ours), theirs: wording(theirs) };
  const texts = words.ours === words.theirs ? { base: base?.text, ours: ours.text, theirs: theirs.text } : words;
  let isOurs = changed(texts) === texts.ours;
  if (base && areRivals(words)) {
    // One side may have made the other's edit, and then a further one.
    isOurs = supersedes(ours, theirs, ourBranch);
    if (isOurs === supersedes(theirs, ours, theirBranch))
      return { versions, entry: ours, side: "ours", isConflict: true };
  }
  const chosen = isOurs ? ours : theirs;
  const section = changed({ base: base?.section, ours: ours.section, theirs: theirs.section }) ?? ours.section;
  const id = section === chosen.section ? chosen.id : entryId(section, chosen.text);
  const entry = { ...chosen, ...mergeMetadata(base, ours, theirs), section, id };
  if (words.ours !== words.theirs) entry.replaces = chosen.replaces;
  return { versions, entry, side: isOurs ? "ours" : "theirs", isConflict: false };
}

/** Whether an entry that only one side has stays. An edit beats a removal or ageing; a pin or a fresh date only ageing. */
function outlives(entry: Entry, base: Entry | undefined, other: Branch): boolean {
  const archived = other.archived.get((base ?? entry).id);
  const isNewerThan = (earlier: Entry): boolean =>
    (entry.pinned && !earlier.pinned) || (entry.date ?? "") > (earlier.date ?? "");
  // After a squash or a cherry-pick both sides had an entry that the base lacks, and one may have let it go since.
  if (!base) return !archived || wording(archived) !== wording(entry) || isNewerThan(archived);
  if (wording(entry) !== wording(base) || entry.section !== base.section) return true;
  return isNewerThan(base) && archived?.reason === "aged";
}

const mergeMetadata = (base: Metadata | undefined, ours: Metadata, theirs: Metadata): Metadata =>
  mapFields(ALL_FIELDS, (field) => {
    const sides = { base: base?.[field], ours: ours[field], theirs: theirs[field] };
    if (!Array.isArray(sides.ours)) return changed(sides);
    const lists = mapSides(sides, (list) => new Set(list as string[] | undefined));
    const isKept = (item: string): boolean => !lists.base.has(item) || (lists.ours.has(item) && lists.theirs.has(item));
    return [...new Set([...lists.ours, ...lists.theirs])].filter(isKept);
  });
