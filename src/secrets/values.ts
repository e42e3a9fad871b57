// Telling a secret's value from the words that people put in the same place.

const PLACEHOLDER =
  /^(?:\$[A-Za-z_]+$|\$[A-Z_\d]+$|\$[{(]|[%<{[(])|[<>{}]|\.{3}|…|x{4}|\*{3}|(.)\1{7}|example|placeholder|redacted|changeme|change[_-]|replace|your[_-]?|dummy|sample|^(?:(?:my|db|user|the|some|test|fake|mock|dev)[_-]?)*(?:pass(?:word|wd)?|pwd|secret|token|(?:api[_-]?)?key|密码)?$/i;

export const isPlaceholder = (value: string): boolean => PLACEHOLDER.test(value) || /^[A-Z]+(?:_[A-Z]+)+$/.test(value);

/** Code, a path, a file or an address: where a secret is kept. */
const PLACE =
  /^[A-Za-z_][a-z_.]*[([]|^(?:[~.]{0,2}\/|\w+:\/\/|arn:)|^[a-z_]+(?:\.[A-Za-z_]\w*)+$|^[a-z\d_.-]+(?:\/[a-z\d_.-]*)+$|\.(?:pem|json|ya?ml|env|txt|md|keystore|jks|key)$/;
/** How a secret is handled. */
const TECHNIQUE =
  /(?:^|[^a-z])(?:argon2|sha-?\d|md5|aes|rsa|base\d\d|pbkdf|hmac|oauth|utf-?\d|[hre]s\d{3}|ed25519|uuid|[bs]crypt|sm\d|chacha|1password|i18n|k8s|e2e|2fa|pkcs)/i;
/** A ticket, a date, a version, a size or a versioned name. */
const REFERENCE =
  /^(?:[A-Z]{2,}[-#]\d{1,6}|#\d+|v?\d+(?:[.-]\d+)+[a-z]*|\d{1,4}(?:[a-z%]{1,2}|Q\d|\+?-?(?:char|byte|bit|digit|min|hour|day)[a-z-]*)|[A-Za-z_-]+[Vv]\d|[a-z]+-v?\d{1,2}(?:-[a-z]+)*)$/;

/** Made by a machine: long hex, or letters and digits that change every character or two. */
export function isRandom(value: string): boolean {
  if (/^[\da-f-]+$/i.test(value)) return value.length >= 20 && /\d/.test(value);
  const runs = value.match(/[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]+|[A-Z]|\d+/g) ?? [];
  const isBusy = runs.join("").length / runs.length < 2.6 || /^(?:[a-z]*\d+){4,}[a-z]*$/i.test(value.slice(0, 24));
  return value.length >= 12 && isBusy && !PLACE.test(value) && !(TECHNIQUE.test(value) && value.length < 32);
}

/** Chosen by a person or a machine: it has a digit or a symbol, and is no term of the trade. */
export const isPassword = (value: string): boolean =>
  isRandom(value) ||
  (value.length >= 6 &&
    /\d|[!@#$%^&*]./.test(value) &&
    ![PLACE, TECHNIQUE, REFERENCE].some((pattern) => pattern.test(value)));

/** Letters alone count only after `password=`, and only if they are no variable or setting. */
export const isPassphrase = (value: string): boolean =>
  /^[a-z-]{7,}$/i.test(value) &&
  !/^(?:required|optional|enabled|disabled|postgres|undefined|encrypted)$|pass|pwd|hash/i.test(value);
