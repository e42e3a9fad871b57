import { isPassphrase, isPassword, isPlaceholder, isRandom } from "./values.js";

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
  [
    "a provider's token",
    /\b(?:xai-|pplx-|pypi-Ag|r8_|dop_v1_|sbp_|sb_secret_|AGE-SECRET-KEY-1|\d{8,10}:AA)(?=[\w-]{0,60}[A-Za-z0-9]{14})[\w-]{28,}/g,
  ],
  [
    "a webhook's key",
    /(?<=discord\.com\/api\/webhooks\/\d{5,25}\/|\/bot\/v2\/hook\/|\/webhook\/send\?key=|[?&]sig=)[\w%-]{30,}/g,
  ],
  ["a cloud access key", /\b(?:LTAI[A-Za-z0-9]{12,20}|AKID[A-Za-z0-9]{32})\b/g],
];

const PASSWORD = "pass(?:word|wd|phrase)|密码|密碼|口令|パスワード";
const PASSWORD_VARIABLE = `${PASSWORD}|\\bpwd?|_pwd|(?:\\b(?<!-)|db_?|mysql_|redis_|smtp_|user_|admin_)pass`;
const KEY = "secret(?:[ _-]?(?:access[ _-]?)?key(?:_base)?)?|key|token|\\bsk|密钥|秘钥|令牌";
const ASSIGNS = "(?: ?[(（][^()（）\\n]{1,20}[)）])?[\"'`*]{0,3}[ \\t]{0,20}(?:=>|:=|[:=：|>])[*]{0,2}[ \\t]{0,20}";
const SAYS =
  "(?:(?: (?:for|of|on) [^\\n.,]{1,30}?)? (?:is|(?:was|is) (?:now|changed to|set to)):? | ?(?:设置?|修?改)?[是为成]了?[:：]? ?| )";
const VALUE = "[\"'`“「*]{0,3}([!#-&(-+\\--:=?-_a-{}~]{4,})";
const after = (label: string): RegExp => new RegExp(label + VALUE, "dgi");

/** A value that its surroundings call a secret, and how it is told from ordinary words. */
const LABELLED: readonly [kind: string, pattern: RegExp, isSecret: (value: string, context: string) => boolean][] = [
  [
    "a password in a URL",
    /:\/\/[^\s:/@]{0,100}:(?!\d+[?#])([^\s/]{3,200})@[\w[]/dg,
    (value, context) => !context.startsWith(`://${value}:`),
  ],
  ["a password in a URL", /\w:([^\s:@]{6,200})@tcp\(/dg, isPassword],
  ["an access token", /\b(?:Bearer|Basic) ([\w.~+/=-]{16,})/dg, isRandom],
  [
    "a password",
    after(`(?:${PASSWORD_VARIABLE})${ASSIGNS}`),
    (value, context) => isPassword(value) || (/^pass\w+=/i.test(context) && isPassphrase(value)),
  ],
  ["a password", after(`(?:${PASSWORD})${SAYS}`), isPassword],
  [
    "a password",
    after(
      "(?:\\bmysql\\w* [^\\n]{0,80}?-p|\\bcurl [^\\n]{0,200}?(?:-u|--user) [\\w.@-]+:|redis-cli [^\\n]{0,80}?-a |sshpass -p ?|requirepass |identified by )",
    ),
    isPassword,
  ],
  ["a password", after("\\b(?:login|credentials)[:：] ?[\\w.@-]{2,40} ?[/:] ?"), isPassword],
  [
    "a key or token",
    after(`(?:${KEY})${ASSIGNS}(?:base64:|django-insecure-)?`),
    (value, context) =>
      isRandom(value) || (/^[^:]*=/.test(context) && !/^key/i.test(context) && value.length >= 16 && isPassword(value)),
  ],
  ["a key or token", after(`(?:${KEY})${SAYS}`), (value) => value.length >= 16 && isRandom(value)],
];

// Compiling the patterns takes longer than the rest of a scan, and most text has no use for them.
const MAY_HOLD_A_TOKEN = /[\w+/%-]{16}|eyJ/;
const MAY_HOLD_A_LABEL =
  /pass|pw|secret|key|token|\bsk|bearer|basic|:\/\/|@tcp|mysql|curl|redis-|identified|login|credentials|[密秘令パ]/i;

export function findByPattern(text: string): Secret[] {
  const tokens = (MAY_HOLD_A_TOKEN.test(text) ? TOKENS : []).flatMap(([kind, pattern]) =>
    Array.from(text.matchAll(pattern))
      .filter(([value]) => !isPlaceholder(kind === "a private key" ? value.slice(0, 60) : value))
      .map(({ 0: value, index }) => ({ kind, start: index, end: index + value.trimEnd().length })),
  );
  const labelled = (MAY_HOLD_A_LABEL.test(text) ? LABELLED : []).flatMap(([kind, pattern, isSecret]) =>
    Array.from(text.matchAll(pattern)).flatMap((match) => {
      const value = (match[1] ?? "").replace(/[.:?)*\]}]{1,3}$/, "");
      const start = match.indices?.[1]?.[0] ?? match.index;
      return !isPlaceholder(value) && isSecret(value, match[0]) ? { kind, start, end: start + value.length } : [];
    }),
  );
  return [...tokens, ...labelled];
}
