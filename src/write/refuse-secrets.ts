import type { Change } from "../core/change.js";
import { type Entry, shortId } from "../core/entry.js";
import { explain, MemoryError } from "../core/errors.js";
import { fieldTexts } from "../core/metadata.js";
import type { Operation } from "../core/operation.js";
import { MASK, printable } from "../core/text.js";
import { type Message, mapMessage } from "../messages/catalogue.js";
import { say } from "../messages/write.js";
import { findSecretValues, maskMessage, secretRefusal, secretsByText } from "../secrets/secrets.js";
import { findMasks, type Masks, makeMasker, typedTexts } from "../store/masks.js";
import type { ScannedDocument } from "../store/memory-file.js";

export async function refuseSecrets(operations: readonly Operation[]): Promise<void> {
  const textOf = (operation: Operation): string => {
    const item = (operation.op === "put" ? operation.entry : operation) as Partial<Entry>;
    // Nobody typed the date or the id, and after a text that ends in a label they would be read as its value.
    const fields = fieldTexts({ ...item, date: null, replaces: undefined });
    return printable([item.text, ...fields, item.group].filter(Boolean).join("\n"));
  };
  // What only moves from the memory to the archive is not new, and `check` reports it.
  const given = operations.filter((operation) => operation.op !== "put" || !operation.entry.span);
  for (const [index, secret] of await secretsByText(given.map(textOf))) throw secretRefusal(secret, given[index]?.line);
}

/** The secrets in `changes`, which may come from the archive or from an old record, and so need a scan of their own. */
export const findChangeMasks = (changes: readonly Change[]): Promise<Masks> =>
  findMasks(changes.flatMap(({ entry, previous }) => [...typedTexts(entry), ...typedTexts(previous ?? {})]));

export function maskChanges(changes: readonly Change[], masked: Masks): Change[] {
  const mask = makeMasker({ masked });
  return changes.map((change) => ({
    ...change,
    entry: mask(change.entry),
    previous: change.previous && mask(change.previous),
  }));
}

/** Fewer characters of a secret tell nothing, and may be the start of any word. */
const SHORTEST_MASKED_START = 3;

/** Masks `secret` in a notice, also where an excerpt ends in the middle of it. */
function maskValue(notice: string, secret: string): string {
  const flat = secret.replace(/\s+/g, " ");
  const pieces = notice.replaceAll(secret, MASK).replaceAll(flat, MASK).split("…");
  for (const [index, piece] of pieces.slice(0, -1).entries()) {
    let length = Math.min(flat.length, piece.length);
    while (length >= SHORTEST_MASKED_START && !piece.endsWith(flat.slice(0, length))) length--;
    if (length >= SHORTEST_MASKED_START) pieces[index] = piece.slice(0, -length) + MASK;
  }
  return pieces.join("…");
}

/** A receipt that does not repeat a secret which someone typed into a file, and says when one moves to the archive. */
export async function maskReceipt<T extends { changes: Change[]; notices: Message[] }>(
  receipt: T,
  found: ScannedDocument,
): Promise<T> {
  // New text has been scanned, and refused if it held one.
  const stored = receipt.changes.filter(({ kind }) => kind !== "added");
  const masked = [
    ...found.masked,
    ...(await findChangeMasks(stored)),
    ...(await findMasks(receipt.notices.map(({ en }) => en))),
  ];
  if (masked.length === 0) return receipt;
  const secrets = await findSecretValues(masked.map(([text]) => text));
  const notices = receipt.notices.map((notice) => mapMessage(notice, (text) => secrets.reduce(maskValue, text)));
  const mask = makeMasker({ masked });
  for (const { kind, entry, previous } of stored) {
    const archived = ["archived", "replaced", "removed"].includes(kind) ? entry : previous;
    if (archived && mask(archived) !== archived) notices.push(say.archivedSecret({ id: shortId(archived.id) }));
  }
  return { ...receipt, changes: maskChanges(receipt.changes, masked), notices };
}

/** A refusal may quote the value that it refuses. */
export async function maskError(error: MemoryError): Promise<MemoryError> {
  const { cause, hint } = error.explanation;
  const masked = await maskMessage(cause);
  return masked.en === cause.en ? error : new MemoryError(error.code, explain(masked, hint), error.details);
}
