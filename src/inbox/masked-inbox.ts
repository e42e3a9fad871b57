import type { Store } from "../core/store.js";
import { findMasks, masker, typedTexts } from "../store/masks.js";
import { listProposals, type Pending } from "./review.js";

/** The inbox as it may be printed: a proposal is shown with the entry that it changes, which may hold a secret. */
export async function maskedInbox(store: Store): Promise<Pending[]> {
  const candidates = await listProposals(store);
  const texts = candidates.flatMap(({ operation, current }) => [
    ...("text" in operation ? typedTexts(operation) : []),
    ...typedTexts(current ?? {}),
  ]);
  const mask = masker({ masked: await findMasks(texts) });
  return candidates.map(({ operation, current, ...candidate }) => ({
    ...candidate,
    operation: "text" in operation ? mask(operation) : operation,
    current: current && mask(current),
  }));
}
