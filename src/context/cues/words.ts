// Most outputs quote nothing, and a hook decides that from hashes alone. Loops do here what regular expressions would,
// since compiling those takes longer than the whole scan.

const FNV_START = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;
const ESCAPE = 27;
/** From here up are kana, Han and Hangul, which put no spaces between words. */
const FIRST_CJK = 0x3040;
const LAST_CJK = 0xd7af;

/** FNV-1a. */
export function hashText(text: string): number {
  let hash = FNV_START;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), FNV_PRIME);
  return hash;
}

export const hashPair = (first: number, second: number): number => (Math.imul(first, 0x9e3779b1) + second) | 0;

/** A text's words in order, as the hashes of their lower case. Each CJK character is a word. */
export interface Words {
  hashes: number[];
  starts: number[];
  ends: number[];
}

export function splitWords(text: string): Words {
  const words: Words = { hashes: [], starts: [], ends: [] };
  let hash = FNV_START;
  let start = 0;
  const finishWord = (end: number): void => {
    words.hashes.push(hash);
    words.starts.push(start);
    words.ends.push(end);
    hash = FNV_START;
  };
  for (let at = 0; at <= text.length; at++) {
    let code = at < text.length ? text.charCodeAt(at) : 0;
    if (code >= 65 && code <= 90) code += 32;
    if ((code >= 97 && code <= 122) || (code >= 48 && code <= 57) || code === 95 || (code >= 0xc0 && code < 0x2000)) {
      hash = Math.imul(hash ^ code, FNV_PRIME);
      continue;
    }
    if (at > start) finishWord(at);
    if (code >= FIRST_CJK && code <= LAST_CJK) {
      start = at;
      hash = Math.imul(hash ^ code, FNV_PRIME);
      finishWord(at + 1);
    } else if (code === ESCAPE && text[at + 1] === "[") {
      // A colour code ends with a letter, which is no part of the next word.
      at += 2;
      while (text.charCodeAt(at) < 64) at++;
    }
    start = at + 1;
  }
  return words;
}

/** What an output is looked up by: its words, and its pairs of neighbouring words. */
export function listOutputKeys(output: string): Set<number> {
  const { hashes } = splitWords(output);
  const keys = new Set(hashes);
  for (let at = 1; at < hashes.length; at++) keys.add(hashPair(hashes[at - 1] as number, hashes[at] as number));
  return keys;
}

/** A line that reports a failure, outside any string, or a field of JSON that does. */
export const ERROR_LINE =
  /^[^"'`\n]*?(?:(?:Error|Exception)(?:[:)]|$| [[(])|(?:ERROR|FAIL(?:ED|URE)?|FATAL|ERR!)(?![\w=])|\b(?:error(?::|\[| [A-Z]+\d)|fatal[: ]|panic(?::|ked)|Traceback|CrashLoop|(?<!\b0 )[Ff]ailed\b)|\S: [^\n"]{0,80}(?:not found|denied|refused|No such )|错误|失败|异常)|"(?:error|errcode|errmsg)": ?[^ n0]|^ +code: '[A-Z]|level"?[:=] ?"?(?:error|fatal)/m;
