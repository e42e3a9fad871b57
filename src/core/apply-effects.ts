// Applies change files to the entries of memory.md. Their writers may not have known of each other, so an effect can
// find its entry reworded, moved or gone.
import { addTo, groupBy, mergeLists } from "./collections.js";
import { type Effect, isDeparture } from "./effect.js";
import { type ArchivedEntry, type Entry, shortId } from "./entry.js";
import { entryId, plainId } from "./id.js";
import { ALL_FIELDS, emptyMetadata, type Field, mapFields } from "./metadata.js";
import { findSuccessor } from "./replacements.js";
import { pairRewordings } from "./similarity.js";

/** One place in the memory, through all the wordings that it has had. */
interface Slot {
  entry: Entry;
  isLive: boolean;
}

/** An entry as a file's writer saw it, and the slot in which it still stood so. */
interface Departure {
  seen: Entry;
  slot?: Slot;
}

/** The fields that are about a fact however it is worded, and so follow it to another wording. */
const FACT_FIELDS: readonly Field[] = ["tags", "pinned", "paths", "rival", "unmatched"];
/** Of two values for these, the later is right. */
const TIME_FIELDS: readonly Field[] = ["date", "confirmed", "restored"];

/** `fields` of `ours`, with what `theirs` changed since `base`. */
const mergeFields = (base: Entry, ours: Entry, theirs: Entry, fields: readonly Field[]): Partial<Entry> =>
  mapFields(fields, (field) => {
    const [old, own, other] = [base[field], ours[field], theirs[field]];
    if (String(old) === String(other)) return own;
    if (String(old) === String(own)) return other;
    if (Array.isArray(old) && Array.isArray(own) && Array.isArray(other))
      return mergeLists({ base: old, ours: own, theirs: other });
    return TIME_FIELDS.includes(field) && String(own ?? "") > String(other ?? "") ? own : other;
  });

const hasWording = ({ entry }: Slot, seen: Entry): boolean =>
  entry.text === seen.text || plainId(entry) === entryId(entry.section, seen.text);

class Merger {
  private readonly slots: Slot[] = [];
  /** The slots that have, or once had, each id. */
  private readonly byId = new Map<string, Slot[]>();
  private readonly stored: readonly Entry[];
  private readonly findArchived: (id: string) => ArchivedEntry[];

  constructor(stored: readonly Entry[], findArchived: (id: string) => ArchivedEntry[]) {
    this.stored = stored;
    this.findArchived = findArchived;
    for (const entry of stored) this.register(plainId(entry), this.addSlot(entry, true));
  }

  /** The live entries. One that is left alone of its rivals is no longer marked. */
  result(): Entry[] {
    const entries = this.slots.filter(({ isLive }) => isLive).map(({ entry }) => entry);
    const rivals = groupBy(entries, ({ rival }) => rival);
    return entries.map((entry) => (rivals.get(entry.rival)?.length === 1 ? { ...entry, rival: undefined } : entry));
  }

  applyFile(effects: readonly Effect[]): void {
    const [replaced, befores] = [new Map<string, Departure>(), new Map<string, Entry>()];
    for (const { action, entry } of effects) {
      if (isDeparture(action)) {
        const slot = this.findSlot(entry);
        if (slot) slot.isLive = false;
        if (action === "replaced") replaced.set(entry.id, { seen: entry, slot });
      } else if (action === "before") befores.set(entry.id, entry);
      else if (action === "after") this.amend(befores.get(entry.id) ?? { ...entry, ...emptyMetadata() }, entry);
      else {
        const departure =
          action === "added" ? (replaced.get(entry.id) ?? replaced.get(entry.replaces ?? "")) : undefined;
        for (const id of [entry.id, departure?.seen.id ?? ""]) replaced.delete(id);
        if (departure) this.replace(departure, entry);
        else this.put(this.addSlot(entry), entry);
      }
    }
  }

  private addSlot(entry: Entry, isLive = false): Slot {
    const slot = { entry: isLive ? entry : { ...entry, span: undefined }, isLive };
    this.slots.push(slot);
    return slot;
  }

  private register(id: string, slot: Slot): void {
    if (!this.byId.get(id)?.includes(slot)) addTo(this.byId, id, slot);
  }

  /** Where `seen` stood, and what has come of it there, also in earlier folds. */
  private listSuccessors(seen: Entry): Slot[] {
    const known = this.byId.get(seen.id);
    if (known) return known;
    const lookup = { findArchived: this.findArchived };
    const isSuccessor = (entry: Entry): boolean =>
      entry.replaces !== undefined &&
      ((entry.replaces === seen.replaces && entry.text === seen.text) ||
        findSuccessor(seen, [entry], lookup) !== undefined);
    const successors = this.stored.flatMap((entry, at) => (isSuccessor(entry) ? (this.slots[at] as Slot) : []));
    this.byId.set(seen.id, successors);
    return successors;
  }

