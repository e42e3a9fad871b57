import type { Store } from "../core/store.js";
import { say } from "../messages/check.js";
import { describeSecret } from "../secrets/kinds.js";
import { readDocument } from "../store/memory-file.js";
import { makeCopyFinder } from "../store/secret-copies.js";
import type { FileFinding } from "./findings.js";

/** Adds to each suggested `purge` the copies, in any file, without which it would be refused. */
export async function nameSecretCopies(store: Store, findings: FileFinding[]): Promise<FileFinding[]> {
  if (!findings.some(({ secret }) => secret)) return findings;
  // A file that cannot be read is among the findings already.
  const findCopies = await readDocument(store)
    .then(({ entries }) => makeCopyFinder(store, entries))
    .catch(() => undefined);
  for (const finding of findings) {
    if (!finding.secret) continue;
    const { kind, ids } = finding.secret;
    const all = [...ids, ...((await findCopies?.(ids)) ?? [])];
    delete finding.secret;
    finding.message = say.secretInEntry({ kind: describeSecret(kind), ids: all.join(" ") });
  }
  return findings;
}
