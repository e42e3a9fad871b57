// A chat's start asks git which branches were merged, once for each commit.
import { attempt } from "../core/errors.js";
import type { Store } from "../core/store.js";
import { readCache, writeCache } from "../store/cache.js";
import { findCheckout, readCheckoutHead } from "../store/checkout.js";
import { allowedWait, noteWait } from "../store/git-wait.js";
import { readProposal, scanInbox } from "../store/inbox.js";

/** True if git has just answered, within the time that a hook may wait. If it is slower, another process goes on. */
export async function askGitOnce(store: Store): Promise<boolean> {
  const checkout = findCheckout(store);
  const key = JSON.stringify(checkout && readCheckoutHead(checkout));
  const isAsked = (): boolean => readCache(store, "merged-asked", key).current !== undefined;
  if (!checkout || isAsked()) return false;
  writeCache(store, "merged-asked", key, true);
  // Where no cache can be written, the answer would be lost.
  if (!isAsked()) return false;
  const { placeProposals } = await import("./merged.js");
  const began = Date.now();
  const placements = attempt(() => {
    const proposals = scanInbox(store).slots.flatMap((slot) => readProposal(slot) ?? []);
    return placeProposals(store, proposals, true, { deadline: began + allowedWait() });
  });
  noteWait(Date.now() - began);
  if (!placements) (await import("../store/background.js")).runInBackground(store, ["inbox"]);
  return placements !== undefined;
}
