import type { Change } from "../core/change.js";
import type { Entry } from "../core/entry.js";
import { asArchived, entryId } from "../core/id.js";
import type { Operation } from "../core/operation.js";
import type { Store } from "../core/store.js";
import { renderIndex } from "../format/archive-index.js";
import { type MemoryDocument, parseMemory } from "../format/document.js";
import { renderMemory } from "../format/render-memory.js";
import { indexLines } from "../merge/index-summaries.js";
import { say } from "../messages/check.js";
import { readBaselines } from "../store/baselines.js";
import { withoutCaches } from "../store/cache.js";
import { readDocument } from "../store/memory-file.js";
import { readHead, requireWorkTree } from "../store/run-git.js";
import { type Receipt, write } from "../write/write.js";
import type { Doubts } from "./doubts/doubt.js";
import { type DoubtOptions, findDoubts } from "./doubts/doubts.js";
import { replacePaths } from "./doubts/mentions.js";
import { afterErasingPurged } from "./erase-purged.js";
import { isRepairable, repairSections } from "./repair.js";

/** Repairs what is unambiguous, dropping no text but what was purged. Nothing if the memory needs a person first. */
export async function fix(
  store: Store,
  { dryRun = false, onStep }: Pick<DoubtOptions, "onStep"> & { dryRun?: boolean } = {},
): Promise<Receipt | undefined> {
  const found = await readDocument(store);
  if (found.findings.length > 0 && !isRepairable(found)) return undefined;
  return afterErasingPurged(store, { dryRun }, () =>
    write(store, { command: "check --fix", dryRun, repairs: true }, async ({ document: before, archive }) => {
      const repaired = isRepairable(before) ? parseMemory(repairSections(before)) : before;
      const doubts = await findDoubts(store, repaired.entries, { all: true, onStep });
      const { document, changes, operations } = applyRenames(store, repaired, doubts);
      const index = renderIndex(archive.summaries(), document.language);
      const reindex = indexLines(document).join() !== index.join();
      const notices = before.findings.map(({ explanation }) => say.repaired({ cause: explanation.cause }));
      if (reindex) notices.push(say.reindexed());
      return { operations, replacement: { document, changes }, reindex, notices };
    }),
  );
}

/** Unlike `update`, this keeps each entry's date and shape: the fact is as old as it was, and a table stays one. */
function applyRenames(
  store: Store,
  document: MemoryDocument,
  doubts: Doubts,
): { document: MemoryDocument; changes: Change[]; operations: Operation[] } {
  const changes: Change[] = [];
  const operations: Operation[] = [];
  const entries = document.entries.map((previous) => {
    const own = doubts.get(previous.id) ?? [];
    const renames = own.flatMap(({ to, ...doubt }) => (to ? { ...doubt, to } : []));
    if (renames.length === 0) return previous;
    const newPathOf = (path: string): string =>
      renames.find(({ name, start }) => start === undefined && name === path)?.to ?? path;
    const paths = [...new Set(previous.paths.map(newPathOf))];
    const moves = renames.flatMap(({ start, end, to }) =>
      start === undefined || end === undefined ? [] : { start, end, to },
    );
    if (moves.length === 0) {
      changes.push({ kind: "refreshed", entry: { ...previous, paths } });
      return { ...previous, paths };
    }
    const text = replacePaths(previous.text, moves);
    // A new wording has a new baseline, which would clear the doubts that nobody has looked into.
    const baseline = own.length > renames.length ? carryBaseline(store, previous, text) : undefined;
    const entry = { ...previous, id: entryId(previous.section, text), text, paths, baseline, replaces: previous.id };
    changes.push({ kind: "updated", entry });
    operations.push({ op: "put", entry: asArchived(previous, "replaced") });
    return entry;
  });
  return { document: renderMemory(document, entries), changes, operations };
}

function carryBaseline(store: Store, entry: Entry, text: string): string | undefined {
  const top = requireWorkTree(store.root ?? store.folder);
  const head = readHead(top);
  // What a shallow clone reads must not be cached.
  return head && withoutCaches(() => readBaselines(store, top, head)).carry(entry, text);
}
