import type { Change } from "../core/change.js";
import { MemoryError } from "../core/errors.js";
import { asArchived, missingFrom } from "../core/id.js";
import type { Operation } from "../core/operation.js";
import { pairRewordings } from "../core/similarity.js";
import { labelOf, type Store } from "../core/store.js";
import { parseMemory } from "../format/document.js";
import { refuseInvalid } from "../format/finding.js";
import { findSecrets, secretRefusal } from "../secrets/secrets.js";
import { type Receipt, write } from "./write.js";

/** Saves a hand-edited copy of memory.md, which was `original` when the editing began. What it drops is archived. */
export async function saveEdited(
  store: Store,
  original: string,
  edited: string,
  { dryRun = false } = {},
): Promise<Receipt> {
  const document = parseMemory(edited);
  refuseInvalid(document.findings);
  const secret = (await findSecrets(edited)).find(({ start, end }) => !original.includes(edited.slice(start, end)));
  if (secret) throw secretRefusal(secret, edited.slice(0, secret.start).split("\n").length);

  return write(store, { command: "edit", dryRun, repairs: true }, ({ document: before }) => {
    if (before.source !== original) {
      throw new MemoryError("edited-since", "The memory changed while you were editing.", {
        hint: "Run `claude-mem edit` again, and carry your changes over.",
        file: labelOf(store),
      });
    }
    // In a broken file, a "dropped entry" may be a conflict marker or the rest of the file inside a fence.
    const dropped = missingFrom(before.entries, document.entries).filter(
      ({ text }) => before.findings.length === 0 || !/^(?:[<=|]{7}|>{7}|```|~~~)/m.test(text),
    );
    const added = missingFrom(document.entries, before.entries);
    const pairs = pairRewordings(dropped, added);
    const replaced = new Set(pairs.values());
    const operations = dropped.map(
      (entry): Operation => ({ op: "put", entry: asArchived(entry, replaced.has(entry) ? "replaced" : "removed") }),
    );
    const changes = added.map((entry): Change => ({ kind: "added", entry }));
    return { operations, replacement: { document, changes } };
  });
}
