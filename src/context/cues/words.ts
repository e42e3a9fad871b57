// Most outputs quote nothing, and a hook decides that from hashes alone. Its code runs only once, in V8's interpreter,
// where a call for each character would take several times as long as the loop below.

/** Hashes as `splitWords` does. */
export function hashText(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = ((hash << 7) - hash + text.charCodeAt(at)) | 0;
  return hash;
}

export const hashPair = (first: number, second: number): number => (Math.imul(first, 0x9e3779b1) + second) | 0;

/** A text's words in order, as the hashes of their lower case. Each CJK character is a word. */
export interface Words {
  hashes: Int32Array;
  starts: Int32Array;
  ends: Int32Array;
}

export function splitWords(text: string): Words {
  const units = new Uint16Array(text.length + 1);
  Buffer.from(units.buffer).write(text, "utf16le");
  const { length } = units;
  const [hashes, starts, ends] = [new Int32Array(length), new Int32Array(length), new Int32Array(length)];
  let count = 0;
  let hash = 0;
  let start = 0;
  for (let at = 0; at < length; at++) {
    let code = units[at] as number;
    if (code <= 90 && code >= 65) code += 32;
    // Letters of the alphabets, digits and `_`.
    if (code >= 97 ? code <= 122 || (code >= 0xc0 && code < 0x2000) : code >= 48 && (code <= 57 || code === 95)) {
      hash = ((hash << 7) - hash + code) | 0;
      continue;
    }
    if (at > start) {
      hashes[count] = hash;
      starts[count] = start;
      ends[count++] = at;
      hash = 0;
    }
    // Kana, Han and Hangul.
    if (code >= 0x3040 && code <= 0xd7af) {
      hashes[count] = code;
      starts[count] = at;
      ends[count++] = at + 1;
    } else if (code === 27 && units[at + 1] === 91) {
      // A colour code, from ESC [ on, ends with a letter that is no part of the next word.
      at += 2;
      while ((units[at] as number) < 64) at++;
    }
    start = at + 1;
  }
  return { hashes: hashes.subarray(0, count), starts: starts.subarray(0, count), ends: ends.subarray(0, count) };
}

/** What an output is looked up by: its words, and its pairs of neighbouring words. */
export function listOutputKeys(output: string): Set<number> {
  const { hashes } = splitWords(output);
  const keys = new Set<number>();
  for (let at = 0, { length } = hashes, last = 0; at < length; at++) {
    const hash = hashes[at] as number;
    keys.add(hash).add(hashPair(last, hash));
    last = hash;
  }
  return keys;
}

/** A line that reports a failure, outside any string or comment, or a field of JSON that does. */
export const ERROR_LINE =
  /^(?![ \t]*(?:\/\/|#{1,2} |\* |except |raise |if |return ))[^"'`\n]*?(?:(?:Error|Exception)(?:[:)]|$| [[(])|(?:ERROR|FAIL(?:ED|URE)?|FATAL|ERR!)(?![\w=])|\b(?:error(?::|\[| [A-Z]+\d)|fatal[: ]|panic(?::|ked)|Traceback|CrashLoop|(?<!\b0 )[Ff]ailed\b)|\S: [^\n"]{0,80}(?:not found|denied|refused|No such )|错误|失败|异常)|"(?:error|errcode|errmsg)": ?[^ n0]|^ +code: '[A-Z]|level"?[:=] ?"?(?:error|fatal)/m;