  /** The live slot that has the wording of `seen`, in its section or in one that it was moved to. */
  private findSlot(seen: Entry): Slot | undefined {
    const matches = this.listSuccessors(seen).filter((slot) => slot.isLive && hasWording(slot, seen));
    const own = matches.filter(({ entry }) => entry.section === seen.section);
    return own.findLast(({ entry }) => entry.text === seen.text) ?? own[0] ?? matches[0];
  }

  /** Makes `given` live in `slot`, unless another slot has it already. Gives the slot that has it. */
  private put(slot: Slot, given: Entry, section = given.section): Slot {
    const id = section === given.section ? plainId(given) : entryId(section, given.text);
    const same = this.byId.get(id)?.find((other) => other !== slot && other.isLive && plainId(other.entry) === id);
    if (same) {
      const bare = { id, section, text: given.text, ...emptyMetadata() };
      same.entry = { ...same.entry, ...mergeFields(bare, same.entry, given, ALL_FIELDS) };
      slot.isLive = false;
    } else {
      const { entry } = slot;
      const group = section === given.section ? given.group : entry.group;
      const span = section === entry.section && group === entry.group ? entry.span : undefined;
      // A change file has its own bullet.
      const marker = given.marker === "-" ? (span && entry.marker) || undefined : given.marker;
      slot.entry = { ...given, id, section, group, span, marker, isTwin: undefined };
      slot.isLive = true;
    }
    for (const known of [id, plainId(given)]) this.register(known, same ?? slot);
    return same ?? slot;
  }

  private amend(before: Entry, after: Entry): void {
    const slot = this.findSlot(before);
    const successors = this.listSuccessors(before);
    if (slot) {
      const { entry } = slot;
      const group = before.group === after.group ? entry.group : after.group;
      const span = group === entry.group ? entry.span : undefined;
      slot.entry = { ...entry, ...mergeFields(before, entry, after, ALL_FIELDS), group, span };
    } else if (successors.length > 0) {
      for (const successor of successors)
        successor.entry = { ...successor.entry, ...mergeFields(before, successor.entry, after, FACT_FIELDS) };
    } else if (after.pinned && this.findArchived(after.id).at(-1)?.reason === "aged") {
      // A fold that did not know of the pin has let it age.
      this.put(this.addSlot(after), after);
    }
  }

  private replace({ seen, slot }: Departure, next: Entry): void {
    const isMove = next.text === seen.text && next.section !== seen.section;
    if (slot) {
      const merged = { ...next, ...mergeFields(seen, slot.entry, next, isMove ? ALL_FIELDS : FACT_FIELDS) };
      const section = next.section === seen.section ? slot.entry.section : next.section;
      this.register(seen.id, this.put(slot, merged, section));
    } else if (isMove) {
      for (const successor of this.listSuccessors(seen).filter(({ isLive }) => isLive)) {
        const { entry } = successor;
        const moved = { ...entry, id: entryId(next.section, entry.text), section: next.section, isTwin: undefined };
        if (entry.section !== next.section)
          this.register(next.id, this.put(successor, { ...moved, group: next.group }));
      }
    } else this.addRival(seen, next);
  }

  /** For an update whose entry another branch has reworded or removed, or someone has edited by hand. */
  private addRival(seen: Entry, next: Entry): void {
    const successors = this.listSuccessors(seen);
    const wasMade =
      successors.some((successor) => this.byId.get(next.id)?.includes(successor)) ||
      this.findArchived(next.id).some(({ replaces }) => replaces === seen.id);
    if (wasMade && next.id !== seen.id) {
      this.amend({ ...next, ...mapFields(FACT_FIELDS, (field) => seen[field]) }, next);
      return;
    }
    // Only a hand edit leaves no trace of the old text.
    const isEdited = successors.length === 0 && this.findArchived(seen.id).length === 0;
    const rivals = (isEdited ? this.findEdited(seen) : successors).filter(({ isLive }) => isLive);
    const place = successors.find(({ isLive }) => !isLive) ?? this.addSlot(next);
    const slot = this.put(place, next);
    if (isEdited && rivals.length === 0 && slot === place && seen.section !== "summary")
      slot.entry = { ...slot.entry, unmatched: shortId(seen.id) };
    const rival = rivals.find(({ entry }) => entry.rival)?.entry.rival ?? shortId(seen.id);
    for (const each of new Set([...rivals, slot])) {
      if (rivals.length > 0) each.entry = { ...each.entry, rival };
      this.register(seen.id, each);
    }
  }

  /** The entry of memory.md that reads like `seen`, or is its very text in another section. */
  private findEdited(seen: Entry): Slot[] {
    const near = this.stored.filter(({ section }) => section === seen.section);
    const [edited] = [...this.stored.filter(({ text }) => text === seen.text), ...pairRewordings([seen], near).keys()];
    return edited ? [this.slots[this.stored.indexOf(edited)] as Slot] : [];
  }
}

/** `stored` after the effects of each file in turn. An entry that keeps its place in memory.md keeps its span. */
export function applyEffects(
  stored: readonly Entry[],
  files: readonly (readonly Effect[])[],
  findArchived: (id: string) => ArchivedEntry[],
): Entry[] {
  const merger = new Merger(stored, findArchived);
  for (const effects of files) merger.applyFile(effects);
  return merger.result();
}
