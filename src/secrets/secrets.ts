import { groupBy } from "../core/collections.js";
import { MemoryError } from "../core/errors.js";
import { MASK, printable } from "../core/text.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/secrets.js";
import { describeSecret, type Secret } from "./kinds.js";

// Loading and compiling the rules takes longer than a scan, and most text has no use for them.
const MAY_HOLD_A_TOKEN = /(?<![\w+/.~-])(?=[\w+/.~-]{20})[a-z_+/.~-]*?(?:[A-Z\d]|[a-z]{30})/;
const MAY_HOLD_A_VALUE = /[\d=:：＝|>!@#$%^&*"'`“‘「]|[a-z][A-Z]|[A-Za-z]{14}/;
const MAY_HOLD_A_LABEL =
  /pass|pw|psk|mnemonic|secret|key|token|credential|auth(?!or\b|ent)|bearer|basic|(?<![a-z])[as]k(?![a-z])|seed|sess|\.sid|cookie|[密秘私金][码碼钥鑰]|口令|授权码|助记词|令牌|權杖|凭[证据]|パス|kennwort|wachtwoord|contraseña|senha|пароль|비밀번호/i;
const MAY_HOLD_A_LOGIN =
  /[:/]\S{3,200}@| -[pauw]|--user|htpasswd|(?:pass|password|masterauth) |identified |(?:log ?in|sign in|auth|cred|account|pass|[账帐密登用]).{3,90}(?:[/:]| and |[和与] ?[!-~]{8,80} ?登录)/i;
const MAY_SPEAK_OF_A_LOGIN = /pass[wpc]|pwd|cred|(?:log|sign)[a-z]{0,4}[ -]?in|\w@\w|[密登]|口令/i;
const MAY_HOLD_A_PASSWORD = /[A-Za-z!@#$%^&*]\d|\d[!@#$%^&*]|\d[A-Za-z]{2}/;
const WORD_OR_NUMBER = /^(?:[A-Za-z][a-z]{0,11}|\d{1,7})$/;
/** No rule reads across this, so many texts can share one scan. */
export const SEPARATOR = "\n\0\n";

/** Whether a secret's value is taken for that secret on any line. */
export const isKnownAnywhere = (value: string): boolean => value.length >= 6 && !WORD_OR_NUMBER.test(value);

/** Every place of each value of six characters or more. A word or a number has other uses, so only its own line counts. */
function* findCopies(text: string, secrets: readonly Secret[]): Generator<Secret> {
  const byValue = new Map(secrets.map((secret) => [text.slice(secret.start, secret.end), secret]));
  const byEnding = groupBy(byValue, ([value]) => value.slice(-6));
  for (let end = 6; secrets.length > 0 && end <= text.length; end++)
    for (const [value, { kind, start }] of byEnding.get(text.slice(end - 6, end)) ?? [])
      if (text.endsWith(value, end) && (isKnownAnywhere(value) || !text.substring(start, end).includes("\n")))
        yield { kind, start: end - value.length, end };
}

/** The secrets in `text`, in order and without overlaps. */
export async function findSecrets(text: string): Promise<Secret[]> {
  const found = [
    MAY_HOLD_A_TOKEN.test(text) ? (await import("./tokens.js")).findTokens(text) : [],
    MAY_HOLD_A_LABEL.test(text) && MAY_HOLD_A_VALUE.test(text) ? (await import("./labels.js")).findLabelled(text) : [],
    MAY_HOLD_A_LOGIN.test(text) ? (await import("./logins.js")).findLogins(text) : [],
    MAY_SPEAK_OF_A_LOGIN.test(text) && MAY_HOLD_A_PASSWORD.test(text)
      ? (await import("./sentences.js")).findInSentences(text)
      : [],
  ].flat();
  const merged: Secret[] = [];
  for (const secret of [...found, ...findCopies(text, found)].sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && secret.start < last.end) last.end = Math.max(last.end, secret.end);
    else merged.push(secret);
  }
  return merged;
}

/** The secrets themselves in `texts`. */
export async function findSecretValues(texts: readonly string[]): Promise<string[]> {
  const values: string[] = [];
  for (const text of texts.map(printable))
    for (const { start, end } of await findSecrets(text)) values.push(text.slice(start, end));
  return values;
}

export async function maskSecrets(text: string): Promise<string> {
  const secrets = await findSecrets(text);
  const pieces = secrets.map(({ start }, index) => `${text.slice(secrets[index - 1]?.end ?? 0, start)}${MASK}`);
  return pieces.join("") + text.slice(secrets.at(-1)?.end ?? 0);
}

/** The words around a secret help to find it, so what is found in the English is masked in the Chinese too. */
export async function maskMessage({ en, zh }: Message): Promise<Message> {
  for (const { start, end } of await findSecrets(en)) zh = zh.replaceAll(en.slice(start, end), MASK);
  return { en: await maskSecrets(en), zh: await maskSecrets(zh) };
}

/** The first secret in each of `texts`, by index, from a single scan. */
export async function secretsByText(texts: readonly string[]): Promise<Map<number, Secret>> {
  const found = new Map<number, Secret>();
  let [index, start] = [0, 0];
  for (const secret of await findSecrets(texts.join(SEPARATOR))) {
    while (secret.start >= start + (texts[index]?.length ?? Infinity) + SEPARATOR.length)
      start += (texts[index++] as string).length + SEPARATOR.length;
    if (!found.has(index)) found.set(index, { ...secret, start: secret.start - start, end: secret.end - start });
  }
  return found;
}

/** Those of `texts` that hold a secret, each with its masked form. */
export async function maskEach(texts: readonly string[]): Promise<[text: string, masked: string][]> {
  const shown = texts.map(printable);
  const masked = (await maskSecrets(shown.join(SEPARATOR))).split(SEPARATOR);
  return texts.flatMap((text, index) => (masked[index] === shown[index] ? [] : [[text, masked[index] ?? MASK]]));
}

export const secretRefusal = ({ kind }: Secret, line?: number): MemoryError =>
  new MemoryError("secret", say.refused({ kind: describeSecret(kind) }), { line });
