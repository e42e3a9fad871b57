// Telling a secret's value from the words that people put in the same place.
import { isRandom } from "./random.js";

const PLACEHOLDERS = [
  /^(?:\$[A-Za-z_]+$|\$[A-Z_][A-Z_\d]*(?:$|[/:])|\$env:|%\w+%$|%s$|[A-Z][A-Z\d]*(?:_[A-Z]+\d?)+$)/, // $NAME, DB_PASS
  /^(?:[$#%]\(|[$#]?\{[{\w. :-]+(?:\}|$)|\{\{|[$#]\{[A-Za-z_.]{3,}[[(])/, // $(command), {{ name }}
  /^(?:<[\w /|'-]+(?:>|$)|\[[\w -]+(?:\]|$))/, // <token>, [secret]
  /\.{3}|…|x{4}|\*{3}|(.)\1{7}/i,
  /example|placeholder|redacted|change[_-]?(?:me|it|this)|replace|your[_-]?[a-z]{2}|dummy|sample|[_-]here$/i,
  /^(?:(?:my|db|user|the|some|test|fake|mock|dev|new|old)[_-]?){0,3}(?:pass(?:word|wd)?|pwd|secret|token|(?:api[_-]?)?key)?$/i,
];

const CODE = [
  /^[A-Za-z_][\w.]*[([<](?:[a-z_.=]*\d*|[A-Z_]+|[A-Z][a-z]+)(?:$|[)\]>,"'(])/, // read(name), Option<String>
  /^[a-z_]\w*(?:(?:\??\.|::|->)[A-Za-z_]{2,}(?:\d+[A-Za-z_]*)?)+!?(?:$|[([])/, // config.s3Key
  /^[@#!*&][A-Za-z][a-z_-]+(?:[A-Z][a-z]+)*(?:$|\()/, // @Transient, #channel
  /^[a-z]*(?:Password|Pwd|Secret|Token)\d?$/, // newPassword2
  /^--?[a-z-]+(?:$|=)|^[A-Za-z_]{3,}[=<>]{1,2}(?:\d{1,4}|[a-z-]+)$/, // --stdin, min=8
  /^[a-z_.:-]+\*[a-z_.:*-]*$|^\^[[(\\].*[\]$]/, // A glob or a regular expression
];

/** Where a secret is kept, how it is handled, or when. */
const TERMS = [
  /^(?:~\/|\.{1,2}\/|\/[a-z_.][a-z\d_.-]*(?:\/|$)|[A-Z]:\\|\w+:\/\/|arn:)/, // A path or an address
  /^[A-Za-z\d][a-z\d_.-]*(?:[/:][a-z\d_.#{}*-]*)+$/, // team/db1, user:42:cart
  /\.(?:pem|json|ya?ml|toml|env|txt|md|keystore|jks|key|p12|[jt]sx?|vue|py|go|html|com|cn|net|org|io|dev|internal|local)$/,
  /^(?:[A-Z]{2,}-\d{1,6}|(?:PR|MR|GH|[Bb]ug|[Ii]ssue)?#\d+|HTTP\d{3})$/, // A ticket or a status
  /^(?:v?\d+(?:[.~/:-]\d+)+[a-z+%]*|\d{4}-\d\d-\d\dT.*|\d{4}-?Q\d)$/, // A version, a range or a date
  /^[<>=~]*\d{1,4}(?:[a-z%]{1,2}|\+?-[a-z-]+|\+?(?:char|byte|bit|digit|sec|min|hour|day|week|month|year|time|word)[a-z-]*)$/,
  /^(?:[A-Za-z][a-z_-]+(?:[A-Z][a-z]{2,})*[Vv]\d|[A-Za-z-]+\d+(?:\.\d+)+|[a-z]+-v?\d{1,2}(?:-[a-z]+)*)$/, // A name with a version
];
const TECHNIQUE =
  /(?:^|[^a-z])(?:argon2|sha-?\d|md5|aes|3des|rsa|base\d\d|pbkdf|hmac|oauth|auth0|utf-?\d|[hrep]s(?:256|384|512)|(?:ed|x)25519|secp\d|uuid|[bs]crypt|sm[234]|chacha|1password|i18n|k8s|e2e|2fa|pkcs|fido|bip-?\d|x\.?509|tls|(?:rfc|iso|fips|nist|soc)-?\d|varchar|u?int\d)/i;

const matchesAny = (patterns: readonly RegExp[], value: string): boolean =>
  patterns.some((pattern) => pattern.test(value));

export const isPlaceholder = (value: string): boolean => matchesAny(PLACEHOLDERS, value.slice(0, 80));

function isTerm(value: string): boolean {
  if (matchesAny(TERMS, value) || (value.length < 32 && TECHNIQUE.test(value))) return true;
  // A generated password may hold a bracket or a dot by chance.
  return matchesAny(CODE, value) && !isRandom(/^[A-Za-z\d]{12,}/.exec(value)?.[0] ?? "");
}

export const isKey = (value: string): boolean => value.length >= 12 && isRandom(value) && !isTerm(value);

/** Chosen by a person or a machine: it has a digit or a symbol, and is no term of the trade. */
export const isPassword = (value: string): boolean =>
  value.length >= 6 &&
  (/\d|[!@#$%^&*]./.test(value) || /^(?!String)[A-Z][A-Za-z]+!$/.test(value) || isRandomLetters(value)) &&
  !isTerm(value);

/** `john.Smith1985` has the shape of code, but a property's name hardly ends in a long number. */
export const isDottedPassword = (value: string): boolean =>
  /^(?!(?:process|env|config|settings|this|self|errors?)\.)\w+(?:\.[A-Za-z]+)+\d{2,}!?$/.test(value) &&
  !matchesAny(TERMS, value) &&
  !TECHNIQUE.test(value);

/** Too short to tell from a name, unless a label assigns it. */
export const isShortPassword = (value: string): boolean => /^(?=.*\d)[\w!@#$%^&*]{4,5}$/.test(value) && !isTerm(value);

const isRandomLetters = (value: string): boolean =>
  (value.length >= 14 || (value.length >= 8 && /[a-z][A-Z].*[a-z][A-Z]/.test(value))) && isRandom(value);

/** What can hardly be a name such as `Sprint12` or `db-prod-01`, so that a label merely near it is enough. */
export const isPlainlyPassword = (value: string): boolean =>
  isPassword(value) &&
  !/^(?=.*[a-f])[\da-f]{7}$|^[\da-f]{40}$/.test(value) &&
  (/[!@#$%^&*]|^[A-Za-z]*\d{3,}[A-Za-z]*$|^[A-Za-z]*(?:\d+[A-Za-z]+){2}/.test(value) || isRandom(value));

const SETTING_WORD =
  /^(?:required|optional|enabled|disabled|postgres|undefined|encrypted|nullable|boolean|string|hidden|masked|missing|invalid|unchanged|default|unknown|generated|prompt)$|(?:pass(?:word|wd)?|pwd|secret|token|key)$|hash|[ -](?:in|by|from)[ -]/i;

/** Letters alone count only as the value of a setting, and only if they are no variable, type or state. */
export const isPassphrase = (value: string): boolean =>
  /^[A-Za-z][a-z -]{6,}$/.test(value) && !SETTING_WORD.test(value) && !isTerm(value);
