import { located, MemoryError } from "../errors.js";
import type { Change } from "./change.js";
import type { ArchivedEntry, Entry, Reason } from "./entry.js";
import { asArchived, entryId, idPrefix, onlyMatch, unknownId } from "./id.js";
import { cleanTags, cleanText, type Operation, splitFacts } from "./operation.js";
import type { Section } from "./section.js";

export interface PlanContext {
  today: string;
  /** The archived entries whose id starts with `prefix`, oldest first. */
  findArchived(prefix: string): ArchivedEntry[];
}

export interface Plan {
  entries: Entry[];
  /** Entries that enter the archive. */
  archived: ArchivedEntry[];
  /** Stored entries that leave it. */
  unarchived: ArchivedEntry[];
  changes: Change[];
}

type Of<Verb> = Operation & { op: Verb };

/** What `operations` would do to `entries`. Touches nothing; one bad operation refuses them all. */
export function plan(entries: readonly Entry[], operations: readonly Operation[], context: PlanContext): Plan {
  const draft = new Draft(entries, context);
  for (const operation of operations) located({ line: operation.line }, () => draft.apply(operation));
  return draft.result();
}

class Draft {
  private readonly live: Map<string, Entry>;
  private readonly archived = new Map<string, ArchivedEntry[]>();
  private readonly unarchived = new Map<string, ArchivedEntry[]>();
  private readonly changes: Change[] = [];
  private readonly context: PlanContext;

  constructor(entries: readonly Entry[], context: PlanContext) {
    this.live = new Map(entries.map((entry) => [entry.id, entry]));
    this.context = context;
  }

  result(): Plan {
    const [archived, unarchived] = [[...this.archived.values()].flat(), [...this.unarchived.values()].flat()];
    return { entries: [...this.live.values()], archived, unarchived, changes: this.changes };
  }

  apply(operation: Operation): unknown {
    switch (operation.op) {
      case "add":
        return this.add(operation);
      case "update":
        return this.update(operation);
      case "summary":
        return this.replaceSummary(operation);
      case "remove":
        return this.archive(operation.id, "removed");
      case "archive":
        return this.archive(operation.id, operation.reason);
      case "pin":
      case "unpin":
        return this.setPinned(operation.id, operation.op === "pin");
      case "move":
        return this.move(operation);
      case "restore":
        return this.restore(operation.id);
      case "purge":
        return this.purge(operation.id);
      case "put":
        return this.put(operation.entry);
    }
  }

  private add({ section, tags = [], pinned = false, source, group, ...given }: Of<"add">): void {
    const text = cleanText(given.text);
    const id = entryId(section, text);
    const date = given.date ?? this.context.today;
    const known = this.live.get(id);
    const earlier = known ?? this.takeFromArchive(id);
    const entry: Entry = earlier
      ? {
          ...earlier,
          date,
          tags: [...new Set([...earlier.tags, ...cleanTags(tags)])],
          pinned: pinned || earlier.pinned,
        }
      : { id, section, text, date, tags: cleanTags(tags), pinned, source, group };
    if (known?.date === date && known.pinned === entry.pinned && known.tags.length === entry.tags.length) return;
    this.enter(known ? "refreshed" : earlier ? "restored" : "added", entry);
  }

  private update(operation: Of<"update">): void {
    const text = cleanText(operation.text);
    const previous = this.findLive(operation.id) ?? this.reviveAged(operation.id);
    if (!previous) {
      // The same update, seen a second time.
      const replaced = this.findArchived(operation.id);
      if (replaced && this.live.has(entryId(replaced.section, text))) return;
      throw this.missing(operation.id);
    }
    const { section, pinned, marker, group, span, note } = previous;
    const tags = [...new Set([...previous.tags, ...cleanTags(operation.tags ?? [])])];
    const id = entryId(section, text);
    if (previous.text === text && tags.length === previous.tags.length) return;
    if (previous.text !== text) this.leave(previous, "replaced");
    if (id !== previous.id && this.live.has(id)) {
      this.changes.push({ kind: "replaced", entry: previous });
      this.add({ op: "add", section, text, tags, pinned });
      return;
    }
    if (id !== previous.id) this.takeFromArchive(id);
    const { date = this.context.today, source } = operation;
    const replaces = id === previous.id ? previous.replaces : previous.id;
    // Only a list item can hold any text as one entry; a plain sentence may stay a paragraph.
    const shape = marker || /^[\p{L}][^\n]*$/u.test(text) ? marker : undefined;
    this.enter(
      "updated",
      { id, section, text, date, tags, pinned, source, replaces, note, marker: shape, group, span },
      previous,
    );
  }

  /** A model is shown recalled entries with their ids, and what has only aged is still open to correction. */
  private reviveAged(id: string): Entry | undefined {
    if (this.findArchived(id)?.reason !== "aged") return undefined;
    this.restore(id);
    return this.findLive(id);
  }

