import type { Change } from "../core/change.js";
import { explain, MemoryError } from "../core/errors.js";
import { asText } from "../core/json.js";
import { labelOf, type Store } from "../core/store.js";
import { withoutPadding } from "../format/change-file.js";
import { say } from "../messages/write.js";
import { isChangeFile, isFoldRecord } from "../store/change-listing.js";
import { currentText, type FileChange, reversed } from "../store/commit.js";
import { commitUndo, latestWrite, listRecords, readRecord, type Slot, type WriteRecord } from "../store/history.js";
import type { Proposal } from "../store/inbox.js";
import { forgetRejected, withInbox, withProposals } from "../store/inbox-writes.js";
import { isShared, noteOpenFile } from "../store/open-file.js";
import { findChangeMasks, maskChanges } from "./refuse-secrets.js";
import { exclusively } from "./write.js";

export interface LoggedWrite {
  time: string;
  command: string;
  changes: Change[];
  undone: boolean;
  /** How many proposals an undo returns to the inbox. */
  proposals?: number;
  /** The change file that an undo changes in place of memory.md. */
  changeFile?: string;
}

interface Undoable extends Pick<LoggedWrite, "changeFile"> {
  slot: Slot;
  record: WriteRecord;
}

function describeWrite({ time, command, changes }: WriteRecord, undone: boolean): LoggedWrite {
  return { time, command: String(command), changes, undone };
}

/** The latest writes on this machine, newest first. */
export function log(store: Store, limit = Infinity): LoggedWrite[] {
  const finished = listRecords(store).filter(({ state }) => state !== "writing");
  const latest = finished.reverse().slice(0, limit);
  return latest.flatMap((slot) => {
    const record = readRecord(store, slot);
    return record?.time ? describeWrite(record, slot.state === "undone") : [];
  });
}

/** `writes` as they may be shown. An earlier release masked less in its records. */
export async function maskWrites(writes: readonly LoggedWrite[]): Promise<LoggedWrite[]> {
  const masked = await findChangeMasks(writes.flatMap(({ changes }) => changes));
  return writes.map((write) => ({ ...write, changes: maskChanges(write.changes, masked) }));
}

/** Takes back the latest write that still stands, and returns it. With `time`, only if that is when it was made. */
export async function undo(
  store: Store,
  { dryRun, time }: { dryRun?: boolean; time?: string } = {},
): Promise<LoggedWrite> {
  const { record, changeFile = findChange(record)?.name }: Undoable = dryRun
    ? findUndoable(store, time)
    : await withInbox(store, (inbox) =>
        exclusively(store, async (lock) => {
          const latest = findUndoable(store, time);
          const shared = findSharedChange(store, latest.record);
          const reversal = shared && (await (await import("./undo-change.js")).planReversal(store, shared));
          const others = reversed(latest.record.files.filter((file) => file !== shared));
          const files = reversal ? [...others, reversal] : others;
          withProposals(inbox, proposalsOf(latest.record), () =>
            commitUndo(store, lock, latest.slot, latest.record, files),
          );
          // One that was reworded had its own wording rejected.
          for (const proposal of proposalsOf(latest.record)) forgetRejected(inbox, proposal);
          if (reversal) noteOpenFile(store, reversal.name, "change");
          return { ...latest, changeFile: reversal?.name };
        }),
      );
  const changes = maskChanges(record.changes, await findChangeMasks(record.changes));
  return { ...describeWrite(record, true), changes, changeFile, proposals: proposalsOf(record).length || undefined };
}

const proposalsOf = ({ proposals }: WriteRecord): Proposal[] =>
  Array.isArray(proposals) ? proposals.filter((proposal) => /^[0-9a-f]{12}$/.test(proposal?.id)) : [];

/** The change file that a write added to. */
function findChange({ files }: WriteRecord): FileChange | undefined {
  if (files.some(({ name }) => isFoldRecord(name))) return undefined;
  return files.find(({ name, after }) => isChangeFile(name) && after !== null);
}

/** The same, if git may have taken it elsewhere since. */
function findSharedChange(store: Store, record: WriteRecord): FileChange | undefined {
  const file = findChange(record);
  return file && isShared(store, file.name, "change") ? file : undefined;
}

/** A checkout may have changed the line endings of a committed file, and an undo leaves later writes in it. */
function stillHolds(store: Store, { name, after }: FileChange): boolean {
  const toLines = (text: string): string => withoutPadding(text).replaceAll("\r\n", "\n");
  return toLines(currentText(store, name) ?? "").startsWith(toLines(after ?? ""));
}

function findUndoable(store: Store, time?: string): Undoable {
  const latest = latestWrite(store);
  if (!latest?.record.files.length)
    throw new MemoryError(
      "nothing-to-undo",
      explain(latest ? say.undo.purged() : say.undo.nothing(), say.undo.seeLog()),
    );
  const { record } = latest;
  const command = asText(record.command);
  if (time !== undefined && record.time !== time)
    throw new MemoryError("newer-write", say.undo.newerWrite({ command }));
  const shared = findSharedChange(store, record);
  const edited = record.files.find((file) =>
    file === shared ? !stillHolds(store, file) : currentText(store, file.name) !== file.after,
  );
  if (edited)
    throw new MemoryError("edited-since", say.undo.edited({ command }), { file: labelOf(store, edited.name) });
  return latest;
}
