import { expendable, type Freshness, fewest, oldestFirst } from "../core/ageing.js";
import type { Change } from "../core/change.js";
import type { Plan } from "../core/draft.js";
import type { ArchivedEntry, Entry } from "../core/entry.js";
import { asArchived } from "../core/id.js";
import { COMFORTABLE_LINES, LINE_THRESHOLD } from "../core/limits.js";
import { HEADINGS, SECTIONS, type Section } from "../core/section.js";
import type { MemoryDocument } from "../format/document.js";
import { renderedLineCount, renderMemory } from "../format/render-memory.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/write.js";
import type { Archive } from "../store/archive.js";
import { type ArchivePlan, planArchive } from "../store/archive-plan.js";
import type { FileChange } from "../store/commit.js";

interface Context {
  archive: Archive;
  today: string;
  reindex?: boolean;
  used(): ReadonlySet<string>;
}

interface Rendered {
  document: MemoryDocument;
  files: FileChange[];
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
    const moves = { archived: [...planned.archived, ...aged], unarchived: planned.unarchived };
    const isTouched = context.reindex || moves.archived.length + moves.unarchived.length > 0;
    return isTouched ? planArchive(context.archive, moves, context.today, base.language) : undefined;
  };
  const freshness = (): Freshness => ({
    today: context.today,
    used: context.used(),
    fresh: new Set(planned.changes.map(({ entry }) => entry.id)),
  });

  // What is archived changes the index, whose lines count too; so choose again until the index has stopped growing.
  let archive = planArchiveWith([]);
  let [overflow, aged]: [Entry[], ArchivedEntry[]] = [[], []];
  for (let indexLines = -1; indexLines < (archive?.index.length ?? 0); ) {
    const index = archive?.index;
    indexLines = index?.length ?? 0;
    overflow = chooseOverflow(planned.entries, freshness, (chosen) => renderedLineCount(base, without(chosen), index));
    if (overflow.length === 0 && aged.length === 0) break;
    aged = overflow.map((entry) => ({ ...asArchived(entry, "aged"), span: undefined }));
    archive = planArchiveWith(aged);
  }
  const document = renderMemory(base, without(overflow), archive?.index);
  const changes = [...planned.changes, ...aged.map((entry): Change => ({ kind: "archived", entry }))];
  return { document, files: archive?.files ?? [], changes, notices: describeOverflow(document, aged) };
}

function chooseOverflow(
  entries: readonly Entry[],
  freshness: () => Freshness,
  linesWithout: (overflow: readonly Entry[]) => number,
): Entry[] {
  if (linesWithout([]) <= LINE_THRESHOLD) return [];
  const order = freshness();
  const working = expendable(entries, order);
  const takeEnough = (queue: Entry[], target: number): Entry[] => {
    const needed = fewest(queue.length, (count) => linesWithout(queue.slice(0, count)) <= target);
    return queue.slice(0, needed);
  };
  if (linesWithout(working) <= LINE_THRESHOLD) return takeEnough(working, COMFORTABLE_LINES);
  const withConventions = [...working, ...oldestFirst(entries, "conventions", order)];
  return linesWithout(withConventions) <= LINE_THRESHOLD ? takeEnough(withConventions, LINE_THRESHOLD) : working;
}

function describeOverflow(document: MemoryDocument, aged: readonly Entry[]): Message[] {
  const [lines, limit] = [document.lineCount, LINE_THRESHOLD];
  const conventions = aged.filter(({ section }) => section === "conventions").length;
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
