import { printable } from "../../core/text.js";
import { findQuotes, weigh } from "./quotes.js";
import { splitWords } from "./words.js";

/** Scores how surely `output` prints an error that a text quotes, 0 if it does not. */
export function makeQuoteScorer(output: string): (text: string) => number {
  const printed = ` ${splitWords(printable(output)).hashes.join(" ")} `;
  return (text) => {
    const found = findQuotes(text).filter(({ words }) =>
      printed.includes(` ${words.map(({ hash }) => hash).join(" ")} `),
    );
    return Math.max(0, ...found.map(({ words }) => weigh(words)));
  };
}
