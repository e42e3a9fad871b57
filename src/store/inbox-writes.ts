import { join } from "node:path";
import type { Store } from "../core/store.js";
import { stage } from "./atomic.js";
import { pathIn } from "./files.js";
import { ensureInbox, nextSlot, type Proposal, type Slot, scanInbox } from "./inbox.js";
import type { Lock } from "./lock.js";

export const saveProposal = (store: Store, { scratch }: Lock, { name }: Slot, candidate: Proposal): void =>
  stage(pathIn(store, name), JSON.stringify(candidate), join(scratch, `${process.pid}-candidate`))();

/** Puts candidates at the end of the inbox, unless they wait there already. */
export function addProposals(store: Store, lock: Lock, candidates: readonly Proposal[]): void {
  if (candidates.length === 0) return;
  const folder = ensureInbox(store);
  const { slots } = scanInbox(store);
  const waiting = new Set(slots.map(({ id }) => id));
  let last = slots.at(-1);
  for (const candidate of candidates.filter(({ id }) => !waiting.has(id))) {
    last = nextSlot(folder, candidate.id, last);
    saveProposal(store, lock, last, candidate);
  }
}
