import { addTo } from "../../core/collections.js";
import type { Entry } from "../../core/entry.js";
import { printable } from "../../core/text.js";
import { findNames, isName, type NameKind } from "./names.js";
import { type PrintedLines, readPrintedLines } from "./printed-lines.js";
import { MIN_BARE_RUN, type Quote, type QuoteWord, unpackQuote, weigh } from "./quote-words.js";
import { findQuotes } from "./quotes.js";
import type { TableEntry } from "./table.js";
import { splitWords, type Words } from "./words.js";

/** How many other words, such as those of a path or of a log's prefix, may stand between two of a quote. */
const MAX_GAP = 12;
/** More than this share of a delimited quote must be printed. People shorten and misremember the rest. */
const LEAST_SHARE = 0.75;
/** A bare run this long is a quote even where the output does not say that it failed. */
const SURE_RUN = 6;
/** Of a word that is printed over and over, this many places at each end are tried. */
const MAX_PLACES = 15;

/** What a shared name is worth: in the lines of an error, and elsewhere in an output that has one. */
const NAME_POINTS: Record<NameKind, [inError: number, elsewhere: number]> = {
  code: [3, 3],
  numberedCode: [3, 3],
  status: [2, 0],
  identifier: [2, 1.5],
  product: [1, 0.5],
  word: [0.5, 0],
};
const LEAST_NAME_POINTS = 3;
const NUMBER_LABEL = /(?:code|status|errno|error|exit\w*|http\S*|received|got|actual|码)["'\s:=：([]{1,4}$/i;
/** An entry that scores below this share of the best is about something else. */
const LEAST_SHARE_OF_BEST = 0.6;

interface Output extends PrintedLines, Words {
  text: string;
  /** The numbers of the words that have each hash. */
  places: Map<number, number[]>;
}

const keepEnds = (places: number[]): number[] =>
  places.length > 2 * MAX_PLACES ? [...places.slice(0, MAX_PLACES), ...places.slice(-MAX_PLACES)] : places;

/** Those of `hits` that are about an error which `given` prints, the surest first. */
export function keepAboutOutput<T extends { entry: Entry }>(hits: readonly T[], given: string): T[] {
  const text = printable(given.replaceAll("\r", "\n").replaceAll("\n\n", "\n"));
  const output: Output = { text, ...splitWords(text), ...readPrintedLines(text), places: new Map() };
  for (let at = 0; at < output.hashes.length; at++) addTo(output.places, output.hashes[at] as number, at);
  const keepBest = (score: (entry: Entry, output: Output) => number): T[] => {
    const scored = hits.map((hit) => ({ hit, points: score(hit.entry, output) })).sort((a, b) => b.points - a.points);
    const least = LEAST_SHARE_OF_BEST * (scored[0]?.points ?? 0);
    return scored.filter(({ points }) => points > 0 && points >= least).map(({ hit }) => hit);
  };
  const quoting = keepBest(scoreQuotes);
  return quoting.length > 0 ? quoting : keepBest(scoreNames);
}

function scoreQuotes(entry: TableEntry, output: Output): number {
  let best = 0;
  for (const quote of entry.quotes?.map(unpackQuote) ?? findQuotes(entry)) {
    const { words, isDelimited } = quote;
    const least = isDelimited ? LEAST_SHARE * weigh(words) : 0;
    for (let first = 0; first + 1 < words.length; first++) {
      const places = output.places.get((words[first] as QuoteWord).hash);
      if (!places) continue;
      // What is left of the quote cannot do better.
      if (weigh(words.slice(first)) <= Math.max(best, least)) break;
      const next = words[first + 1] as QuoteWord;
      const starts = next.isJoined ? places.filter((at) => output.hashes[at + 1] === next.hash) : places;
      for (const start of keepEnds(starts)) best = Math.max(best, scoreQuoteAt(quote, first, start, output));
    }
  }
  return best;
}

/** The weight of a quote's words from `first` on, if they are printed from word `start` on. */
function scoreQuoteAt({ words, isDelimited, isError }: Quote, first: number, start: number, output: Output): number {
  const found: QuoteWord[] = [];
  const places: number[] = [];
  let [next, weight] = [start, 0];
  for (const word of words.slice(first)) {
    const gap = output.hashes
      .subarray(next, next + 1 + (isDelimited || !word.isJoined ? MAX_GAP : 0))
      .indexOf(word.hash);
    if (gap < 0 && !isDelimited) break;
    if (gap < 0) continue;
    found.push(word);
    weight += gap > 0 && word.isJoined ? word.weight / 4 : word.weight;
    places.push(next + gap);
    next += gap + 1;
  }
  const count = (list: readonly QuoteWord[], kind: QuoteWord["kind"]): number =>
    list.filter((word) => word.kind === kind).length;
  const names = count(found, "name");
  if (isDelimited) {
    if (weight <= LEAST_SHARE * weigh(words) || names < count(words, "name") / 2) return 0;
  } else {
    // The same wording about something else, such as another module.
    if (names === 0 && words[first + found.length]?.kind === "name") return 0;
    if (weight < MIN_BARE_RUN || count(found, "failure") === 0 || names + count(found, "plain") < 2) return 0;
  }
  const isReported = places.every((at) => output.isReport(output.starts[at] as number));
  return isReported && (isError || weight >= SURE_RUN || output.hasError()) ? weight : 0;
}

function scoreNames(entry: Entry, output: Output): number {
  if (!output.hasError()) return 0;
  let [points, hasName] = [0, false];
  for (const [hash, kind] of findNames(entry)) {
    const isNumber = kind === "numberedCode" || kind === "status";
    const offsets = keepEnds(output.places.get(hash) ?? [])
      .map((at) => output.starts[at] as number)
      .filter((offset) => output.isReport(offset) && !output.isFrame(offset))
      .filter((offset) => !isNumber || NUMBER_LABEL.test(output.text.slice(Math.max(0, offset - 20), offset)));
    if (offsets.length === 0) continue;
    points += NAME_POINTS[kind][offsets.some(output.isInError) ? 0 : 1];
    hasName ||= isName(kind);
  }
  return hasName && points >= LEAST_NAME_POINTS ? points : 0;
}
