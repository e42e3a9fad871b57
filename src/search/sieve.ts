// A search that has no index yet tokenises only the stretches of text that may hold one of its terms.
import { escapeRegExp } from "../core/text.js";
import { IRREGULAR_FORMS } from "./vocabulary.js";

/** The stemmer may have added these letters, and Next.js has the term of "nextjs". */
const ADDED_ENDING = /(?:[li]e|[eiyl]|js?)$/;
/** Letters that a term spells otherwise. */
const FOLDED_LETTER = "[\\u00c0-\\u1fff\\uff10-\\uff19\\uff21-\\uff3a\\uff41-\\uff5a]";

/** Matches within every word that has one of `terms`, and within few others. */
export function makeSieve(terms: readonly string[]): RegExp {
  // A prefix or an acronym without its mark. The terms of tags, dates and quotations are of no one word.
  const words = terms.filter((term) => !/^[#@"]/.test(term)).map((term) => term.replace(/^[!^]/, ""));
  const starts = words.map((word) => word.replace(ADDED_ENDING, "") || word.charAt(0));
  const irregular = [...IRREGULAR_FORMS].filter(([, plain]) => starts.some((start) => plain.startsWith(start)));
  const pieces = [...new Set(starts.filter(Boolean)), ...irregular.map(([form]) => form)].map(escapeRegExp);
  return new RegExp([FOLDED_LETTER, ...pieces].join("|"), "gi");
}

/** Of the pieces between the spaces of `text`, those in which `sieve` matches. */
export function listSieved(text: string, sieve: RegExp): string[] {
  const pieces: string[] = [];
  for (sieve.lastIndex = 0; sieve.test(text); ) {
    const start = text.lastIndexOf(" ", sieve.lastIndex - 1) + 1;
    const end = text.indexOf(" ", sieve.lastIndex);
    sieve.lastIndex = end < 0 ? text.length : end;
    pieces.push(text.slice(start, sieve.lastIndex));
  }
  return pieces;
}
