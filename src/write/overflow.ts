import { expendable, type Freshness, fewest, oldestFirst } from "../core/ageing.js";
import type { Change } from "../core/change.js";
import type { Plan } from "../core/draft.js";
import type { ArchivedEntry, Entry } from "../core/entry.js";
import { asArchived } from "../core/id.js";
import { COMFORTABLE_LINES, LINE_THRESHOLD } from "../core/limits.js";
import { HEADINGS, SECTIONS, type Section } from "../core/section.js";
import { plural } from "../core/text.js";
import type { MemoryDocument } from "../format/document.js";
import { renderedLineCount, renderMemory } from "../format/render-memory.js";
import type { Said } from "../messages/catalogue.js";
import type { Archive } from "../store/archive.js";
import { type ArchivePlan, planArchive } from "../store/archive-plan.js";
import type { FileChange } from "../store/commit.js";

export interface SettleContext {
  archive: Archive;
  today: string;
  reindex?: boolean;
  used(): ReadonlySet<string>;
}

export interface Settled {
  document: MemoryDocument;
  files: FileChange[];
  changes: Change[];
  notices: Said[];
}

/** Renders a plan into files, moving entries to the archive if memory.md would pass its threshold. */
export function settle(base: MemoryDocument, planned: Plan, context: SettleContext): Settled {
  const without = (leaving: readonly Entry[]): Entry[] => {
    const gone = new Set(leaving);
    return planned.entries.filter((entry) => !gone.has(entry));
  };
  const archiveWith = (aged: readonly ArchivedEntry[]): ArchivePlan | undefined => {
    const moves = { archived: [...planned.archived, ...aged], unarchived: planned.unarchived };
    const isTouched = context.reindex || moves.archived.length + moves.unarchived.length > 0;
    return isTouched ? planArchive(context.archive, moves, context.today, base.language) : undefined;
  };
  const freshness = (): Freshness => ({
    today: context.today,
    used: context.used(),
    fresh: new Set(planned.changes.map(({ entry }) => entry.id)),
  });

  // What leaves changes the index, whose lines count too; so choose again until the index has stopped growing.
  let archive = archiveWith([]);
  let [leaving, aged]: [Entry[], ArchivedEntry[]] = [[], []];
  for (let indexLines = -1; indexLines < (archive?.index.length ?? 0); ) {
    const index = archive?.index;
    indexLines = index?.length ?? 0;
    leaving = chooseLeavers(planned.entries, freshness, (chosen) => renderedLineCount(base, without(chosen), index));
    if (leaving.length === 0 && aged.length === 0) break;
    aged = leaving.map((entry) => ({ ...asArchived(entry, "aged"), span: undefined }));
    archive = archiveWith(aged);
  }
  const document = renderMemory(base, without(leaving), archive?.index);
  const changes = [...planned.changes, ...aged.map((entry): Change => ({ kind: "archived", entry }))];
  return { document, files: archive?.files ?? [], changes, notices: noticesFor(document, aged) };
}

function chooseLeavers(
  entries: readonly Entry[],
  freshness: () => Freshness,
  linesWithout: (leaving: readonly Entry[]) => number,
): Entry[] {
  if (linesWithout([]) <= LINE_THRESHOLD) return [];
  const order = freshness();
  const working = expendable(entries, order);
  const enough = (ladder: Entry[], target: number): Entry[] =>
    ladder.slice(
      0,
      fewest(ladder.length, (count) => linesWithout(ladder.slice(0, count)) <= target),
    );
  if (linesWithout(working) <= LINE_THRESHOLD) return enough(working, COMFORTABLE_LINES);
  const withConventions = [...working, ...oldestFirst(entries, "conventions", order)];
  return linesWithout(withConventions) <= LINE_THRESHOLD ? enough(withConventions, LINE_THRESHOLD) : working;
}

function noticesFor(document: MemoryDocument, aged: readonly Entry[]): string[] {
  const conventions = aged.filter(({ section }) => section === "conventions").length;
  if (conventions > 0) {
    return [
      `As a last resort, ${plural(conventions, "convention")} moved to the archive to stay within ${LINE_THRESHOLD} lines. Restore and pin any that must stay.`,
    ];
  }
  if (document.lineCount <= LINE_THRESHOLD) return [];
  const stuck = document.entries.filter(({ section, pinned }) => pinned || section !== "conventions");
  const size = (section: Section): number =>
    stuck.reduce((sum, entry) => sum + (entry.section === section ? entry.span.end - entry.span.start : 0), 0);
  const longest = SECTIONS.reduce((a, b) => (size(b) > size(a) ? b : a));
  const what =
    size(longest) > LINE_THRESHOLD / 10
      ? `"${HEADINGS[document.language][longest]}" (${size(longest)} lines stay there), or unpin entries`
      : "the headings and other text between the entries";
  return [`The memory is still ${document.lineCount} lines, over ${LINE_THRESHOLD}. Shorten ${what}.`];
}
