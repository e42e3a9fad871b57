import type { Change } from "../core/change.js";
import { asArchived, entryId } from "../core/id.js";
import type { Operation } from "../core/operation.js";
import type { Store } from "../core/store.js";
import { renderIndex } from "../format/archive-index.js";
import { type MemoryDocument, parseMemory } from "../format/document.js";
import { renderMemory } from "../format/render-memory.js";
import { indexLines } from "../merge/index-summaries.js";
import { say } from "../messages/check.js";
import { listArchiveFiles } from "../store/archive-files.js";
import { readDocument } from "../store/memory-file.js";
import { type Receipt, write } from "../write/write.js";
import { collectFindings } from "./findings.js";
import { inspectIndex } from "./inspect.js";
import { replacePaths } from "./mentions.js";
import { isRepairable, repairSections } from "./repair.js";
import { findStalePaths, type StalePath } from "./stale-paths.js";

/** Repairs what is unambiguous, dropping no text. Nothing if the memory needs a person first. */
export async function fix(store: Store, { dryRun = false } = {}): Promise<Receipt | undefined> {
  const found = await readDocument(store);
  if (found.findings.length > 0 && !isRepairable(found)) return undefined;
  return write(store, { command: "check --fix", dryRun, repairs: true }, async ({ document: before, archive }) => {
    const repaired = isRepairable(before) ? parseMemory(repairSections(before)) : before;
    const { document, changes, operations } = applyRenames(repaired, await findStalePaths(store, repaired));
    const indexFindings = await collectFindings("", (report) =>
      inspectIndex(report, document, listArchiveFiles(store)),
    );
    const index = renderIndex(archive.summaries(), document.language);
    const reindex = indexFindings.length > 0 || indexLines(document).join() !== index.join();
    const notices = before.findings.map(({ explanation }) => say.repaired({ cause: explanation.cause }));
    if (reindex) notices.push(say.reindexed());
    return { operations, replacement: { document, changes }, reindex, notices };
  });
}

/** Unlike `update`, this keeps each entry's date and shape: the fact is as old as it was, and a table stays one. */
function applyRenames(
  document: MemoryDocument,
  stale: readonly StalePath[],
): { document: MemoryDocument; changes: Change[]; operations: Operation[] } {
  const changes: Change[] = [];
  const operations: Operation[] = [];
  const entries = document.entries.map((previous) => {
    const moves = stale.flatMap(({ id, start, end, to }) => (id === previous.id && to ? { start, end, to } : []));
    if (moves.length === 0) return previous;
    const text = replacePaths(previous.text, moves);
    const entry = { ...previous, id: entryId(previous.section, text), text, replaces: previous.id };
    changes.push({ kind: "updated", entry });
    operations.push({ op: "put", entry: asArchived(previous, "replaced") });
    return entry;
  });
  return { document: renderMemory(document, entries), changes, operations };
}
