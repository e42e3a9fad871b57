import { existsSync, readdirSync, readFileSync, rmSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import type { Change } from "../core/change.js";
import { isJsonObject } from "../core/json.js";
import { LOCAL_FOLDER, MEMORY_FILE, type Store } from "../core/store.js";
import { isArchiveFile } from "./archive-files.js";
import { stage } from "./atomic.js";
import { isChangeFile, isFoldRecord } from "./change-listing.js";
import { commit, currentText, type FileChange, findPivot, isHalfway, reversed } from "./commit.js";
import { ensureLocal, pathIn } from "./files.js";
import type { Proposal } from "./inbox.js";
import { type Lock, Overtaken } from "./lock.js";
import { writeFile } from "./owner.js";
import { isPurgeMarker } from "./purge-markers.js";
import { rename } from "./rename.js";

const FOLDER = `${LOCAL_FOLDER}/history`;
const KEPT = 100;
/** The files that a write may change, besides memory.md. */
const KINDS = [isArchiveFile, isPurgeMarker, isChangeFile, isFoldRecord];

/** One write. */
export interface WriteRecord {
  time: string;
  command: string;
  changes: Change[];
  /** Empty for a write that cannot be undone. */
  files: FileChange[];
  /** What an undo takes back in place of `files`, since it leaves a committed change file alone and writes another. */
  undoFiles?: FileChange[];
  /** The memory as readers saw it afterwards, if the write went to a change file. */
  view?: string;
  /** Identifies the reply that it applied. */
  digest?: string;
  /** What it took from the inbox, which an undo returns. */
  proposals?: Proposal[];
}

/** The memory as readers saw it after a write. */
export const memoryAfter = ({ view, files }: WriteRecord): string | undefined =>
  typeof view === "string" ? view : (files.find(({ name }) => name === MEMORY_FILE)?.after ?? undefined);

/** `writing` and `undoing` last only while files are being replaced, so finding one means a crash. */
type State = "writing" | "done" | "undoing" | "undone";

export interface Slot {
  number: number;
  state: State;
  /** The record's. It is in the file's name, so that finding a reply opens no record. */
  digest?: string;
}

const recordName = ({ number, state, digest }: Slot): string =>
  `${FOLDER}/${String(number).padStart(8, "0")}${digest ? `-${digest}` : ""}.${state}.json`;

/** Oldest first. */
export function listRecords(store: Store): Slot[] {
  const folder = pathIn(store, FOLDER);
  return (existsSync(folder) ? readdirSync(folder).sort() : []).flatMap((name) => {
    const [, number, digest, state] =
      /^(\d{8})(?:-([0-9a-f]+))?\.(writing|done|undoing|undone)\.json$/.exec(name) ?? [];
    return number ? { number: Number(number), state: state as State, digest } : [];
  });
}

/** Nothing for a record that is damaged, or that a cloned repository planted to reach other files. */
export function readRecord(store: Store, slot: Slot): WriteRecord | undefined {
  try {
    const record = JSON.parse(readFileSync(pathIn(store, recordName(slot)), "utf8")) as WriteRecord;
    const isOurs = ({ name, before, during, after }: FileChange): boolean =>
      (name === MEMORY_FILE ? before !== null && after !== null : KINDS.some((isKind) => isKind(name))) &&
      [before, during, after].every((text) => text === null || typeof text === "string");
    const isChange = (change: Change): boolean =>
      isJsonObject(change.entry) &&
      [change.kind, change.entry.id, change.entry.text].every((text) => typeof text === "string");
    const areOurs = record.files.every(isOurs) && (record.undoFiles ?? []).every(isOurs);
    const isValid = typeof record.time === "string" && areOurs && record.changes.every(isChange);
    return isValid ? record : undefined;
  } catch {
    return undefined;
  }
}

/** The newest write that was not undone, unless its record is unreadable. */
export function latestWrite(store: Store): { slot: Slot; record: WriteRecord } | undefined {
  const slot = listRecords(store).findLast(({ state }) => state === "done");
  const record = slot && readRecord(store, slot);
  return record && { slot, record };
}

const saveRecord = (store: Store, slot: Slot, record: WriteRecord): void =>
  writeFile(pathIn(store, recordName(slot)), JSON.stringify(record));

/** Leaves nothing of the record that `slot` held, not even the digest in its name. */
export function replaceRecord(store: Store, slot: Slot, record: WriteRecord): void {
  saveRecord(store, slot, record);
  if (slot.digest) rename(pathIn(store, recordName(slot)), pathIn(store, recordName({ ...slot, digest: undefined })));
}

function dropRecord(store: Store, slot: Slot): void {
  const path = pathIn(store, recordName(slot));
  try {
    // Once the history is full every write drops a record, and Node is slow to load what `rmSync` needs.
    unlinkSync(path);
  } catch {
    rmSync(path, { force: true, recursive: true });
  }
}

function setState(store: Store, slot: Slot, state: State): Slot {
  const next = { ...slot, state };
  rename(pathIn(store, recordName(slot)), pathIn(store, recordName(next)));
  return next;
}

/** Writes `files`, leaving a record first so that a crash midway can be put right. */
export function commitRecorded(store: Store, lock: Lock, files: readonly FileChange[], record: WriteRecord): void {
  if (lock.isOutdated?.()) throw new Overtaken();
  ensureLocal(store, "history");
  const earlier = listRecords(store);
  const slot: Slot = {
    number: ((earlier.at(-1)?.number ?? 0) % 99_999_999) + 1,
    state: "writing",
    digest: record.digest,
  };
  try {
    saveRecord(store, slot, record);
    commit(store, lock, files);
  } catch (error) {
    if (!isHalfway(error)) dropRecord(store, slot);
    throw error;
  }
  setState(store, slot, "done");
  for (const old of earlier.slice(0, -(KEPT - 1))) dropRecord(store, old);
}

export function commitUndo(
  store: Store,
  lock: Lock,
  slot: Slot,
  record: WriteRecord,
  files: readonly FileChange[],
): void {
  const isExact = files.every(({ name }) => record.files.some((own) => own.name === name));
  if (!isExact || record.undoFiles) {
    const json = JSON.stringify({ ...record, undoFiles: reversed(files) });
    stage(pathIn(store, recordName(slot)), json, join(lock.scratch, `${process.pid}-record`))();
  }
  const undoing = setState(store, slot, "undoing");
  try {
    commit(store, lock, files);
  } catch (error) {
    if (!isHalfway(error)) setState(store, undoing, "done");
    throw error;
  }
  setState(store, undoing, "undone");
}

/** Finishes an interrupted write or undo if it had replaced its pivot, and otherwise takes it back. */
export function recover(store: Store, lock: Lock): void {
  for (const slot of listRecords(store).filter(({ state }) => state === "writing" || state === "undoing")) {
    const record = readRecord(store, slot);
    const files = (slot.state === "undoing" && record?.undoFiles) || (record?.files ?? []);
    const pivot = findPivot(files);
    const now = pivot && currentText(store, pivot.name);
    const side = pivot && (["before", "after"] as const).find((side) => pivot[side] === now);
    // After a hand edit there is no telling, and the copies in the archive do no harm.
    if (side) {
      const halfway = files.filter((file) => file !== pivot && currentText(store, file.name) === file.during);
      const remaining = halfway.map((file) => ({ ...file, before: file.during, after: file[side] }));
      commit(store, lock, remaining);
    }
    if (side === "after") setState(store, slot, "done");
    else if (slot.state === "undoing") setState(store, slot, side ? "undone" : "done");
    else dropRecord(store, slot);
  }
}
