import { join } from "node:path";
import type { Store } from "../core/store.js";
import { stage } from "./atomic.js";
import { pathIn } from "./files.js";
import { ensureInbox, nextSlot, type Proposal, type Slot, scanInbox } from "./inbox.js";
import type { Lock } from "./lock.js";

export const saveProposal = (store: Store, { scratch }: Lock, { name }: Slot, proposal: Proposal): void =>
  stage(pathIn(store, name), JSON.stringify(proposal), join(scratch, `${process.pid}-proposal`))();

/** Puts proposals at the end of the inbox, unless they wait there already. */
export function addProposals(store: Store, lock: Lock, proposals: readonly Proposal[]): void {
  if (proposals.length === 0) return;
  const folder = ensureInbox(store);
  const { slots } = scanInbox(store);
  const waiting = new Set(slots.map(({ id }) => id));
  let last = slots.at(-1);
  for (const proposal of proposals.filter(({ id }) => !waiting.has(id))) {
    last = nextSlot(folder, proposal.id, last);
    saveProposal(store, lock, last, proposal);
  }
}
