import type { Change } from "../core/change.js";
import { type Entry, shortId } from "../core/entry.js";
import { MemoryError } from "../core/errors.js";
import type { Operation } from "../core/operation.js";
import { MASK, printable } from "../core/text.js";
import { localize, mapMessage, type Said } from "../messages/catalogue.js";
import { findSecrets, maskSecrets, secretRefusal, secretsByText } from "../secrets/secrets.js";
import { findMasks, type Masks, masker, typedTexts } from "../store/masks.js";
import type { ScannedDocument } from "../store/memory-file.js";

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

/** The secrets in `changes`, which may come from the archive or from an old record, and so need a scan of their own. */
export const masksFor = (changes: readonly Change[]): Promise<Masks> =>
  findMasks(changes.flatMap(({ entry, previous }) => [...typedTexts(entry), ...typedTexts(previous ?? {})]));

export function maskChanges(changes: readonly Change[], masked: Masks): Change[] {
  const mask = masker({ masked });
  return changes.map((change) => ({
    ...change,
    entry: mask(change.entry),
    previous: change.previous && mask(change.previous),
  }));
}

/** The secrets themselves in `texts`. */
export async function secretValues(texts: readonly string[]): Promise<string[]> {
  const values: string[] = [];
  for (const text of texts.map(printable))
    for (const { start, end } of await findSecrets(text)) values.push(text.slice(start, end));
  return values;
}

/** Fewer characters of a secret tell nothing, and may be the start of any word. */
const TELLING_START = 3;

/** Masks `secret` in a notice, also where an excerpt ends in the middle of it. */
function maskValue(notice: string, secret: string): string {
  const flat = secret.replace(/\s+/g, " ");
  const pieces = notice.replaceAll(secret, MASK).replaceAll(flat, MASK).split("…");
  for (const [index, piece] of pieces.slice(0, -1).entries()) {
    let length = Math.min(flat.length, piece.length);
    while (length >= TELLING_START && !piece.endsWith(flat.slice(0, length))) length--;
    if (length >= TELLING_START) pieces[index] = piece.slice(0, -length) + MASK;
  }
  return pieces.join("…");
}

/** A receipt that does not repeat a secret which someone typed into a file, and says when one moves to the archive. */
export async function withoutSecrets<T extends { changes: Change[]; notices: Said[] }>(
  receipt: T,
  found: ScannedDocument,
): Promise<T> {
  // New text has been scanned, and refused if it held one.
  const stored = receipt.changes.filter(({ kind }) => kind !== "added");
  const masked = [
    ...found.masked,
    ...(await masksFor(stored)),
    ...(await findMasks(receipt.notices.map((notice) => localize(notice, "en")))),
  ];
  if (masked.length === 0) return receipt;
  const secrets = await secretValues(masked.map(([text]) => text));
  const notices: Said[] = receipt.notices.map((notice) =>
    mapMessage(notice, (text) => secrets.reduce(maskValue, text)),
  );
  const mask = masker({ masked });
  for (const { kind, entry, previous } of stored) {
    const leaver = ["archived", "replaced", "removed"].includes(kind) ? entry : previous;
    if (leaver && mask(leaver) !== leaver)
      notices.push(`The archived text holds a secret. Erase it: claude-mem purge ${shortId(leaver.id)}`);
  }
  return { ...receipt, changes: maskChanges(receipt.changes, masked), notices };
}

/** A refusal may quote the value that it refuses. */
export const maskError = async ({ code, message, details }: MemoryError): Promise<MemoryError> =>
  new MemoryError(code, await maskSecrets(message), details);
