import { MemoryError } from "../errors.js";
import { MASK, printable } from "../memory/text.js";
import { findByPattern, type Secret } from "./patterns.js";

export type { Secret };

/** Every token that secretlint knows has a long unbroken run or a telling prefix. Most text has neither, and skips loading it. */
const MAY_HOLD_A_TOKEN = /[\w+=-]{20}|xox.-|xapp-|hooks\.slack|_auth|x-oauth-basic|-----BEGIN|access_?key/i;

/** The secrets in `text`, in order and without overlaps. */
export async function findSecrets(text: string): Promise<Secret[]> {
  const found = findByPattern(text);
  const fromSecretlint = MAY_HOLD_A_TOKEN.test(text)
    ? await (await import("./secretlint.js")).findBySecretlint(text)
    : [];
  const merged: Secret[] = [];
  for (const secret of [...found, ...fromSecretlint].sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && secret.start < last.end) last.end = Math.max(last.end, secret.end);
    else merged.push(secret);
  }
  return merged;
}

export async function maskSecrets(text: string): Promise<string> {
  const secrets = await findSecrets(text);
  const pieces = secrets.map(({ start }, index) => `${text.slice(secrets[index - 1]?.end ?? 0, start)}${MASK}`);
  return pieces.join("") + text.slice(secrets.at(-1)?.end ?? 0);
}

/** The first secret in each of `texts`, by index, from a single scan. */
export async function secretsByText(texts: readonly string[]): Promise<Map<number, Secret>> {
  const separator = "\n\0\n";
  const found = new Map<number, Secret>();
  let [index, start] = [0, 0];
  for (const secret of await findSecrets(texts.join(separator))) {
    while (secret.start >= start + (texts[index]?.length ?? Infinity) + separator.length)
      start += (texts[index++] as string).length + separator.length;
    if (!found.has(index)) found.set(index, { ...secret, start: secret.start - start, end: secret.end - start });
  }
  return found;
}

/** Those of `texts` that hold a secret, each with its masked form. */
export async function maskEach(texts: readonly string[]): Promise<[text: string, masked: string][]> {
  const holders = [...(await secretsByText(texts.map(printable))).keys()].map((index) => texts[index] as string);
  return Promise.all(
    holders.map(async (text): Promise<[string, string]> => [text, await maskSecrets(printable(text))]),
  );
}

export const secretRefusal = ({ kind }: Secret, line?: number): MemoryError =>
  new MemoryError("secret", `The text holds a secret (${kind}), and the memory is shared through git.`, {
    hint: "Say where the secret is kept instead, or put a placeholder such as <token> in its place.",
    line,
  });
