import { parseMemory } from "../markdown/document.js";
import { isRepairable, repairSections } from "../markdown/repair.js";
import { listArchiveFiles } from "../store/archive-files.js";
import { readDocument } from "../store/memory-file.js";
import type { Store } from "../store/store.js";
import { indexFlaws } from "./check.js";
import { type Receipt, write } from "./write.js";

/** Repairs what is unambiguous, dropping no text. Nothing if the memory needs a person first. */
export async function fix(store: Store, { dryRun = false } = {}): Promise<Receipt | undefined> {
  const found = await readDocument(store);
  if (found.problems.length > 0 && !isRepairable(found)) return undefined;
  return write(store, { command: "check --fix", dryRun, repairs: true }, ({ document: before }) => {
    const document = isRepairable(before) ? parseMemory(repairSections(before)) : before;
    const reindex = indexFlaws(document, listArchiveFiles(store)).length > 0;
    const notices = [
      ...before.problems.map(({ message }) => `Repaired: ${message}`),
      ...(reindex ? ["Rebuilt the archive index."] : []),
    ];
    return { operations: [], replacement: { document, changes: [] }, reindex, notices };
  });
}
