// Telling a secret's value from the words that people put in the same place.
import { isRandom } from "./random.js";

const VARIABLE =
  /^(?:\$[A-Za-z_]+$|\$[A-Z_][A-Z_\d]*(?![a-z\d])(?:$|[/:])|\$env:|[$#%]\(|[$#]?\{[{\w. :-]+(?:\}|$)|\{\{|[$#]\{[A-Za-z_.]{3,}[[(]|%\w+%$|%s$|<[\w /|'-]+(?:>|$)|\[[\w -]+(?:\]|$)|[A-Z][A-Z\d]*(?:_[A-Z]+\d?)+$)/;
const STAND_IN =
  /\.{3}|…|x{4}|\*{3}|(.)\1{7}|example|placeholder|redacted|change[_-]?(?:me|it|this)|replace|your[_-]?[a-z]{2}|dummy|sample|[_-]here$|^(?:(?:my|db|user|the|some|test|fake|mock|dev|new|old)[_-]?){0,3}(?:pass(?:word|wd)?|pwd|secret|token|(?:api[_-]?)?key)?$/i;

export const isPlaceholder = (value: string): boolean => VARIABLE.test(value) || STAND_IN.test(value.slice(0, 80));

/** A call, an index, a type, a member, an annotation, an option or a pattern. */
const CODE =
  /^[A-Za-z_][A-Za-z_.\d]*[([<](?:[a-z_.=]*\d*|[A-Z_]+|[A-Z][a-z]+)(?:$|[)\]>,"'(])|^[a-z_]\w*(?:(?:\??\.|::|->)[A-Za-z_]{2,}(?:\d+[A-Za-z_]*)?)+!?(?:$|[([])|^[@#!*&][A-Za-z][a-z_-]+(?:[A-Z][a-z]+)*(?:$|\()|^[a-z]*(?:Password|Secret|Token)\d?$|^--?[a-z-]+(?:$|=)|^[A-Za-z_]{3,}[=<>]{1,2}(?:\d{1,4}|[a-z-]+)$|^[a-z_.:-]+\*[a-z_.:*-]*$|^\^[[(\\].*[\]$]/;
/** A path, a file, an address or a resource's name: where a secret is kept. */
const PLACE =
  /^(?:~\/|\.{1,2}\/|\/[a-z_.][a-z\d_.-]*(?:\/|$)|[A-Z]:\\|\w+:\/\/|arn:)|^[A-Za-z\d][a-z\d_.-]*(?:[/:][a-z\d_.#{}*-]*)+$|\.(?:pem|json|ya?ml|toml|env|txt|md|keystore|jks|key|p12|[jt]sx?|vue|py|go|html|com|cn|net|org|io|dev|internal|local)$/;
/** How a secret is handled. */
const TECHNIQUE =
  /(?:^|[^a-z])(?:argon2|sha-?\d|md5|aes|3des|rsa|base\d\d|pbkdf|hmac|oauth|auth0|utf-?\d|[hrep]s(?:256|384|512)|(?:ed|x)25519|secp\d|uuid|[bs]crypt|sm[234]|chacha|1password|i18n|k8s|e2e|2fa|pkcs|fido|bip-?\d|x\.?509|tls|(?:rfc|iso|fips|nist|soc)-?\d|varchar|u?int\d)/i;
/** A ticket, a date, a version, a range, an amount or a versioned name. */
const REFERENCE =
  /^(?:[A-Z]{2,}-\d{1,6}|(?:PR|MR|GH|[Bb]ug|[Ii]ssue)?#\d+|HTTP\d{3}|v?\d+(?:[.~/:-]\d+)+[a-z+]*|\d{4}-\d\d-\d\dT.*|\d{4}-?Q\d|[<>=~]*\d{1,4}(?:[a-z%]{1,2}|\+?-[a-z-]+|\+?(?:char|byte|bit|digit|sec|min|hour|day|week|month|year|time|word)[a-z-]*)|[A-Za-z_-]+[Vv]\d|[A-Za-z-]+\d+(?:\.\d+)+|[a-z]+-v?\d{1,2}(?:-[a-z]+)*)$/;

const isCode = (value: string): boolean => CODE.test(value) && !isRandom(/^[A-Za-z\d]{12,}/.exec(value)?.[0] ?? "");

const isTerm = (value: string): boolean =>
  isCode(value) || PLACE.test(value) || REFERENCE.test(value) || (value.length < 32 && TECHNIQUE.test(value));

export const isKey = (value: string): boolean => value.length >= 12 && !isTerm(value) && isRandom(value);

/** Chosen by a person or a machine: it has a digit or a symbol, and is no term of the trade. */
export const isPassword = (value: string): boolean =>
  value.length >= 6 &&
  !isTerm(value) &&
  (/\d|[!@#$%^&*]./.test(value) || /^(?!String)[A-Z][A-Za-z]+!$/.test(value) || isMixed(value));

const isMixed = (value: string): boolean =>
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
