import type { Change } from "./change.js";
import type { ArchivedEntry, Entry, Reason } from "./entry.js";
import { asArchived, hasId, idPrefix, onlyMatch, plainId, spellingKey, unknownId } from "./id.js";
import type { Lookup } from "./replacements.js";

export interface PlanContext extends Lookup {
  today: string;
  /** The instant, in ISO 8601. */
  now: string;
  /** The project's folder, which a given path may start with. */
  root?: string;
  /** Every stored copy whose id starts with `prefix`, also those that readers do not see. */
  findCopies?(prefix: string): Entry[];
  /** Whether other branches may have an archive file. */
  isShared?(file: string): boolean;
  /** Entries whose code has moved on, so that saying one again confirms it. */
  behind?: ReadonlySet<string>;
}

export interface Plan {
  entries: Entry[];
  /** Entries that enter the archive. */
  archived: ArchivedEntry[];
  /** Stored entries that no longer count. */
  unarchived: ArchivedEntry[];
  /** The ids of which no copy may stay. */
  purged: string[];
  changes: Change[];
}

/** The memory and its archive while operations are applied to them. */
export class Draft {
  readonly context: PlanContext;
  private readonly live: Map<string, Entry>;
  private readonly twins: Entry[];
  private readonly archived = new Map<string, ArchivedEntry[]>();
  private readonly unarchived = new Set<ArchivedEntry>();
  private readonly purged = new Set<string>();
  private readonly changes: Change[] = [];

  constructor(entries: readonly Entry[], context: PlanContext) {
    this.live = new Map(entries.map((entry) => [entry.id, entry]));
    this.twins = entries.filter(({ isTwin }) => isTwin);
    this.context = context;
  }

  entries(): Entry[] {
    return [...this.live.values()];
  }

  result(): Plan {
    const archived = [...this.archived.values()].flat();
    const [unarchived, purged] = [[...this.unarchived], [...this.purged]];
    return { entries: this.entries(), archived, unarchived, purged, changes: this.changes };
  }

  enter(kind: Change["kind"], entry: Entry, previous?: Entry): void {
    this.live.set(entry.id, entry);
    this.changes.push({ kind, entry, previous });
  }

  leave(entry: Entry, reason: Reason): ArchivedEntry {
    this.live.delete(entry.id);
    return this.store({ ...asArchived(entry, reason), span: undefined });
  }

  store(entry: ArchivedEntry): ArchivedEntry {
    this.archived.set(entry.id, [...(this.archived.get(entry.id) ?? []), entry]);
    return entry;
  }

  note(kind: Change["kind"], entry: Entry): void {
    this.changes.push({ kind, entry });
  }

  noteDeparture(entry: ArchivedEntry): void {
    this.note(entry.reason === "aged" ? "archived" : entry.reason, entry);
  }

  /** Takes the copies of exactly `text` out of the archive, and gives the latest. Other spellings stay. */
  takeFromArchive(id: string, text: string): Entry | undefined {
    const copies = this.inArchive(id).filter((copy) => copy.text === text);
    const latest = copies.at(-1);
    if (!latest) return undefined;
    this.archived.set(id, this.archived.get(id)?.filter((copy) => copy.text !== text) ?? []);
    for (const copy of copies) if (copy.span) this.unarchived.add(copy);
    const { reason: _reason, file, span: _span, folded: _folded, ...entry } = latest;
    // Another branch may have this very line and the removal of it, which git would apply without asking the driver.
    return file && this.context.isShared?.(file) ? { ...entry, restored: this.context.now } : entry;
  }

  /** Erases every spelling that has the id. A former id is not enough, since another entry may once have had it too. */
  purge(given: string): void {
    const prefix = idPrefix(given);
    const hidden = this.context.findCopies?.(prefix).filter(({ id }) => id.startsWith(prefix) && !this.purged.has(id));
    const copies = [...(hidden ?? []), ...this.inArchive(prefix), ...startingWith(this.live, prefix)];
    if (!onlyMatch(prefix, copies)) throw unknownId(given);
    for (const entry of new Map(copies.map((copy) => [copy.text, copy])).values()) {
      this.live.delete(entry.id);
      this.purged.add(entry.id);
      this.takeFromArchive(entry.id, entry.text);
      this.changes.push({ kind: "purged", entry });
    }
  }

  /** The live entry with this id, or its twin if that one is spelt as `text`. */
  findSpelling(id: string, text: string): Entry | undefined {
    const first = this.live.get(id);
    if (!first || first.text === text) return first;
    return this.entries().find((entry) => entry.section === first.section && entry.text === text) ?? first;
  }

  /** Whether another live entry has the very text of `entry`. */
  hasTwin(entry: Entry): boolean {
    return [this.live.get(plainId(entry)), ...this.twins].some(
      (other) => other && other.id !== entry.id && this.live.has(other.id) && spellingKey(other) === spellingKey(entry),
    );
  }

  findLive(given: string): Entry | undefined {
    return onlyMatch(given, startingWith(this.live, this.currentPrefix(given)));
  }

  findArchived(given: string): ArchivedEntry | undefined {
    return onlyMatch(given, this.inArchive(this.currentPrefix(given)));
  }

  /** The id as given or, if no entry has it now, the present id of the entry whose former id it was. */
  private currentPrefix(given: string): string {
    const prefix = idPrefix(given);
    if (startingWith(this.live, prefix).length > 0 || this.inArchive(prefix).length > 0) return prefix;
    const former = this.entries().find((entry) => hasId(entry, prefix)) ?? this.context.findArchived(prefix).at(-1);
    return former?.id ?? prefix;
  }

  /** The archived copies whose present id starts with `prefix`, oldest first. */
  inArchive(prefix: string): ArchivedEntry[] {
    const stored = this.context.findArchived(prefix).filter((copy) => copy.id.startsWith(prefix));
    return [...stored.filter((copy) => !this.unarchived.has(copy)), ...startingWith(this.archived, prefix).flat()];
  }
}

function startingWith<T>(byId: ReadonlyMap<string, T>, prefix: string): T[] {
  const ids = prefix.length === 12 ? [prefix] : [...byId.keys()].filter((id) => id.startsWith(prefix));
  return ids.flatMap((id) => (byId.has(id) ? [byId.get(id) as T] : []));
}
