import type { Change } from "../core/change.js";
import { explain, MemoryError } from "../core/errors.js";
import { labelOf, type Store } from "../core/store.js";
import { say } from "../messages/write.js";
import { currentText } from "../store/commit.js";
import { commitUndo, latestWrite, listRecords, readRecord, type Slot, type WriteRecord } from "../store/history.js";
import type { Proposal } from "../store/inbox.js";
import { addProposals, withInbox } from "../store/inbox-writes.js";
import { findChangeMasks, maskChanges } from "./refuse-secrets.js";
import { exclusively } from "./write.js";

export interface LoggedWrite {
  time: string;
  command: string;
  changes: Change[];
  undone: boolean;
  /** How many proposals an undo returns to the inbox. */
  proposals?: number;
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
  const { record } = dryRun
    ? findUndoable(store, time)
    : await withInbox(store, (inbox) =>
        exclusively(store, async (lock) => {
          const latest = findUndoable(store, time);
          // First, so that a crash leaves them in both places.
          addProposals(inbox, proposalsOf(latest.record));
          commitUndo(store, lock, latest.slot, latest.record);
          return latest;
        }),
      );
  const changes = maskChanges(record.changes, await findChangeMasks(record.changes));
  return { ...describeWrite(record, true), changes, proposals: proposalsOf(record).length || undefined };
}

const proposalsOf = ({ proposals }: WriteRecord): Proposal[] =>
  Array.isArray(proposals) ? proposals.filter((proposal) => /^[0-9a-f]{12}$/.test(proposal?.id)) : [];

function findUndoable(store: Store, time?: string): { slot: Slot; record: WriteRecord } {
  const latest = latestWrite(store);
  if (!latest?.record.files.length)
    throw new MemoryError(
      "nothing-to-undo",
      explain(latest ? say.undo.purged() : say.undo.nothing(), say.undo.seeLog()),
    );
  const { record } = latest;
  const command = String(record.command);
  if (time !== undefined && record.time !== time)
    throw new MemoryError("newer-write", say.undo.newerWrite({ command }));
  const edited = record.files.find(({ name, after }) => currentText(store, name) !== after);
  if (edited)
    throw new MemoryError("edited-since", say.undo.edited({ command }), { file: labelOf(store, edited.name) });
  return latest;
}
