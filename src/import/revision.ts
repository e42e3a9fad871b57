// Changes to entries that an earlier import stored.
import type { Change } from "../core/change.js";
import type { ArchivedEntry, Entry, Reason } from "../core/entry.js";
import { asArchived } from "../core/id.js";
import { factKey } from "../core/normalize.js";
import type { Operation } from "../core/operation.js";
import { WITHDRAWN } from "../core/stamp.js";
import type { MemoryDocument } from "../format/document.js";
import { renderMemory } from "../format/render-memory.js";
import type { Intent } from "../write/write.js";

/** The live entries, and the aged ones that no later copy outdates. */
export function listCurrent(live: readonly Entry[], archived: readonly ArchivedEntry[]): Entry[] {
  const latest = new Map(archived.map((entry) => [entry.id, entry]));
  for (const { id } of live) latest.delete(id);
  return [...live, ...[...latest.values()].filter(({ reason }) => reason === "aged")];
}

/** Makes `entry` the only archived copy of its text, as aged. */
export const replaceAged = (entry: Entry): Operation => ({
  op: "put",
  entry: asArchived({ ...entry, restored: undefined }, "aged"),
  isOnlyCopy: true,
});

// An operation on an archived entry replaces all its copies with the latest. So after a `put`, it stores that one.

/** Makes `entry` live in place of its archived copies. */
export const replaceWithLive = (entry: Entry): Operation[] => [
  { op: "put", entry: asArchived(entry, "aged") },
  { op: "restore", id: entry.id },
];

/** A receipt's changes without the steps that only lead to another. */
export function withoutSteps(changes: readonly Change[]): Change[] {
  const updated = new Set(changes.map(({ previous }) => previous?.text));
  const restored = new Set(changes.filter(({ kind }) => kind === "restored").map(({ entry }) => entry.text));
  return changes.filter(({ kind, entry }, at) => {
    const next = changes[at + 1];
    if (kind === "archived") return next?.entry.id !== entry.id || next.kind === "archived";
    if (kind === "removed") return !restored.has(entry.text);
    return kind !== "replaced" || !updated.has(entry.text);
  });
}

/** Collects changes to live and aged entries, for one write. */
export class Revision {
  /** The entries that were retired or reworded. */
  readonly withdrawn = new Set<Entry>();
  private readonly amended = new Set<Entry>();
  private readonly document: MemoryDocument;
  private readonly live: Map<Entry, Entry>;
  private readonly changes: Change[] = [];
  private readonly operations: Operation[] = [];

  constructor(document: MemoryDocument) {
    this.document = document;
    this.live = new Map(document.entries.map((entry) => [entry, entry]));
  }

  isLive(entry: Entry): boolean {
    return this.live.has(entry);
  }

  /** Whether `entry` is among the changes. */
  has(entry: Entry): boolean {
    return this.withdrawn.has(entry) || this.amended.has(entry);
  }

  remaining(): Entry[] {
    return [...this.live.values()];
  }

  withdraw(entry: Entry, reason: Reason): void {
    this.withdrawn.add(entry);
    const marked = { ...entry, imported: WITHDRAWN };
    if (this.live.delete(entry)) this.operations.push({ op: "put", entry: asArchived(marked, reason) });
    else
      this.operations.push({ op: "put", entry: asArchived(marked, "aged") }, { op: "archive", id: entry.id, reason });
  }

  /** Gives `entry` other fields where it is. */
  amend(entry: Entry, fields: Partial<Entry>): void {
    const next = { ...entry, ...fields };
    this.amended.add(entry);
    if (this.isLive(entry)) {
      this.live.set(entry, next);
      this.changes.push({ kind: "refreshed", entry: next });
    } else this.operations.push(replaceAged(next));
  }

  /** Puts `next` on the lines of the live entry `previous`. */
  reword(previous: Entry, next: Entry): void {
    const entry = { ...next, span: previous.span };
    this.withdraw(previous, "replaced");
    this.live.set(previous, entry);
    this.changes.push({ kind: "updated", entry, previous });
  }

  /** Whether `copy`, of the archive, was retired by an import: by this one or an earlier one. */
  makeWithdrawnTest(): (copy: Entry) => boolean {
    const keys = new Set(Array.from(this.withdrawn, ({ text }) => factKey(text)));
    return ({ imported, text }) => imported === WITHDRAWN || keys.has(factKey(text));
  }

  toIntent(): Intent {
    const { document, changes, operations } = this;
    return { operations, replacement: { document: renderMemory(document, this.remaining()), changes } };
  }
}
