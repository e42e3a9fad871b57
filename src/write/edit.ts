import type { Change } from "../core/change.js";
import { MemoryError } from "../core/errors.js";
import { asArchived, missingFrom } from "../core/id.js";
import type { Operation } from "../core/operation.js";
import { pairRewordings } from "../core/similarity.js";
import { labelOf, type Store } from "../core/store.js";
import { checkSize, type MemoryDocument, parseMerged } from "../format/document.js";
import { refuseInvalid } from "../format/finding.js";
import { say } from "../messages/write.js";
import { readText } from "../store/files.js";
import { readDocument } from "../store/memory-file.js";
import { refuseNewSecrets } from "./edit-secrets.js";
import { type Receipt, write } from "./write.js";

/** The text of memory.md, valid or not, and a function that saves the copy at `path` once it is edited. */
export async function startEdit(
  store: Store,
  dryRun = false,
): Promise<{ original: string; save(path: string): Promise<Receipt> }> {
  const found = await readDocument(store);
  return { original: found.source, save: (path) => saveEdit(store, found, readText(path) ?? "", dryRun) };
}

/** What the edit drops is archived. */
async function saveEdit(store: Store, found: MemoryDocument, edited: string, dryRun: boolean): Promise<Receipt> {
  const [original, document] = [found.source, parseMerged(edited, found)];
  refuseInvalid(document.findings);
  await refuseNewSecrets(edited, original);

  return write(store, { command: "edit", dryRun, repairs: true }, ({ document: before }) => {
    if (before.source !== original)
      throw new MemoryError("edited-since", say.editedMeanwhile(), { file: labelOf(store) });
    if (!before.stored) checkSize(edited);
    // In a broken file, a "dropped entry" may be a conflict marker or the rest of the file inside a fence.
    const dropped = missingFrom(before.entries, document.entries).filter(
      ({ text }) => before.findings.length === 0 || !/^(?:[<=|]{7}|>{7}|```|~~~)/m.test(text),
    );
    const added = missingFrom(document.entries, before.entries);
    const replaced = new Set(pairRewordings(dropped, added).values());
    const operations = dropped.map(
      (entry): Operation => ({ op: "put", entry: asArchived(entry, replaced.has(entry) ? "replaced" : "removed") }),
    );
    const changes = added.map((entry): Change => ({ kind: "added", entry }));
    return { operations, replacement: { document, changes } };
  });
}
