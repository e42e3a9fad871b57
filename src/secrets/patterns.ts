/** Where a secret is in a text. */
export interface Secret {
  kind: string;
  start: number;
  end: number;
}

/** Shapes that secretlint misses. */
const TOKENS: readonly [kind: string, pattern: RegExp][] = [
  [
    "a private key",
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\n)*(?:[\w-]+: .*\s*)*[A-Za-z0-9+/]{16}(?:[A-Za-z0-9+/=\s]|\\n)*/g,
  ],
  ["a JSON web token", /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/g],
  ["an API key", /(?<![A-Za-z0-9-])sk-(?=[\w-]{0,200}[A-Za-z0-9]{16})[\w-]{20,}/g],
  ["an AWS access key id", /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g],
  ["a Google key", /\b(?:AIza[\w-]{30,}|GOCSPX-[\w-]{20,}|ya29\.[\w-]{30,})/g],
  ["a Stripe key", /\b(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,}/g],
  ["a cloud access key", /\b(?:LTAI[A-Za-z0-9]{12,20}|AKID[A-Za-z0-9]{32})\b/g],
];

const NAME =
  "pass(?:word|wd|phrase)|pwd|[_.-]pass|secret(?:[ _-]?(?:access[ _-]?)?key)?|(?:api|access|private|signing|encryption|account)[ _-]?key|token";
const CHINESE_NAME = "密码|密碼|口令|密钥|秘钥|令牌";
const VALUE = "[\"'`“「*]{0,3}([!#-&(-+\\--:<-_a-~]{4,})";

/** A value that its surroundings call a secret, and how it is told from ordinary words. */
const LABELLED: readonly [kind: string, pattern: RegExp, isSecret: (value: string, context: string) => boolean][] = [
  [
    "a password in a URL",
    /:\/\/[^\s:/@]{0,100}:([^\s/]{3,200})@[\w[]/dg,
    (value, context) => !context.startsWith(`://${value}:`),
  ],
  ["an access token", /\b(?:Bearer|Basic) ([\w.~+/=-]{16,})/dg, isRandom],
  [
    "a password or key",
    new RegExp(`(?:${NAME}|${CHINESE_NAME})["'\`*]{0,3} ?(?:[:=：]|=>|:=| is\\b:?|[是为][:：]?)\\** ?${VALUE}`, "dgi"),
    isCredential,
  ],
  [
    "a password",
    new RegExp(`(?:--password|${CHINESE_NAME}) ?${VALUE}`, "dg"),
    (value) => isRandom(value) && !isCodeOrPlace(value),
  ],
];

const PLACEHOLDER =
  /^[$%<{[(]|[<>{}]|\.{3}|…|x{4}|\*{3}|(.)\1{7}|example|placeholder|redacted|changeme|change[_-]|replace|your[_-]?|dummy|sample|^(?:(?:my|db|user|the|some|test|fake|mock|dev)[_-]?)*(?:pass(?:word|wd)?|pwd|secret|token|(?:api[_-]?)?key|密码)?$/i;

export const isPlaceholder = (value: string): boolean => PLACEHOLDER.test(value) || /^[A-Z]+(?:_[A-Z]+)+$/.test(value);

function isRandom(value: string): boolean {
  const caseChanges = value.match(/[a-z][A-Z]/g)?.length ?? 0;
  return value.length >= 8 && ((/\d/.test(value) && /[a-z]/i.test(value)) || caseChanges > value.length / 5);
}

/** Names where a secret is kept or how it is handled. */
const isCodeOrPlace = (value: string): boolean =>
  (/^[A-Za-z_][\w.]*[([]|^(?:[~.]{0,2}\/|\w+:\/\/|arn:)|^[a-z_]\w*(?:\.[a-z_]\w*)+$|^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$|^[a-z\d_.-]+(?:\/[a-z\d_.-]+)+$/i.test(
    value,
  ) &&
    !/[a-z]\d+[A-Z].*\d/.test(value)) ||
  /^(?:(?:argon|sha|md|aes|rsa|base|pbkdf|hmac|oauth|utf|[hre]s|ed|x|uuid ?v?|bcrypt|scrypt|k)-?\d+[a-z]{0,3}(?:-[a-z\d]+)*|1password|v?\d+(?:[.-]\d+)+[a-z]*|\d+[a-z]{1,2}|\d+-?(?:char|byte|bit|digit|min|hour|day)[a-z-]*|[a-z]+(?:[-_][a-z]+)+[-_]v?\d{1,4})$/i.test(
    value,
  );

function isCredential(value: string, context: string): boolean {
  if (isCodeOrPlace(value)) return false;
  const isPassword = /^.?(?:pass|pwd|密码|密碼|口令)/i.test(context);
  if (!isPassword) return isRandom(value) && value.length >= 12;
  const isAssigned = /^\w+=["']?[^\s"']/.test(context) && !/^(?:true|false|null|none|required|optional)$/i.test(value);
  return value.length >= 6 && (isAssigned || /\d|[!@#$%^&*]./.test(value));
}

export function findByPattern(text: string): Secret[] {
  const tokens = TOKENS.flatMap(([kind, pattern]) =>
    Array.from(text.matchAll(pattern))
      .filter(([value]) => !isPlaceholder(kind === "a private key" ? value.slice(0, 60) : value))
      .map(({ 0: value, index }) => ({ kind, start: index, end: index + value.trimEnd().length })),
  );
  const labelled = LABELLED.flatMap(([kind, pattern, isSecret]) =>
    Array.from(text.matchAll(pattern)).flatMap((match) => {
      const value = (match[1] ?? "").replace(/[.:?)*]{1,3}$/, "");
      const start = match.indices?.[1]?.[0] ?? match.index;
      return !isPlaceholder(value) && isSecret(value, match[0]) ? { kind, start, end: start + value.length } : [];
    }),
  );
  return [...tokens, ...labelled];
}
