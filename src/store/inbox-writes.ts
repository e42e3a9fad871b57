import { accessSync, constants, rmSync } from "node:fs";
import { join } from "node:path";
import { attempt, MemoryError } from "../core/errors.js";
import type { Store } from "../core/store.js";
import { stage } from "./atomic.js";
import { findCheckout } from "./checkout.js";
import { isHalfway } from "./commit.js";
import { ensureLocal, pathIn } from "./files.js";
import { DONE, listSlots, type Proposal, REJECTION, readProposal, type Slot, scanInbox } from "./inbox.js";
import { findSealedFolder, type InboxFile, LOCAL_INBOX, listFiles, SEAL, sharedFolder } from "./inbox-folders.js";
import { surveyInbox } from "./inbox-strays.js";
import { lockFolder } from "./lock.js";
import { makeFolder, writeFile } from "./owner.js";

/** The inbox, while its lock is held. */
export interface HeldInbox {
  store: Store;
  /** Where new files go. */
  folder: string;
  scratch: string;
}

function openLocalFolder(store: Store): string {
  ensureLocal(store, "inbox");
  if (!findSealedFolder(store)) writeFile(pathIn(store, SEAL), "", "a");
  return findSealedFolder(store) as string;
}

/** Runs `action` as the inbox's only writer in any work tree. Take the memory's lock inside it, never around it. */
export async function withInbox<T>(store: Store, action: (inbox: HeldInbox) => Promise<T>): Promise<T> {
  const checkout = findCheckout(store);
  if (checkout) {
    const folder = sharedFolder(store, checkout);
    let isLocked = false;
    try {
      makeFolder(folder);
      return await lockFolder(
        (name) => join(folder, name),
        ({ scratch }) => {
          isLocked = true;
          gatherStrays({ store, folder, scratch });
          return action({ store, folder, scratch });
        },
      );
    } catch (error) {
      // Git's folder is read-only, which not every sandbox tells before a write is tried.
      if (isLocked || error instanceof MemoryError) throw error;
    }
  }
  const folder = openLocalFolder(store);
  return lockFolder(
    (name) => pathIn(store, `${LOCAL_INBOX}/${name}`),
    ({ scratch }) => {
      makeFolder(folder);
      return action({ store, folder, scratch });
    },
  );
}

const removeFile = ({ folder, name }: InboxFile): void => rmSync(join(folder, name), { force: true });

/** Moves what waits in the checkouts' own folders to the shared one. What cannot be moved is still read where it is. */
function gatherStrays(inbox: HeldInbox): void {
  const { strays, files } = surveyInbox(inbox.store);
  if (strays.length === 0) return;
  const done = files.filter(({ name }) => name.endsWith(DONE));
  const doneNames = new Set(done.map(({ name }) => name.slice(0, -DONE.length)));
  const gathered = new Map(listSlots(listFiles(inbox.folder)).map((slot) => [slot.id, slot]));
  for (const [id, slot] of gathered) {
    if (!doneNames.has(slot.name)) continue;
    removeFile(slot);
    gathered.delete(id);
  }
  const move = (file: InboxFile): void => {
    accessSync(file.folder, constants.W_OK);
    const [slot] = listSlots([file]);
    const proposal = slot && !doneNames.has(slot.name) && readProposal(slot);
    if (proposal) {
      const twin = gathered.get(slot.id);
      // One of the same name is the earlier version of this.
      const others = twin && twin.name !== slot.name ? (readProposal(twin)?.origins ?? []) : [];
      saveProposal(inbox, twin ?? slot, { ...proposal, origins: [...others, ...(proposal.origins ?? [])] });
      gathered.set(slot.id, twin ?? { ...slot, folder: inbox.folder });
    } else if (file.name.endsWith(REJECTION)) writeFile(join(inbox.folder, file.name), "");
    else if (!doneNames.has(file.name)) return;
    removeFile(file);
  };
  for (const file of strays) attempt(() => move(file));
  const left = new Set(surveyInbox(inbox.store).files.map(({ name }) => name));
  for (const mark of done) if (!left.has(mark.name.slice(0, -DONE.length))) attempt(() => removeFile(mark));
}

/** Where the shared folder is read-only, the new version stands in for the one there. */
export const saveProposal = ({ folder, scratch }: HeldInbox, { name }: Pick<Slot, "name">, proposal: Proposal): void =>
  stage(join(folder, name), JSON.stringify(proposal), join(scratch, `${process.pid}-proposal`))();

/** Puts proposals at the end of the inbox, even if the clock has gone back, unless they wait there already. */
export function addProposals(inbox: HeldInbox, proposals: readonly Proposal[]): void {
  if (proposals.length === 0) return;
  const { slots } = scanInbox(inbox.store);
  const waiting = new Set(slots.map(({ id }) => id));
  let order = Number.parseInt(slots.at(-1)?.name ?? "0", 10);
  for (const proposal of proposals.filter(({ id }) => !waiting.has(id))) {
    order = Math.max(Date.now(), order + 1);
    saveProposal(inbox, { name: `${String(order).padStart(15, "0")}-${proposal.id}.json` }, proposal);
  }
}

/** Adds proposals before `action` takes them from elsewhere, so that a crash leaves them in both places. A failure adds none. */
export function withProposals(inbox: HeldInbox, proposals: readonly Proposal[], action: () => void): void {
  const earlier = new Set(listFiles(inbox.folder).map(({ name }) => name));
  try {
    addProposals(inbox, proposals);
    action();
  } catch (error) {
    const added = listFiles(inbox.folder).filter(({ name }) => !earlier.has(name));
    if (!isHalfway(error)) for (const file of added) removeFile(file);
    throw error;
  }
}

export function removeProposal({ store, folder }: HeldInbox, slot: Slot): void {
  const checkout = findCheckout(store);
  const isAlone = slot.folder === folder && (!checkout || folder === sharedFolder(store, checkout));
  // The mark covers a file that cannot be removed from here, and an earlier version of one that can.
  if (checkout && !isAlone) writeFile(join(folder, `${slot.name}${DONE}`), "");
  if (!checkout || slot.folder === folder) removeFile(slot);
  else attempt(() => removeFile(slot));
}

/** Only the hash is kept, so the text is gone and yet is known when it is proposed again. */
export const noteRejected = ({ folder }: HeldInbox, { id }: Slot): void =>
  writeFile(join(folder, `${id}${REJECTION}`), "");

export const forgetRejected = ({ folder }: HeldInbox, { id }: Proposal): void =>
  removeFile({ folder, name: `${id}${REJECTION}` });
