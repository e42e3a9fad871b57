// Whether a labelled value is a secret. The less sure the label, the more the value must look like one.
import type { Value } from "./read-value.js";
import { isDottedPassword, isKey, isPassphrase, isPassword, isPlainlyPassword, isShortPassword } from "./values.js";

/** `password=x`, "the password is x", or just "password x". */
export type Link = "assigns" | "says" | "near";

/** `DB_PASSWORD_2=x` is `DB_`, the word `PASSWORD`, the rest `_2`, and `=` between it and the value. */
export interface Label {
  before: string;
  word: string;
  rest: string;
  link: Link;
  between: string;
}

/** What comes before "pass" in test results, compilers and longer words. */
const OTHER_PASS =
  /(?:\b(?:by|com|sur|over|under|multi|low|high|band)-?|(?:tests?|checks?|all|first|second|last|one|render\w*|compiler|lint|must|should|to|[\u4e00-\u9fff]) ?|(?:render|shadow|proxy|fastcgi|uwsgi|grpc)_)$/i;

/** `DB_PASSWORD: x`, `password=x` and `"password": "x"` are settings; "Password: required" is a sentence. */
function isSetting({ before, word, between }: Label, { text, isQuoted, endsLine }: Value): boolean {
  if (isQuoted) return !text.includes(" ") || between.includes("=");
  if (between === "=") return true;
  const isName = /[_.]$/.test(before) || (/^\s*(?:[-*+] |#+ )?$/.test(before) && word.startsWith("pass"));
  return isName && endsLine && between.includes(":");
}

export function holdsPassword(label: Label, value: Value): boolean {
  const { before, word, rest, link } = label;
  const { text, isQuoted, endsPhrase } = value;
  if (/^pass$/i.test(word) && OTHER_PASS.test(before)) return false;
  // A number may be a setting's: `PASSWORD_TIMEOUT=259200`, "密码迭代次数为 600000".
  if (rest.includes("_") || (link === "near" && /[\u4e00-\u9fff]/.test(label.between)))
    return isPlainlyPassword(text) && !/^[A-Z]?\d+$/.test(text);
  if (link !== "near" && isDottedPassword(text)) return true;
  // "Password: 2048" may be a length, and `pass=1200` a count.
  if (link === "assigns" && isShortPassword(text))
    return /[a-z]\d+[a-z]/i.test(text) || (isSetting(label, value) && !/^pass$/i.test(word));
  if (link === "assigns") return isPassword(text) || (isSetting(label, value) && isPassphrase(text));
  if (endsPhrase && label.between.trim() === "" && /^(?:[a-z]+\d+){2}$/i.test(text)) return isPassword(text);
  if (link === "near") return isQuoted && !/[,(]/.test(label.between) ? isPassword(text) : isPlainlyPassword(text);
  if (isQuoted) return isPassword(text) || isPassphrase(text);
  return endsPhrase ? isPassword(text) : isPlainlyPassword(text) || (isPassword(text) && /^\w+\d$/.test(text));
}

/** What comes before a key or token that opens nothing. */
const PUBLIC =
  /(?:pub(?:lic|lishable)?|site|cache|primary|foreign|partition|sort|shard(?:ing)?|routing|idempoten\w+|dedup\w*|unique|object|s3|row|lock|map|lookup|i18n|translation|flag|issue|tenant|gpg|pgp|host|kms|redis|page|pagination|next|continuation|sync|cancel\w*|design|random|缓存|幂等|分区|分片|对象|公开|分页|锁)[ _的-]{0,3}$/i;
const PUBLIC_VALUE = /^0x[\da-f]{40}$|^0x4AAA|^pk[_.]|^SHA256:/i;
const ANOTHER_SUBJECT = /commit|hash|\bid\b|提交|哈希|指纹|版本|名称|[^账帐]号/i;
const SURELY_SECRET =
  /(?:secret(?:.?key)?|(?:api|app|access|auth|private|master|signing|encryption)[ _-]?(?:key|token)|_TOKEN|[钥鑰])$/i;
const COMMIT = /^[\da-f]{40}$/;
const UUID = /^[\da-f]{8}-[\da-f-]{27}$/i;

/** With a label that has other meanings, hex and UUIDs are more often commits and ids. */
function isId({ before, word, link, between }: Label, text: string): boolean {
  if (/^sess/i.test(word)) return between !== "=" || UUID.test(text);
  if (UUID.test(text)) return link !== "assigns" && /^(?:key|[as]k|auth|seed)$/i.test(word);
  if (!COMMIT.test(text) || /^(?:token|bearer|令牌)/i.test(word)) return false;
  return link === "near" || (/^auth$/i.test(word) && !before.endsWith("_"));
}

export function holdsKey(label: Label, { text }: Value): boolean {
  const { before, word, rest, link, between } = label;
  if (/^(?:key|token|seed|令牌)/i.test(word) && PUBLIC.test(before)) return false;
  if (PUBLIC_VALUE.test(text) || ANOTHER_SUBJECT.test(between)) return false;
  if (/authorization: basic$/i.test(before + word)) return /^(?=.*[a-z][A-Z])[A-Za-z\d+/]{8,}=*$/.test(text);
  if (/licen[cs]e.$/i.test(before) && /^(?:[A-Z\d]{4,6}-){3}/.test(text)) return true;
  if (!SURELY_SECRET.test(before + word))
    return isKey(text) && !isId(label, text) && (text.length >= 16 || link === "assigns");
  // "The secret is tls-2026" and `secret: tls-2026` name a secret, and do not give it.
  if (/^secret$/i.test(word) && !between.includes("=") && /^(?:[a-z]+-){2}[a-z\d-]{1,20}$/.test(text)) return false;
  if (isKey(text)) return true;
  if (link === "near" || rest.includes("_") || text.length < 8) return false;
  const isVariable = link === "assigns" && (between.includes("=") || /[A-Z]_$/.test(before));
  if (isVariable && text.length >= 16 && (isPassword(text) || /^[a-z-]+$/.test(text))) return true;
  return isPlainlyPassword(text) && !/^\d+$/.test(text);
}
