import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmdirSync,
  rmSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { attempt, errorCode, MemoryError } from "../core/errors.js";
import { LOCAL_FOLDER, type Store } from "../core/store.js";
import { say } from "../messages/store.js";
import { holdChanges, releaseChanges } from "./change-survey.js";
import { ensureLocal, pathIn } from "./files.js";
import { inheritOwner, makeFolder } from "./owner.js";

// The lock is a folder holding one file named for its owner. Renaming a folder onto one that is not empty fails, and
// only a dead owner's name is ever unlinked, so two processes that find a stale lock at once cannot both take it.

const WAIT_MS = 120_000;
/** A process id may have been reused, and one on another machine cannot be asked. */
const STALE_MS = { here: 60_000, elsewhere: 5_000 };

/** Someone saved a file, or took the lock, since the write read it. Nothing was written. */
export class Overtaken extends Error {}

export interface Lock {
  /** False once another process has taken this one for dead. */
  isHeld(): boolean;
  /** A folder for files that are being written, on the same file system and emptied by each holder. */
  scratch: string;
  /** Whether the change files differ from when the memory's lock was taken. */
  isOutdated?(): boolean;
}

/** Sandboxes share a host name but not process ids. */
const machine = (): string =>
  `${hostname().slice(0, 64)}${attempt(() => readlinkSync("/proc/self/ns/pid")) ?? ""}`.replace(/\W/g, "");

const remove = (path: string): void => rmSync(path, { recursive: true, force: true });

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
  // A killed process keeps its id until its parent collects it.
  return !/\) [ZX] /.test(attempt(() => readFileSync(`/proc/${pid}/stat`, "utf8")) ?? "");
}

function isStale(owner: string, here: string): boolean {
  const [host, pid, since] = owner.split("-");
  const age = Math.abs(Date.now() - Number(since));
  return host === here ? !(age < STALE_MS.here && isRunning(Number(pid))) : !(age < STALE_MS.elsewhere);
}

function tryToTake(local: string, lock: string, here: string): string | undefined {
  // Mostly nothing is there, and an error costs far more than this look.
  const isThere = lstatSync(lock, { throwIfNoEntry: false }) !== undefined;
  const holders = isThere ? attempt(() => readdirSync(lock)) : undefined;
  const stale = holders?.filter((holder) => isStale(holder, here)) ?? [];
  if (stale.length < (holders?.length ?? 0)) return undefined;
  for (const holder of stale) remove(join(lock, holder));
  // Windows renames onto no folder, even an empty one; and a cloned repository may have a file here.
  if (isThere) attempt(() => (holders ? rmdirSync(lock) : unlinkSync(lock)));

  const owner = `${here}-${process.pid}-${Date.now()}-${Math.random().toString(36).slice(2)}`;
  const offer = join(local, `lock-${owner}`);
  mkdirSync(offer);
  inheritOwner(offer);
  try {
    writeFileSync(join(offer, owner), "");
    renameSync(offer, lock);
    return owner;
  } catch (error) {
    remove(offer);
    if (["ENOTEMPTY", "EEXIST", "EPERM"].includes(errorCode(error) ?? "")) return undefined;
    throw error;
  }
}

/** Runs `action` as the memory's only writer. Readers take no lock. */
export async function withLock<T>(store: Store, action: (lock: Lock) => Promise<T>): Promise<T> {
  ensureLocal(store);
  const locate = (name: string): string => pathIn(store, `${LOCAL_FOLDER}/${name}`);
  return lockFolder(locate, async (lock) => {
    // A write reads the change files several times, and an editor may save one in between.
    const isOutdated = holdChanges(store);
    try {
      return await action({ ...lock, isOutdated });
    } catch (error) {
      throw error instanceof MemoryError && error.code === "unstorable" && isOutdated() ? new Overtaken() : error;
    } finally {
      releaseChanges(store);
    }
  });
}

/** Runs `action` as the only writer of a folder, in which `locate` gives a name's path. */
export async function lockFolder<T>(locate: (name: string) => string, action: (lock: Lock) => Promise<T>): Promise<T> {
  const [path, scratch] = [locate("lock"), locate("tmp")];
  const local = dirname(path);
  const [here, deadline] = [machine(), Date.now() + WAIT_MS];
  let owner = tryToTake(local, path, here);
  for (let pause = 4; !owner; pause = Math.min(pause * 1.5, 60)) {
    if (Date.now() > deadline) throw new MemoryError("locked", say.locked(), { file: path });
    await new Promise((resolve) => setTimeout(resolve, pause * (0.5 + Math.random())));
    owner = tryToTake(local, path, here);
  }
  const token = join(path, owner);
  try {
    if (!existsSync(scratch)) makeFolder(scratch);
    for (const name of readdirSync(local))
      if (name.startsWith("lock-") && isStale(name.slice("lock-".length), here)) remove(join(local, name));
    for (const name of readdirSync(scratch)) remove(join(scratch, name));
    return await action({ scratch, isHeld: () => existsSync(token) });
  } finally {
    attempt(() => unlinkSync(token));
    attempt(() => rmdirSync(path));
  }
}
