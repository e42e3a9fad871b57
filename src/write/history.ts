import type { Change } from "../core/change.js";
import { MemoryError } from "../core/errors.js";
import { labelOf, type Store } from "../core/store.js";
import { currentText } from "../store/commit.js";
import { commitUndo, latestWrite, readRecord, type Slot, slots, type WriteRecord } from "../store/history.js";
import type { Proposal } from "../store/inbox.js";
import { addProposals } from "../store/inbox-writes.js";
import { maskChanges, masksFor } from "./refuse-secrets.js";
import { exclusively } from "./write.js";

export interface LoggedWrite {
  time: string;
  command: string;
  changes: Change[];
  undone: boolean;
  /** How many proposals an undo returns to the inbox. */
  proposals?: number;
}

const logged = ({ time, command, changes }: WriteRecord, undone: boolean): LoggedWrite => ({
  time,
  command: String(command),
  changes,
  undone,
});

/** The latest writes on this machine, newest first. */
export function log(store: Store, limit = Infinity): LoggedWrite[] {
  const finished = slots(store).filter(({ state }) => state !== "writing");
  return finished
    .reverse()
    .slice(0, limit)
    .flatMap((slot) => {
      const record = readRecord(store, slot);
      return record?.time ? logged(record, slot.state === "undone") : [];
    });
}

/** `writes` as they may be shown. An earlier release masked less in its records. */
export async function maskWrites(writes: readonly LoggedWrite[]): Promise<LoggedWrite[]> {
  const masked = await masksFor(writes.flatMap(({ changes }) => changes));
  return writes.map((write) => ({ ...write, changes: maskChanges(write.changes, masked) }));
}

export interface UndoOptions {
  dryRun?: boolean;
  /** Refuses unless the latest write is the one made then. */
  time?: string;
}

/** Puts back the bytes from before the latest write that still stands, and returns that write. */
export async function undo(store: Store, { dryRun, time }: UndoOptions = {}): Promise<LoggedWrite> {
  const undone = async (record: WriteRecord): Promise<LoggedWrite> => ({
    ...logged(record, true),
    changes: maskChanges(record.changes, await masksFor(record.changes)),
    proposals: proposalsOf(record).length || undefined,
  });
  if (dryRun) return undone(undoable(store, time).record);
  return exclusively(store, async (lock) => {
    const { slot, record } = undoable(store, time);
    // First, so that a crash leaves them in both places.
    addProposals(store, lock, proposalsOf(record));
    commitUndo(store, lock, slot, record);
    return undone(record);
  });
}

const proposalsOf = ({ proposals }: WriteRecord): Proposal[] =>
  Array.isArray(proposals) ? proposals.filter((candidate) => /^[0-9a-f]{12}$/.test(candidate?.id)) : [];

function undoable(store: Store, time?: string): { slot: Slot; record: WriteRecord } {
  const { slot, record } = latestWrite(store) ?? {};
  if (!slot || !record || record.files.length === 0) {
    const cause = record ? "A purge, and the writes before it, cannot be undone." : "There is nothing to undo.";
    throw new MemoryError("nothing-to-undo", cause, {
      hint: "`claude-mem log` lists this machine's writes; git has the committed ones.",
    });
  }
  if (time !== undefined && record.time !== time) {
    throw new MemoryError("newer-write", `That is no longer the latest write; "${record.command}" is.`, {
      hint: "Nothing was written. Look at what is there now, then try again.",
    });
  }
  const edited = record.files.find(({ name, after }) => currentText(store, name) !== after);
  if (edited) {
    throw new MemoryError(
      "edited-since",
      `The file was edited after the last write (${record.command}), and undo would overwrite that.`,
      {
        hint: "See the write with `claude-mem log`, and reverse it with `remove`, `update` or `restore`.",
        file: labelOf(store, edited.name),
      },
    );
  }
  return { slot, record };
}
