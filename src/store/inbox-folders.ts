// A project's inbox is in the git folder that all work trees share: it outlives each of them, and no clone can bring
// files there. A checkout's own `local/inbox/` serves without git, and while git's folder is read-only, as it is in a
// sandbox. Release 0.1.0 kept everything there.

import { existsSync, lstatSync, readdirSync, readFileSync } from "node:fs";
import { relative } from "node:path";
import { attempt } from "../core/errors.js";
import { joinPath } from "../core/join-path.js";
import { LOCAL_FOLDER, type Store } from "../core/store.js";
import { type Checkout, findCheckout, type Origin } from "./checkout.js";
import { pathIn } from "./files.js";

export const LOCAL_INBOX = `${LOCAL_FOLDER}/inbox`;
export const SEAL = `${LOCAL_INBOX}/seal`;

export interface InboxFile {
  folder: string;
  name: string;
  /** For a file in a checkout's own folder, where that checkout stands. */
  origin?: Origin;
}

export const sharedFolder = (store: Store, { top, common }: Checkout): string =>
  joinPath(common, "claude-mem", relative(top, store.root ?? top), ".inbox");

/**
 * The folder that this checkout writes to by itself. It is named for the instant at which this disk got the seal, an
 * empty file; git keeps no times, so a repository can neither know nor choose that name.
 */
export function findSealedFolder(store: Store): string | undefined {
  const seal = lstatSync(pathIn(store, SEAL), { throwIfNoEntry: false });
  if (!seal) return undefined;
  // A downloaded zip or tarball does set times, in whole seconds.
  return pathIn(store, `${LOCAL_INBOX}/${Math.floor(seal.mtimeMs)}${seal.mtimeMs % 1000 === 0 ? `-${seal.ino}` : ""}`);
}

/** Links are not followed. */
function listFolder(folder: string, kind: "isFile" | "isDirectory"): string[] {
  if (!lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((item) => (item[kind]() ? item.name : []));
}

export const listFiles = (folder: string): InboxFile[] =>
  listFolder(folder, "isFile").map((name) => ({ folder, name }));

/** All that is in a checkout's own inbox, whoever put it there. */
export function listLocalInbox(store: Store): InboxFile[] {
  const inbox = pathIn(store, LOCAL_INBOX);
  const folders = listFolder(inbox, "isDirectory").filter((name) => Number.parseInt(name, 10) >= 0);
  return folders.flatMap((name) => listFiles(joinPath(inbox, name)));
}

/** This checkout's own files, as far as they can be trusted without asking git. */
export function listSealedFiles(store: Store, { own }: Checkout): InboxFile[] {
  const folder = findSealedFolder(store);
  const files = folder ? listFiles(folder) : [];
  // Once the folder has been committed its name is known. The index holds the end of each name as it is.
  const index = files.length > 0 ? attempt(() => readFileSync(joinPath(own, "index"))) : undefined;
  return index?.includes("inbox/") ? files.filter(({ name }) => !index.includes(name.slice(-17))) : files;
}

/** The inbox's files, without starting git. Others may wait in any checkout until a writer gathers them. */
export function listInboxFiles(store: Store): InboxFile[] {
  const checkout = findCheckout(store);
  if (!checkout) return listLocalInbox(store);
  const folder = sharedFolder(store, checkout);
  // No clone can put a link here, and names alone are quicker to list.
  const shared = existsSync(folder) ? readdirSync(folder).map((name) => ({ folder, name })) : [];
  return listSealedFiles(store, checkout).concat(shared);
}
