import { groupBy } from "../core/collections.js";
import type { ArchivedEntry, Entry } from "../core/entry.js";
import { entryId, plainId } from "../core/id.js";
import { ALL_FIELDS, mapFields } from "../core/metadata.js";
import { formatMetadata } from "../format/comment.js";
import { editKey, Lineage, wordingKey } from "./edits.js";
import { keyEntries, matchVersions, type Versions } from "./match-versions.js";
import { type BothVersions, findLaterSide, mergeFields, WORDING_FIELDS } from "./merge-fields.js";
import { type Past, type SidePast, type Step, UNKNOWN_PAST } from "./past.js";
import { bothChanged, mapSides, pickChanged, type Side, type Sides } from "./three-way.js";
import type { Parsed } from "./units.js";

export interface MergedEntry {
  versions: Versions;
  entry: Entry;
  /** The side whose text it has. */
  side: Side;
  /** Both sides edited it, each in its own way. `entry` is then ours. */
  isConflict: boolean;
}

/** What one side has done to a wording. */
interface SideActions {
  /** Its records of it that count, and that are news to the other side. */
  findRecords(entry: Entry): ArchivedEntry[];
  /** Whether it brought it back from the archive, and that is news to the other side. */
  hasRestored(entry: Entry): boolean;
  /** Its steps on this wording or an earlier one. */
  findSteps(entry: Entry): Step[];
}

function indexActions({ left, returned, steps }: SidePast, lineage?: Lineage): SideActions {
  const records = groupBy(left, wordingKey);
  const restored = new Set(returned.map(wordingKey));
  const [byBefore, byAfter] = [groupBy(steps, ({ before }) => before?.id), groupBy(steps, ({ after }) => after?.id)];
  return {
    findRecords: (entry) => records.get(wordingKey(entry)) ?? [],
    hasRestored: (entry) => restored.has(wordingKey(entry)),
    findSteps: (entry) =>
      (lineage?.listIds(entry) ?? []).flatMap((id) => [...(byBefore.get(id) ?? []), ...(byAfter.get(id) ?? [])]),
  };
}

/** The entries that stay. `findsEdits` is false for an archive, where a different text is a different entry. */
export function mergeEntries(files: Sides<Parsed>, past: Past = UNKNOWN_PAST, findsEdits = true): MergedEntry[] {
  const isPurged = (entry: Entry): boolean => past.purged.has(plainId(entry));
  const entries = mapSides(files, (file) => file.entries.filter((entry) => file === files.base || !isPurged(entry)));
  const lineage = findsEdits ? new Lineage([...past.versions, ...entries.base]) : undefined;
  const actions = { ours: indexActions(past.ours, lineage), theirs: indexActions(past.theirs, lineage) };
  const all = matchVersions(entries, past, lineage).flatMap((versions) => mergeVersions(versions, actions) ?? []);

  // The same text can also be reached by an edit on one side, and by an addition or another edit on the other.
  const keys = new Map(
    [entries.ours, entries.theirs].flatMap((side) => Array.from(keyEntries(side), ([key, entry]) => [entry, key])),
  );
  const byKey = new Map<string, MergedEntry>();
  for (const merged of all.filter(({ isConflict }) => !isConflict)) {
    const key = String(keys.get(merged.versions[merged.side] as Entry)).replace(/^\w+/, merged.entry.section);
    const twin = byKey.get(key);
    if (!twin) byKey.set(key, merged);
    else {
      const [first, second] = twin.entry.text >= merged.entry.text ? [twin, merged] : [merged, twin];
      const fields = mergeFields({ ours: first.entry, theirs: second.entry });
      byKey.set(key, { ...first, entry: { ...first.entry, ...fields } });
    }
  }
  return [...byKey.values(), ...all.filter(({ isConflict }) => isConflict)];
}

