// Recognises a reply that was applied before, as when the clipboard still holds an earlier one.

import type { Change } from "../core/change.js";
import { digest } from "../core/id.js";
import type { Store } from "../core/store.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/reply-rewrite.js";
import { listRecords, memoryAfter, readRecord } from "../store/history.js";
import type { Snapshot } from "../write/write.js";
import type { Reply } from "./read-reply.js";

/** The same for two pastes of one reply, wherever its lines stand. Undo records hold it. */
export function hashReply(reply: Reply, prune: boolean): string {
  const inEnglish = { ...reply, notices: reply.notices.map(({ en }) => en) };
  return digest(JSON.stringify([prune, inEnglish], (key, value) => (key === "line" ? undefined : value)));
}

/** Why the reply with this digest is to change nothing, if so. With `mayRecur`, only the latest write counts. */
export async function describeRepeat(
  store: Store,
  digest: string,
  snapshot: Snapshot,
  mayRecur = false,
): Promise<Message | undefined> {
  const standing = listRecords(store).filter(({ state }) => state === "done");
  const slot = standing.findLast((own) => own.digest === digest);
  const record = slot && readRecord(store, slot);
  if (!record) return undefined;
  if (record.changes.length > 0 && record.changes.every(({ kind }) => kind === "confirmed")) {
    // The same confirmation is news once the code has changed again.
    const ids = new Set(record.changes.map(({ entry }) => entry.id));
    const entries = snapshot.document.entries.filter(({ id }) => ids.has(id));
    if ((await import("../store/behind.js")).findBehind(store, entries)?.size) return undefined;
  }
  if (slot === standing.at(-1)) return memoryAfter(record) === snapshot.document.source ? say.justApplied() : undefined;
  return !mayRecur && record.changes.some((change) => hasLeftTrace(change, snapshot)) ? say.overtaken() : undefined;
}

/** False if git has taken the change away, as on another branch. A confirmation is as good a second time. */
function hasLeftTrace({ kind, entry }: Change, { document, archive }: Snapshot): boolean {
  if (archive.findRecords(entry.id).length > 0) return kind !== "confirmed";
  return (kind === "added" || kind === "updated") && document.entries.some(({ id }) => id === entry.id);
}
