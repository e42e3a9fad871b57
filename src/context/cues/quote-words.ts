// A table's row keeps its entry's quotes, since compiling the patterns that find them takes a fifth of a hook.
import type { Quote, QuoteWord } from "./quotes.js";
import type { PackedQuote } from "./table.js";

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
