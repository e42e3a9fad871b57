import type { Store } from "../core/store.js";
import { readDocument } from "../store/memory-file.js";
import { findPurgedCopies } from "../store/purged-copies.js";
import { purge } from "../write/purge.js";
import type { Receipt } from "../write/write.js";

/** Erases the purged copies that a merge has brought back and then runs `write`, whose undo record would keep them. */
export async function afterErasingPurged(
  store: Store,
  { dryRun }: { dryRun?: boolean },
  write: () => Promise<Receipt>,
): Promise<Receipt> {
  const returned = (await readDocument(store)).findings.length === 0 ? await findPurgedCopies(store) : [];
  if (returned.length === 0) return write();
  const erased = await purge(store, [...new Set(returned.map(({ id }) => id))], { dryRun });
  const receipt = await write();
  return {
    ...receipt,
    changed: true,
    changes: [...erased.changes, ...receipt.changes],
    notices: [...erased.notices, ...receipt.notices],
  };
}