function mergeVersions(versions: Versions, actions: Record<Side, SideActions>): MergedEntry | undefined {
  const { base, ours, theirs } = versions;
  if (!ours || !theirs) {
    const [side, other]: [Side, Side] = ours ? ["ours", "theirs"] : ["theirs", "ours"];
    const entry = versions[side];
    if (!entry || !staysAlone(entry, base, actions[side], actions[other])) return undefined;
    // The archive now has the wording before a hand edit. After a rebase or a squash, only this tells that they are one.
    const isOverArchived = base && base.id !== entry.id && actions[other].findRecords(base).length > 0;
    const replaces = entry.replaces ?? (isOverArchived ? base.id : undefined);
    return { versions, entry: { ...entry, replaces }, side, isConflict: false };
  }
  if (isSameVersion(ours, theirs)) return { versions, entry: ours, side: "ours", isConflict: false };
  const stepsOf = (side: Side): Step[] => [ours, theirs].flatMap((entry) => actions[side].findSteps(entry));
  const pair = { base, ours, theirs, steps: { ours: stepsOf("ours"), theirs: stepsOf("theirs") } };
  const side = chooseText(pair, actions);
  if (!side) return { versions, entry: ours, side: "ours", isConflict: true };
  const chosen = pair[side];
  const sections = { base: base?.section, ours: ours.section, theirs: theirs.section };
  const mover = findLaterSide(pair, ({ section }) => section);
  const section = (mover ? sections[mover] : pickChanged(sections)) ?? ours.section;
  const id = section === chosen.section ? chosen.id : entryId(section, chosen.text);
  const stamps = editKey(ours) === editKey(theirs) ? {} : mapFields(WORDING_FIELDS, (field) => chosen[field]);
  return { versions, entry: { ...chosen, ...mergeFields(pair), ...stamps, section, id }, side, isConflict: false };
}

const isSameValue = (a: unknown, b: unknown): boolean =>
  a === b || (Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((item, at) => item === b[at]));

const isSameVersion = (a: Entry, b: Entry): boolean =>
  a.text === b.text && a.section === b.section && ALL_FIELDS.every((field) => isSameValue(a[field], b[field]));

const isRetired = ({ reason }: ArchivedEntry): boolean => reason !== "aged";

/** The side whose text is the later, or nothing for rival edits. */
function chooseText(pair: BothVersions, actions: Record<Side, SideActions>): Side | undefined {
  const { base, ours, theirs } = pair;
  const words = { base: base && editKey(base), ours: editKey(ours), theirs: editKey(theirs) };
  if (words.ours === words.theirs)
    return pickChanged({ base: base?.text, ours: ours.text, theirs: theirs.text }) === ours.text ? "ours" : "theirs";
  const isOursRetired = actions.theirs.findRecords(ours).some(isRetired);
  const isTheirsRetired = actions.ours.findRecords(theirs).some(isRetired);
  if (isOursRetired !== isTheirsRetired) return isOursRetired ? "theirs" : "ours";
  // Our history may hold a squashed copy of the wording that they go back to, which would make ours seem later.
  if (words.ours === words.base && actions.theirs.hasRestored(theirs)) return "theirs";
  const later = findLaterSide(pair, editKey);
  if (later || bothChanged(words)) return later;
  return pickChanged(words) === words.ours ? "ours" : "theirs";
}

/** Whether an entry that only one side has stays. It goes only if a record holds its text, or a person deleted it. */
function staysAlone(entry: Entry, base: Entry | undefined, own: SideActions, other: SideActions): boolean {
  const records = other.findRecords(entry);
  if (records.some(isRetired)) return false;
  if (own.hasRestored(entry)) return true;
  const versions = [base, ...other.findSteps(entry).flatMap(({ before, after }) => [before, after])];
  const had = versions.filter((version): version is Entry => !!version && wordingKey(version) === wordingKey(entry));
  // What the other side never had is new or edited. What it deleted stays if this side has changed its fields.
  if (records.length === 0) return had.every((version) => formatMetadata(version) !== formatMetadata(entry));
  return [...had, ...records].every((version) => isFresher(entry, version));
}

/** A pin, a later date or a confirmation beats ageing. */
const isFresher = (entry: Entry, earlier: Entry): boolean =>
  (entry.pinned && !earlier.pinned) ||
  (entry.date ?? "") > (earlier.date ?? "") ||
  (entry.confirmed ?? "") > (earlier.confirmed ?? "");
