// Writes asked for from a view, which may have fallen behind the files. Each is refused unless it would still do what
// the user saw.

import { isDeepStrictEqual } from "node:util";
import type { Entry } from "../core/entry.js";
import { MemoryError } from "../core/errors.js";
import { digest } from "../core/id.js";
import type { Operation } from "../core/operation.js";
import type { Store } from "../core/store.js";
import { acceptAll, acceptProposal } from "../inbox/inbox.js";
import { localize } from "../messages/catalogue.js";
import { type ApplyOptions, type ApplyReceipt, applyReply } from "../reply/apply.js";
import { log } from "../write/history.js";
import { type Receipt, write } from "../write/write.js";

const stale = (message: string): MemoryError =>
  new MemoryError("stale", message, { hint: "Nothing was written. Look at what is there now, then try again." });

/** Ids ignore case and punctuation, so only the exact text tells whether someone has edited an entry. */
export const changeAsSeen = (store: Store, operation: Operation & { id: string }, seen: string): Promise<Receipt> =>
  write(store, { command: operation.op }, ({ document }) => {
    if (document.entries.find(({ id }) => id === operation.id)?.text === seen) return { operations: [operation] };
    throw stale("The entry has changed since it was shown.");
  });

/** Names what a write does, so that a preview can be held against it. */
export const effectOf = ({ changes }: Receipt): string =>
  digest(JSON.stringify(changes.map(({ kind, entry, previous }) => [kind, entry.section, entry.text, previous?.text])));

export function applyAsSeen(store: Store, reply: string, options: ApplyOptions, effect: string): Promise<ApplyReceipt> {
  const approve = (receipt: Receipt): void => {
    if (effectOf(receipt) !== effect) throw stale("The memory has changed since the preview.");
  };
  return applyReply(store, reply, { ...options, approve });
}

/** `seen` holds the texts that candidates were shown to replace or remove. One may also replace another's. */
function refuseUnseenLoss({ changes }: Receipt, seen: readonly string[]): void {
  const lost = changes.flatMap(({ kind, entry, previous }): Entry[] =>
    previous ? [previous] : kind === "replaced" || kind === "removed" ? [entry] : [],
  );
  const written = new Set(
    changes.filter(({ kind }) => kind === "added" || kind === "updated").map(({ entry }) => entry.text),
  );
  if (lost.some(({ text }) => !seen.includes(text) && !written.has(text)))
    throw stale("The entry has changed since it was shown.");
}

export const acceptAsSeen = (store: Store, id: string, seen: readonly string[], text?: string): Promise<Receipt> =>
  acceptProposal(store, id, { text, approve: (receipt) => refuseUnseenLoss(receipt, seen) });

export async function acceptAllAsSeen(
  store: Store,
  only: readonly string[],
  seen: readonly string[],
): Promise<Receipt> {
  const { receipt, steppedOver } = await acceptAll(store, {
    only,
    approve: (planned) => refuseUnseenLoss(planned, seen),
  });
  const problems = steppedOver.flatMap(({ problem }) => problem ?? []);
  if (!receipt.changed && problems[0]) throw stale(localize(problems[0]));
  return { ...receipt, notices: [...receipt.notices, ...problems] };
}

/** How many other writes may slip in before a writer has looked up its own. */
const LOOK_BACK = 10;

/** The time under which the log has the write that gave `receipt`. */
export function timeOf(store: Store, { changed, changes }: Receipt): string | undefined {
  const stored: unknown = JSON.parse(JSON.stringify(changes));
  return changed ? log(store, LOOK_BACK).find((write) => isDeepStrictEqual(write.changes, stored))?.time : undefined;
}
