// Passwords that no label points at: anywhere in a sentence about logging in, or right after an email address.
import type { Secret } from "./kinds.js";
import { isRandom } from "./random.js";
import { isPassword, isPlaceholder, isPlainlyPassword } from "./values.js";

/** A word of its own, and no part of a path, an address or a call. */
const WORD =
  /(?<![\w!@#$%^&*+.=\\-]|[a-z]{2}[/:](?<!@[\w.-]{4,80}[/:]))[A-Za-z\d][\w!@#$%^&*+-]{7,39}(?![\w!@#$%^&*+=/\\(-]|[.:]\w)/g;
const ABOUT_LOGINS =
  /\b(?:pass(?:word|wd|phrase|code)s?|pwd|credentials?|creds|(?:log(?:s|ged|ging)?|sign(?:s|ed|ing)?)[ -]?in(?:to)?)\b|密[码碼]|口令|登[录錄陆入]|账密/i;
const SENTENCE_END = /[\n\0。！？]|[.?] /;
const AFTER_EMAIL = /\w@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}[`"'>]?(?: ?[/:|,，：／(（和与] ?| (?:with|and|-|—) | )[`"'“]?$/;
const AFTER_LINK = /(?:\b(?:is|was|with|using)|[是为為用])[:：]? ?[`"'“]?$/;
/** An id or a code can be as random as a password. */
const NAMES_AN_ID =
  /(?:\b(?:u?id|code|commit|hash|name|build|version|slug|tag)|[编单]号|版本|名称?)\W{0,3}(?:\w{2,5}|[是为為用])?\W{0,3}$/i;
/** `Shop#1234`, `React@18`, `Auth2#signIn`, `Root@host2`, `Sign%20In`, `R&D2024`. */
const REFERENCE = /^[\w-]+(?:#\d+|@v?\d{1,2}|[#@][a-z-]{3,}(?:[A-Z][a-z]+)*\d{0,2})$|%[2-7][\dA-F]|^[A-Z]&[A-Z]|\*$/;

/** How far from a value its sentence is read. */
const REACH = 200;

const hasBothCases = (word: string): boolean => /[a-z]/.test(word) && /[A-Z]/.test(word);
/** Both cases, a digit and a symbol, as password rules demand and names hardly have. */
const isComplex = (word: string): boolean => hasBothCases(word) && /[!@#$%^&*].|\d{3}!$/.test(word);
const isGenerated = (word: string): boolean =>
  hasBothCases(word) && /^[A-Za-z]*(?:\d+[A-Za-z]+){2,}\d*$/.test(word) && isRandom(word);

function isPasswordHere(word: string, before: string, after: string): boolean {
  const followsEmail = AFTER_EMAIL.test(before);
  const isAboutLogins = ABOUT_LOGINS.test(`${before} ${after}`);
  if (!followsEmail && !isAboutLogins) return false;
  if (isComplex(word)) return true;
  if (followsEmail)
    return isGenerated(word) || (isAboutLogins && /[a-z]{3}\d{3}/.test(word) && isPlainlyPassword(word));
  return isGenerated(word) && AFTER_LINK.test(before) && !NAMES_AN_ID.test(before);
}

export function findInSentences(text: string): Secret[] {
  const found: Secret[] = [];
  for (const { 0: word, index: start } of text.matchAll(WORD)) {
    if (!/\d/.test(word) || REFERENCE.test(word)) continue;
    const end = start + word.length;
    const before =
      text
        .slice(Math.max(0, start - REACH), start)
        .split(SENTENCE_END)
        .at(-1) ?? "";
    const [after = ""] = text.slice(end, end + REACH).split(SENTENCE_END, 1);
    if (isPasswordHere(word, before, after) && !isPlaceholder(word) && isPassword(word))
      found.push({ kind: "password", start, end });
  }
  return found;
}
