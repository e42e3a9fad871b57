import type { Change } from "../memory/change.js";
import { type Entry, shortId } from "../memory/entry.js";
import type { Operation } from "../memory/operation.js";
import { printable } from "../memory/text.js";
import { secretRefusal, secretsByText } from "../secrets/secrets.js";
import { masker, type ScannedDocument } from "../store/memory-file.js";

export async function refuseSecrets(operations: readonly Operation[]): Promise<void> {
  const textOf = (operation: Operation): string => {
    const {
      text,
      tags = [],
      source,
      group,
      note,
    } = (operation.op === "put" ? operation.entry : operation) as Partial<Entry>;
    return printable([text, ...tags, source, group, note].filter(Boolean).join("\n"));
  };
  // What only moves from the memory to the archive is no news, and `check` reports it.
  const news = operations.filter((operation) => operation.op !== "put" || !operation.entry.span);
  for (const [index, secret] of await secretsByText(news.map(textOf))) throw secretRefusal(secret, news[index]?.line);
}

/** A receipt that does not repeat a secret which someone typed into the file, and says when one moves to the archive. */
export function withoutSecrets<T extends { changes: Change[]; notices: string[] }>(
  receipt: T,
  found: ScannedDocument,
): T {
  if (found.masked.length === 0) return receipt;
  const mask = masker(found);
  const notices = [...receipt.notices];
  const changes = receipt.changes.map((change): Change => {
    const { kind, entry, previous } = change;
    // A purge needs the text to find its copies, and never prints it.
    if (kind === "purged") return change;
    const leaver = ["archived", "replaced", "removed"].includes(kind) ? entry : previous;
    if (leaver && mask(leaver) !== leaver)
      notices.push(`The archived text holds a secret. Erase it: claude-mem purge ${shortId(leaver.id)}`);
    return { kind, entry: mask(entry), previous: previous && mask(previous) };
  });
  return { ...receipt, changes, notices };
}
