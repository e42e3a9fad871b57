// Scores entries by their words alone, with BM25.
import type { QueryTerm } from "./query.js";
import { findPostings, type Segment } from "./segment.js";

const SATURATION = 1.2;
const LENGTH_NORMALISATION = 0.5;
/** What matching so many different terms multiplies a score by. */
const COORDINATION = Array.from({ length: 32 }, (_, count) => Math.max(1, count) ** 0.2);
const MOST_COORDINATION = 2;
const FOUND = 0x8000;
const NEIGHBOUR_SHARE = 0.4;

/** Running figures for each entry of a segment. */
export interface Tally extends Record<"lengths" | "days" | "traits" | "files", Int32Array> {
  /** What each token of an entry takes from the worth of a match. */
  perToken: number;
  own: Float32Array;
  near: Float32Array;
  /** The flag that it is a result, plus the number of whole terms that it has. */
  found: Uint16Array;
  /** The numbers of the entries that may be results, so that no pass visits the others. */
  results: number[];
}

/**
 * A tally for each segment, and how many entries have each term. The commonest terms are left out once the rarer ones
 * have been found `mostPostings` times.
 */
export function tallyWords(
  segments: readonly Segment[],
  query: readonly QueryTerm[],
  mostPostings: number,
): { tallies: Tally[]; counts: Map<string, number> } {
  const total = segments.reduce((sum, { size }) => sum + size, 0);
  const averageLength = segments.reduce((sum, { facts }) => sum + facts.totalLength, 0) / total || 1;
  const idf = (count: number): number => Math.log(1 + (total - count + 0.5) / (count + 0.5));
  const counts = new Map<string, number>();
  const perToken = (SATURATION * LENGTH_NORMALISATION) / averageLength;
  const tallies = segments.map(({ size, read }): Tally => {
    const [own, near] = [new Float32Array(size), new Float32Array(size)];
    const columns = { lengths: read("lengths"), days: read("days"), traits: read("traits"), files: read("files") };
    return { own, near, found: new Uint16Array(size), results: [], perToken, ...columns };
  });
  const present: (QueryTerm & { lists: Int32Array[]; count: number })[] = [];
  for (const { term, weight, finds } of query) {
    const lists = findPostings(segments, term);
    const count = lists.reduce((sum, { length }) => sum + length, 0);
    counts.set(term, count);
    if (count > 0) present.push({ term, weight, finds, lists, count });
  }
  let postings = 0;
  for (const { term, weight, finds, lists, count } of present.sort((a, b) => a.count - b.count)) {
    if (postings > mostPostings) break;
    postings += count;
    const flags = !finds ? 0 : term.startsWith("^") ? FOUND : FOUND + 1;
    tallies.forEach((tally, at) => {
      addTerm(tally, lists[at] as Int32Array, weight * idf(count), flags);
    });
  }
  return { tallies, counts };
}

function addTerm(tally: Tally, postings: Int32Array, worth: number, flags: number): void {
  const { own, near, found, results, lengths, days, files, perToken } = tally;
  const base = SATURATION * (1 - LENGTH_NORMALISATION);
  const share = worth * NEIGHBOUR_SHARE;
  let credited = -1;
  for (let at = 0; at < postings.length; at++) {
    const number = (postings[at] as number) >> 8;
    const frequency = (postings[at] as number) & 255;
    const damping = frequency + base + perToken * (lengths[number] as number);
    own[number] = (own[number] as number) + (worth * (SATURATION + 1) * frequency) / damping;
    if (flags && !found[number]) results.push(number);
    found[number] = ((found[number] as number) + (flags & 1)) | (flags & FOUND);
    if (number - 1 > credited && days[number - 1] === days[number] && files[number - 1] === files[number])
      near[number - 1] = (near[number - 1] as number) + share;
    const next = at + 1 < postings.length ? (postings[at + 1] as number) >> 8 : days.length;
    credited = number;
    if (number + 1 < next && days[number + 1] === days[number] && files[number + 1] === files[number])
      near[++credited] = (near[credited] as number) + share;
  }
}

/** BM25, raised for matching several terms. */
export const wordsOf = ({ own, found }: Tally, number: number): number =>
  (own[number] as number) * (COORDINATION[(found[number] as number) & ~FOUND] ?? MOST_COORDINATION);
