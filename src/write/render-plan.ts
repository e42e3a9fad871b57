import type { Change } from "../core/change.js";
import type { Plan } from "../core/draft.js";
import type { ArchivedEntry, Entry } from "../core/entry.js";
import { asArchived } from "../core/id.js";
import { LINE_THRESHOLD } from "../core/limits.js";
import type { MemoryDocument } from "../format/document.js";
import { renderedLineCount, renderMemory, renderWithin } from "../format/render-memory.js";
import type { Message } from "../messages/catalogue.js";
import type { Archive } from "../store/archive.js";
import { type ArchiveMoves, type ArchivePlan, type Destination, planArchive } from "../store/archive-plan.js";
import type { FileChange } from "../store/commit.js";

import { chooseOverflow, describeOverflow, lineUp, type Queues, type Writer } from "./overflow.js";

export interface Context extends Destination, Writer {
  archive: Archive;
  reindex?: boolean;
  folded?: ArchiveMoves["folded"];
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
  /** It holds whatever someone has meanwhile done to the other change files. */
  isIndependent?: boolean;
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
