// What an entry quotes, such as an error or a command, and the terms by which a prompt that repeats it finds it.
import type { Token } from "./terms.js";

const QUOTED = /`[^`]+`|"[^"\n]+"|“[^“”]+”|「[^「」]+」/g;
/** A word this long, such as an exception's name, is telling by itself. */
const LONG_WORD = 12;

/** The text's code spans and quotations. A call's arguments differ from place to place, so its brackets are dropped. */
export const listQuoted = (text: string): string[] =>
  (text.match(QUOTED) ?? []).map((quoted) => quoted.slice(1, quoted.endsWith("()`") ? -3 : -1));

/** The term of a quotation that starts with the word at `at`. */
export function quoteTerm(words: readonly Token[], at: number): string | undefined {
  const [word, next] = [words[at], words[at + 1]];
  if (word && word.term.length >= LONG_WORD) return `"${word.term}`;
  return word && next && `"${word.term} ${next.term}`;
}