  private replaceSummary(operation: Of<"summary">): void {
    const facts = new Map(splitFacts(operation.text).map((text) => [entryId("summary", cleanText(text)), text]));
    for (const entry of this.inSection("summary")) {
      if (!facts.has(entry.id) && !entry.pinned) this.archive(entry.id, "replaced");
    }
    for (const [id, text] of facts) {
      if (!this.live.has(id)) this.add({ ...operation, op: "add", section: "summary", text });
    }
  }

  private archive(id: string, reason: Reason): void {
    const found = this.findLive(id) ?? this.findArchived(id);
    if (!found) throw unknownId(id);
    // An aged entry is still found by search, so removing it has to mark it.
    const isAged = "reason" in found && found.reason === "aged" && reason !== "aged";
    const entry = isAged ? this.takeFromArchive(found.id) : this.findLive(id);
    if (entry) this.changes.push({ kind: reason === "aged" ? "archived" : reason, entry: this.leave(entry, reason) });
  }

  private setPinned(id: string, pinned: boolean): void {
    const entry = this.findLive(id);
    if (!entry) throw this.missing(id);
    if (entry.pinned !== pinned) this.enter(pinned ? "pinned" : "unpinned", { ...entry, pinned });
  }

  private move({ id, section }: Of<"move">): void {
    const previous = this.findLive(id);
    if (!previous) throw this.missing(id);
    if (previous.section === section) return;
    const entry = { ...previous, id: entryId(section, previous.text), section, replaces: previous.id };
    this.leave(previous, "replaced");
    this.takeFromArchive(entry.id);
    this.enter("moved", this.live.get(entry.id) ?? { ...entry, span: undefined, group: undefined }, previous);
  }

  private restore(id: string): void {
    const found = this.findArchived(id);
    if (!found && !this.findLive(id)) throw unknownId(id);
    const entry = found && this.takeFromArchive(found.id);
    if (entry) this.enter("restored", this.live.get(entry.id) ?? entry);
  }

  private purge(given: string): void {
    const prefix = idPrefix(given);
    const entry = onlyMatch(prefix, [...this.inArchive(prefix), ...this.liveMatches(prefix)]);
    if (!entry) throw unknownId(given);
    this.live.delete(entry.id);
    this.takeFromArchive(entry.id);
    this.changes.push({ kind: "purged", entry });
  }

  private put(given: Entry | ArchivedEntry): void {
    const entry = { ...given, span: undefined };
    if (!("reason" in entry)) {
      this.enter("added", entry);
      return;
    }
    this.store(entry);
    this.changes.push({ kind: entry.reason === "aged" ? "archived" : entry.reason, entry });
  }

  private enter(kind: Change["kind"], entry: Entry, previous?: Entry): void {
    this.live.set(entry.id, entry);
    this.changes.push({ kind, entry, previous });
  }

  private leave(entry: Entry, reason: Reason): ArchivedEntry {
    this.live.delete(entry.id);
    return this.store({ ...asArchived(entry, reason), span: undefined });
  }

  private store(entry: ArchivedEntry): ArchivedEntry {
    this.archived.set(entry.id, [...(this.archived.get(entry.id) ?? []), entry]);
    return entry;
  }

  private takeFromArchive(id: string): Entry | undefined {
    const copies = this.inArchive(id);
    const latest = copies.at(-1);
    if (!latest) return undefined;
    this.archived.delete(id);
    if (!this.unarchived.has(id))
      this.unarchived.set(
        id,
        copies.filter((copy) => copy.span),
      );
    const { reason: _reason, file: _file, span: _span, ...entry } = latest;
    return entry;
  }

  private inSection(section: Section): Entry[] {
    return [...this.live.values()].filter((entry) => entry.section === section);
  }

  private inArchive(prefix: string): ArchivedEntry[] {
    const stored = this.context.findArchived(prefix).filter(({ id }) => !this.unarchived.has(id));
    return [...stored, ...startingWith(this.archived, prefix).flat()];
  }

  private liveMatches(prefix: string): Entry[] {
    return startingWith(this.live, prefix);
  }

  private findLive(given: string): Entry | undefined {
    return onlyMatch(given, this.liveMatches(idPrefix(given)));
  }

  private findArchived(given: string): ArchivedEntry | undefined {
    return onlyMatch(given, this.inArchive(idPrefix(given)));
  }

  private missing(id: string): MemoryError {
    const archived = this.findArchived(id);
    if (!archived) return unknownId(id);
    return new MemoryError("archived-id", `The entry ${id} is in the archive (${archived.reason}).`, {
      hint: `Run \`claude-mem restore ${id}\` first, or \`claude-mem list\` for the current ids.`,
    });
  }
}

function startingWith<T>(byId: ReadonlyMap<string, T>, prefix: string): T[] {
  const ids = prefix.length === 12 ? [prefix] : [...byId.keys()].filter((id) => id.startsWith(prefix));
  return ids.flatMap((id) => (byId.has(id) ? [byId.get(id) as T] : []));
}
