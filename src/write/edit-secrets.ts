import { findSecrets, secretRefusal } from "../secrets/secrets.js";

/**
 * `edited` without the bullets of `original` that stand between two more. Only in a table, or for a value on the lines
 * below its label, does a rule read past a bullet's line. Each line keeps its number.
 */
function withoutOldBullets(edited: string, original: string): string {
  const old = new Set(original.split("\n").filter((line) => /^[-*+] [^|]*$/.test(line)));
  const lines = edited.split("\n");
  const isOld = (row: number): boolean => old.has(lines[row] ?? "");
  return lines.map((line, row) => (isOld(row - 1) && isOld(row) && isOld(row + 1) ? "" : line)).join("\n");
}

/** @throws {MemoryError} `secret`, with the line, if an edit of the whole file brings one that it did not have. */
export async function refuseNewSecrets(edited: string, original: string): Promise<void> {
  const text = withoutOldBullets(edited, original);
  const secret = (await findSecrets(text)).find(({ start, end }) => !original.includes(text.slice(start, end)));
  if (secret) throw secretRefusal(secret, text.slice(0, secret.start).split("\n").length);
}
