import { join } from "node:path";
import { stage } from "./atomic.js";
import { pathIn } from "./files.js";
import { type Candidate, ensureInbox, nextSlot, type Slot, scanInbox } from "./inbox.js";
import type { Lock } from "./lock.js";
import type { Store } from "./store.js";

export const saveCandidate = (store: Store, { scratch }: Lock, { name }: Slot, candidate: Candidate): void =>
  stage(pathIn(store, name), JSON.stringify(candidate), join(scratch, `${process.pid}-candidate`))();

/** Puts candidates at the end of the inbox, unless they wait there already. */
export function addCandidates(store: Store, lock: Lock, candidates: readonly Candidate[]): void {
  if (candidates.length === 0) return;
  const folder = ensureInbox(store);
  const { slots } = scanInbox(store);
  const waiting = new Set(slots.map(({ id }) => id));
  let last = slots.at(-1);
  for (const candidate of candidates.filter(({ id }) => !waiting.has(id))) {
    last = nextSlot(folder, candidate.id, last);
    saveCandidate(store, lock, last, candidate);
  }
}
