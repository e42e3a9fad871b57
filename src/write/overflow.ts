import { expendable, type Freshness, fewest, oldestFirst, orderImported } from "../core/ageing.js";
import type { Change } from "../core/change.js";
import type { Plan } from "../core/draft.js";
import type { ArchivedEntry, Entry } from "../core/entry.js";
import { asArchived } from "../core/id.js";
import { COMFORTABLE_LINES, LINE_THRESHOLD } from "../core/limits.js";
import { HEADINGS, SECTIONS, type Section } from "../core/section.js";
import { isAsImported } from "../core/stamp.js";
import type { Store } from "../core/store.js";
import type { MemoryDocument } from "../format/document.js";
import { renderedLineCount, renderMemory, renderWithin } from "../format/render-memory.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/write.js";
import type { Archive } from "../store/archive.js";
import { type ArchiveMoves, type ArchivePlan, type Destination, planArchive } from "../store/archive-plan.js";
import type { FileChange } from "../store/commit.js";
import { findCopies } from "./copies.js";

export interface Context extends Destination {
  store: Store;
  command: string;
  archive: Archive;
  reindex?: boolean;
  folded?: ArchiveMoves["folded"];
  used(): ReadonlySet<string>;
}

export interface Rendered {
  /** The memory as readers will see it. */
  document: MemoryDocument;
  /** The text of memory.md, if change files stay beside it. */
  source?: string;
  files: FileChange[];
  openFile?: string;
  /** The change file that the write goes to. */
  changeFile?: string;
  changes: Change[];
  notices: Message[];
}

/** Renders a plan into files, moving entries to the archive if memory.md would pass its threshold. */
export function renderPlan(base: MemoryDocument, planned: Plan, context: Context): Rendered {
  const without = (overflow: readonly Entry[]): Entry[] => {
    const moved = new Set(overflow);
    return planned.entries.filter((entry) => !moved.has(entry));
  };
  const planArchiveWith = (aged: readonly ArchivedEntry[]): ArchivePlan | undefined => {
    const { folded } = context;
    const moves = { ...planned, archived: [...planned.archived, ...aged], folded };
    const lists = [moves.archived, moves.unarchived, moves.purged, folded?.entries, folded?.supersedes];
    const isTouched = context.reindex || lists.some((list) => list?.length);
    return isTouched ? planArchive(context.archive, moves, context, base.language) : undefined;
  };
  let queues: Queues | undefined;
  const getQueues = (): Queues => {
    queues ??= lineUp(planned, context);
    return queues;
  };

  // What is archived changes the index, whose lines count too; so choose again until the index has stopped growing.
  let archive = planArchiveWith([]);
  const whole = renderWithin(LINE_THRESHOLD, base, planned.entries, archive?.index);
  let [overflow, aged]: [Entry[], ArchivedEntry[]] = [[], []];
  for (let indexLines = -1; !whole && indexLines < (archive?.index.length ?? 0); ) {
    const index = archive?.index;
    indexLines = index?.length ?? 0;
    overflow = chooseOverflow(getQueues, (chosen) => renderedLineCount(base, without(chosen), index));
    if (overflow.length === 0 && aged.length === 0) break;
    aged = overflow.map((entry) => ({ ...asArchived(entry, "aged"), span: undefined }));
    archive = planArchiveWith(aged);
  }
  const document = whole ?? renderMemory(base, without(overflow), archive?.index);
  const changes = [...planned.changes, ...aged.map((entry): Change => ({ kind: "archived", entry }))];
  const notices = describeOverflow(document, aged, queues);
  return { document, files: archive?.files ?? [], openFile: archive?.openFile, changes, notices };
}

/** The entries that may leave, in the order in which they do. */
interface Queues {
  /** Imported text that its source still holds, apart from hard rules. */
  copies: Entry[];
  hardCopies: Entry[];
  working: Entry[];
  conventions: Entry[];
}

function lineUp({ entries, changes }: Plan, { store, command, today, used }: Context): Queues {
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

function chooseOverflow(getQueues: () => Queues, linesWithout: (overflow: readonly Entry[]) => number): Entry[] {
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

function describeOverflow(document: MemoryDocument, aged: readonly Entry[], queues?: Queues): Message[] {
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
