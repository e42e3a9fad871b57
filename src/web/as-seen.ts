// Writes asked for from a view, which may have fallen behind the files. Each is refused unless it would still do what
// the user saw.

import { findPairs } from "../core/contradictions/contradictions.js";
import { listContradictions } from "../core/contradictions/pairs.js";
import type { Entry } from "../core/entry.js";
import { MemoryError } from "../core/errors.js";
import { digest } from "../core/id.js";
import type { Operation } from "../core/operation.js";
import type { Store } from "../core/store.js";
import { acceptAll, acceptProposal } from "../inbox/review.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/web.js";
import { type ApplyOptions, type ApplyReceipt, applyReply } from "../reply/apply.js";
import { findShownCopy } from "../write/archive.js";
import { type Receipt, write } from "../write/write.js";

const stale = (cause: Message): MemoryError => new MemoryError("stale", say.errors.stale({ cause }));

/** Ids ignore case and punctuation, so only the exact text tells whether someone has edited an entry. */
export const changeAsSeen = (store: Store, operation: Operation & { id: string }, seen: string): Promise<Receipt> =>
  write(store, { command: operation.op }, ({ document }) => {
    if (document.entries.find(({ id }) => id === operation.id)?.text === seen) return { operations: [operation] };
    throw stale(say.errors.entryChanged());
  });

export const setPathsAsSeen = (store: Store, id: string, paths: string[], seen: readonly string[]): Promise<Receipt> =>
  write(store, { command: "update" }, ({ document }) => {
    const entry = document.entries.find((each) => each.id === id);
    if (entry?.paths.join("\n") === seen.join("\n")) return { operations: [{ op: "set-paths", id, paths }] };
    throw stale(say.errors.entryChanged());
  });

/** A confirmation settles all that may contradict the entry, so each of those must be among the ids of `rivals`. */
export const confirmAsSeen = (store: Store, id: string, seen: string, rivals: readonly string[]): Promise<Receipt> =>
  write(store, { command: "confirm" }, ({ document }) => {
    const { entries } = document;
    const entry = entries.find((each) => each.id === id);
    const pairs = listContradictions({ entries, pairs: entry ? findPairs(entries, [entry]) : [] });
    const own = pairs.map(({ older, newer }) => [older.id, newer.id]).filter((ids) => ids.includes(id));
    if (entry?.text === seen && own.flat().every((other) => other === id || rivals.includes(other)))
      return { operations: [{ op: "confirm", id }] };
    throw stale(say.errors.entryChanged());
  });

/** Several wordings may share the id, and the one that was shown comes back. */
export const restoreAsSeen = (store: Store, id: string, seen: string): Promise<Receipt> =>
  write(store, { command: "restore" }, async ({ archive }) => {
    const shown = await findShownCopy(archive.find(id), seen);
    if (shown) return { operations: [{ op: "restore", id, spelling: shown.text }] };
    throw stale(say.errors.entryChanged());
  });

/** A hash of the changes, to tell whether a preview is out of date. */
const hashChanges = ({ changes }: Receipt): string =>
  digest(JSON.stringify(changes.map(({ kind, entry, previous }) => [kind, entry.section, entry.text, previous?.text])));

export async function previewReply(
  store: Store,
  reply: string,
  options: ApplyOptions,
): Promise<ApplyReceipt & { effect: string }> {
  let effect = "";
  // The receipt has its secrets masked, and so would not hash as the write does.
  const approve = (planned: Receipt): void => {
    effect = hashChanges(planned);
  };
  const receipt = await applyReply(store, reply, { ...options, dryRun: true, approve });
  return { ...receipt, effect };
}

export function applyAsSeen(store: Store, reply: string, options: ApplyOptions, effect: string): Promise<ApplyReceipt> {
  const approve = (receipt: Receipt): void => {
    if (hashChanges(receipt) !== effect) throw stale(say.errors.memoryChanged());
  };
  return applyReply(store, reply, { ...options, approve });
}

/** `seen` holds the texts that proposals were shown to replace or remove. One may also replace another's. */
function refuseUnseenLoss({ changes }: Receipt, seen: readonly string[]): void {
  const lost = changes.flatMap(({ kind, entry, previous }): Entry[] => {
    if (previous) return [previous];
    return kind === "replaced" || kind === "removed" ? [entry] : [];
  });
  const written = new Set(
    changes.filter(({ kind }) => kind === "added" || kind === "updated").map(({ entry }) => entry.text),
  );
  if (lost.some(({ text }) => !seen.includes(text) && !written.has(text))) throw stale(say.errors.entryChanged());
}

export const acceptAsSeen = (store: Store, id: string, seen: readonly string[], text?: string): Promise<Receipt> =>
  acceptProposal(store, id, { text, approve: (receipt) => refuseUnseenLoss(receipt, seen) });

export async function acceptAllAsSeen(store: Store, only: string[], seen: readonly string[]): Promise<Receipt> {
  const approve = (planned: Receipt): void => refuseUnseenLoss(planned, seen);
  const { receipt, steppedOver } = await acceptAll(store, { only, approve });
  const problems = steppedOver.flatMap(({ problem }) => problem ?? []);
  const choice = steppedOver.find(({ warning }) => warning)?.warning;
  if (choice) problems.push(choice);
  if (!receipt.changed && problems[0]) throw stale(problems[0]);
  return { ...receipt, notices: [...receipt.notices, ...problems] };
}
