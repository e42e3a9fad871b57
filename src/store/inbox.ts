import { closeSync, lstatSync, openSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { errorCode, MemoryError } from "../core/errors.js";
import { type PublicOperation, parseOperation } from "../core/operation.js";
import { LOCAL_FOLDER, type Store } from "../core/store.js";
import { parseJson } from "../format/decode.js";
import { ensureLocal, pathIn, readStoreFile } from "./files.js";

// A cloned repository may bring any file under local/. So proposals live in a folder named for the instant at which
// this disk got the seal, an empty file; git keeps no times, so a repository can neither know nor choose that name.

const INBOX = `${LOCAL_FOLDER}/inbox`;
const SEAL = `${INBOX}/seal`;
const PROPOSAL_FILE = /^\d{15}-([0-9a-f]{12})\.json$/;
const REJECTION = ".rejected";

/** An operation that waits for review. */
export interface Proposal {
  /** The hash of what it asks for. */
  id: string;
  operation: PublicOperation;
  /** Who proposed it. */
  source: string;
  /** When, in ISO 8601. */
  time: string;
  /** The whole id of the entry that it updates or removes, since a short one may come to match another. */
  target?: string;
  /** The id that its entry would have, by which the chat can revise it. */
  becomes?: string;
  /** For a summary, the ids of the one that it was meant to replace. */
  over?: string;
  /** It was tried, and no longer applied. */
  stale?: boolean;
}

/** Where a proposal is kept. Names sort in the order of capture. */
export interface Slot {
  id: string;
  name: string;
}

function findOwnFolder(store: Store): string | undefined {
  const seal = lstatSync(pathIn(store, SEAL), { throwIfNoEntry: false });
  if (!seal) return undefined;
  // A downloaded zip or tarball does set times, in whole seconds.
  return `${INBOX}/${Math.floor(seal.mtimeMs)}${seal.mtimeMs % 1000 === 0 ? `-${seal.ino}` : ""}`;
}

/** Makes this copy's inbox, and returns its name. Call it under the lock. */
export function ensureInbox(store: Store): string {
  ensureLocal(store, "inbox");
  if (!findOwnFolder(store)) closeSync(openSync(pathIn(store, SEAL), "a"));
  const folder = findOwnFolder(store) as string;
  ensureLocal(store, folder.slice(LOCAL_FOLDER.length + 1));
  return folder;
}

function listFolder(store: Store, folder: string): string[] {
  const path = pathIn(store, folder);
  return lstatSync(path, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(path).sort() : [];
}

/** The waiting proposals, oldest first, and the ids of the rejected. No proposal's file is read. */
export function scanInbox(store: Store): { slots: Slot[]; rejected: string[] } {
  const folder = findOwnFolder(store);
  const names = folder ? listFolder(store, folder) : [];
  const slots = names.flatMap((name) => {
    const id = PROPOSAL_FILE.exec(name)?.[1];
    return id ? { id, name: `${folder}/${name}` } : [];
  });
  const rejected = names.filter((name) => name.endsWith(REJECTION)).map((name) => name.slice(0, -REJECTION.length));
  return { slots, rejected };
}

/** How many proposals were captured in another copy of the project. */
export function countForeign(store: Store): number {
  const own = findOwnFolder(store);
  const others = listFolder(store, INBOX).filter((name) => /^[\d-]+$/.test(name) && `${INBOX}/${name}` !== own);
  const names = others.flatMap((name) => listFolder(store, `${INBOX}/${name}`));
  return names.filter((name) => PROPOSAL_FILE.test(name)).length;
}

/** The slot after `last`, even if the clock has gone back. */
export function nextSlot(folder: string, id: string, last?: Slot): Slot {
  const order = Math.max(Date.now(), Number.parseInt(last?.name.slice(folder.length + 1) ?? "0", 10) + 1);
  return { id, name: `${folder}/${String(order).padStart(15, "0")}-${id}.json` };
}

/** Nothing if the file is damaged, or another process has just dealt with it. */
export function readProposal(store: Store, { id, name }: Slot): Proposal | undefined {
  try {
    const json = parseJson(readStoreFile(store, name) ?? "", name) ?? {};
    const { operation, source, time, target, becomes, over, stale } = json as Partial<Proposal>;
    return {
      id,
      operation: parseOperation(operation),
      source: String(source),
      time: String(time),
      target,
      becomes: typeof becomes === "string" ? becomes : undefined,
      over,
      stale,
    };
  } catch (error) {
    if (error instanceof MemoryError || errorCode(error) === "ENOENT") return undefined;
    throw error;
  }
}

export const removeProposal = (store: Store, { name }: Slot): void => rmSync(pathIn(store, name), { force: true });

/** Only the hash is kept, so the text is gone and yet is known when it is proposed again. */
export const noteRejected = (store: Store, { id }: Slot): void =>
  writeFileSync(pathIn(store, `${ensureInbox(store)}/${id}${REJECTION}`), "");
