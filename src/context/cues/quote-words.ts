// What is kept of a quote. A table's row holds it, since compiling the patterns that find quotes takes a fifth of a hook.
import { type PackedQuote, QUOTE_CUES_NEEDED } from "./table.js";

export interface QuoteWord {
  hash: number;
  /** A CJK character is about half a word, and so is an error's class, which is often left out. */
  weight: number;
  /** It stands directly after the word before it, with nothing that varies between them. */
  isJoined: boolean;
  /** A name tells this error from others in the same wording. */
  kind: "failure" | "name" | "filler" | "plain";
}

export interface Quote {
  words: QuoteWord[];
  /** Its start and end are known. A bare quote is somewhere in a clause. */
  isDelimited: boolean;
  /** It reads as an error, or the entry calls it one. Otherwise it counts only in an output that reports a failure. */
  isError: boolean;
}

/** A bare quote is known by a run of this many words. */
export const MIN_BARE_RUN = QUOTE_CUES_NEEDED + 1;

export const weigh = (words: readonly QuoteWord[]): number => words.reduce((sum, { weight }) => sum + weight, 0);

const KINDS: readonly QuoteWord["kind"][] = ["failure", "name", "filler", "plain"];
const [KIND_BITS, JOINED, WEIGHT_SHIFT] = [3, 4, 3];

export function packQuote({ words, isDelimited, isError }: Quote): PackedQuote {
  const numbers: number[] = [];
  for (const { hash, weight, isJoined, kind } of words)
    numbers.push(hash, ((weight * 10) << WEIGHT_SHIFT) | (isJoined ? JOINED : 0) | KINDS.indexOf(kind));
  return [isDelimited, isError, numbers];
}

export function unpackQuote([isDelimited, isError, numbers]: PackedQuote): Quote {
  const words: QuoteWord[] = [];
  for (let at = 0; at < numbers.length; at += 2) {
    const traits = numbers[at + 1] as number;
    words.push({
      hash: numbers[at] as number,
      weight: (traits >> WEIGHT_SHIFT) / 10,
      isJoined: (traits & JOINED) !== 0,
      kind: KINDS[traits & KIND_BITS] as QuoteWord["kind"],
    });
  }
  return { words, isDelimited, isError };
}
