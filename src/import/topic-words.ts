// Matches a heading against a topic's patterns. Compiling them all would take a tenth of an import, so only those are
// tried whose first letters the heading has.
import { remember } from "../core/remember.js";
import { hasCjk } from "../core/text.js";

/** Regular expressions, none of which has a `|` outside brackets. The English ones match whole words. */
export interface TopicWords {
  english: string[];
  cjk: string[];
}

/** The plain letters with which a pattern starts, without one that is optional. */
const START = /[^\\^$()[?*.]*(?![?*])/y;

function mayMatch(pattern: string, text: string): boolean {
  START.lastIndex = pattern.startsWith("^") ? 1 : 0;
  return text.includes(START.exec(pattern)?.[0] ?? "");
}

const compile = remember((source) => new RegExp(source));

export const namesTopic = (text: string, { english, cjk }: TopicWords): boolean =>
  english.some((pattern) => mayMatch(pattern, text) && compile(`\\b${pattern}\\b`).test(text)) ||
  (hasCjk(text) && cjk.some((pattern) => mayMatch(pattern, text) && compile(pattern).test(text)));
