// Which entries go to the archive when memory.md would pass its threshold.
import { expendable, type Freshness, fewest, oldestFirst, orderImported } from "../core/ageing.js";
import type { Plan } from "../core/draft.js";
import type { Entry } from "../core/entry.js";
import { COMFORTABLE_LINES, LINE_THRESHOLD } from "../core/limits.js";
import { HEADINGS, SECTIONS, type Section } from "../core/section.js";
import { isAsImported } from "../core/stamp.js";
import type { Store } from "../core/store.js";
import type { MemoryDocument } from "../format/document.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/write.js";
import { findCopies } from "./copies.js";

/** What the choice depends on besides the entries. */
export interface Writer {
  store: Store;
  command: string;
  today: string;
  used(): ReadonlySet<string>;
}

/** The entries that may leave, in the order in which they do. */
export interface Queues {
  /** Imported text that its source still holds, apart from hard rules. */
  copies: Entry[];
  hardCopies: Entry[];
  working: Entry[];
  conventions: Entry[];
}

export function lineUp({ entries, changes }: Plan, { store, command, today, used }: Writer): Queues {
  const fresh = new Set(changes.map(({ entry }) => entry.id));
  const freshness: Freshness = { today, used: used(), fresh };
  // An import makes room only among what was imported.
  const isImport = command === "import";
  const copies = new Set(findCopies(store, entries).filter(({ id }) => isImport || !fresh.has(id)));
  if (isImport) for (const entry of entries.filter(isAsImported)) copies.add(entry);
  const others = entries.filter((entry) => !copies.has(entry) && (!isImport || fresh.has(entry.id)));
  const { mild, hard } = orderImported(
    entries.filter((entry) => copies.has(entry)),
    freshness,
  );
  const conventions = oldestFirst(others, "conventions", freshness);
  const imported = orderImported(
    conventions.filter((entry) => isAsImported(entry) && !fresh.has(entry.id)).reverse(),
    freshness,
  );
  return {
    copies: mild,
    hardCopies: hard,
    working: expendable(others, freshness),
    conventions: [...new Set([...imported.mild, ...imported.hard, ...conventions])],
  };
}

export function chooseOverflow(getQueues: () => Queues, linesWithout: (overflow: readonly Entry[]) => number): Entry[] {
  if (linesWithout([]) <= LINE_THRESHOLD) return [];
  const { copies, hardCopies, working, conventions } = getQueues();
  // Rules leave only as far as they must. Other entries also make room for the next writes.
  const stages = [
    [copies, COMFORTABLE_LINES],
    [hardCopies, LINE_THRESHOLD],
    [working, COMFORTABLE_LINES],
    [conventions, LINE_THRESHOLD],
  ] as const;
  const queue: Entry[] = [];
  for (const [more, target] of stages) {
    queue.push(...more);
    if (more.length === 0 || linesWithout(queue) > LINE_THRESHOLD) continue;
    return queue.slice(
      0,
      fewest(queue.length, (count) => linesWithout(queue.slice(0, count)) <= target),
    );
  }
  return [...copies, ...hardCopies, ...working];
}

export function describeOverflow(document: MemoryDocument, aged: readonly Entry[], queues?: Queues): Message[] {
  const [lines, limit] = [document.lineCount, LINE_THRESHOLD];
  const lastResort = new Set(queues?.conventions.map(({ text }) => text));
  const conventions = aged.filter(({ section, text }) => section === "conventions" && lastResort.has(text)).length;
  if (conventions > 0) return [say.overflow.conventions({ count: conventions, limit })];
  if (lines <= limit) return [];
  const staying = document.entries.filter(({ section, pinned }) => pinned || section !== "conventions");
  const countLines = (section: Section): number =>
    staying.reduce((sum, entry) => sum + (entry.section === section ? entry.span.end - entry.span.start : 0), 0);
  const longest = SECTIONS.reduce((a, b) => (countLines(b) > countLines(a) ? b : a));
  if (countLines(longest) <= limit / 10) return [say.overflow.otherText({ lines, limit })];
  const heading = HEADINGS[document.language][longest];
  return [say.overflow.longSection({ lines, limit, heading, count: countLines(longest) })];
}
