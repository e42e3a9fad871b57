import { SECTIONS, type Section } from "../core/section.js";
import type { QueryTerm } from "./query.js";
import { dayNumber, findPostings, PINNED, RETIRED, SECTION_BITS, type Segment } from "./segment.js";
import { tagTerm } from "./terms.js";

export interface Filters {
  section?: Section;
  tag?: string;
  /** A day, as YYYY-MM-DD. Undated entries match neither. */
  since?: string;
  until?: string;
  /** Includes replaced and removed entries. */
  all?: boolean;
}

export interface Weights {
  today: string;
  recencyWeight: number;
  recencyHalfLifeDays: number;
  priorityWeight: number;
}

/** An entry, by its segment's number and its own within that. */
export interface Scored {
  segment: number;
  number: number;
  /** BM25, raised for matching several terms. */
  words: number;
  /** A share for each term that it lacks and an adjacent entry of the same day has: they came from one conversation. */
  neighbours: number;
  /** What the closeness of embeddings adds. */
  meaning: number;
  /** Fractions by which the sum of those is raised. */
  recency: number;
  priority: number;
  score: number;
}

export interface Ranking {
  /** The `count` best, best first. */
  best(count: number): Scored[];
  /** From 0 for a term in every entry to 1 for one in a single entry, or in none. */
  rarity(term: string): number;
  isKnown(term: string): boolean;
}

const SATURATION = 1.2;
const LENGTH_NORMALISATION = 0.5;
/** What matching so many different terms multiplies a score by. */
const COORDINATION = Array.from({ length: 32 }, (_, count) => Math.max(1, count) ** 0.2);
const MOST_COORDINATION = 2;
const FOUND = 0x8000;
const NEIGHBOUR_SHARE = 0.4;
/** In the order of the sections. */
const PRIORITIES = [0.6, 0.8, 0.2, 0.5, 0.2];
const UNDATED_RECENCY = 0.5;

const ratePriority = (trait: number): number =>
  trait & RETIRED ? 0 : trait & PINNED ? 1 : (PRIORITIES[trait & SECTION_BITS] as number);

/** The entries of each segment that pass the filters, as a test on their numbers. */
export function makeFilter(
  segments: readonly Segment[],
  filters: Filters,
): (segment: number, number: number) => boolean {
  const { section, tag, since, until, all } = filters;
  const postings = tag === undefined ? undefined : findPostings(segments, tagTerm(tag));
  const tagged = postings?.map((list) => new Set(list.map((posting) => posting >> 8)));
  const wanted = section ? SECTIONS.indexOf(section) : -1;
  const [first, last] = [since ? dayNumber(since) : until ? 1 : -Infinity, until ? dayNumber(until) : Infinity];
  return (segment, number) => {
    const { traits, days } = segments[segment] as Segment;
    const [trait, day] = [traits[number] as number, days[number] as number];
    if ((!all && trait & RETIRED) || (wanted >= 0 && (trait & SECTION_BITS) !== wanted)) return false;
    return day >= first && day <= last && (tagged?.[segment]?.has(number) ?? true);
  };
}

/** `closeness`, if given, is from 0 to 1 for each entry of each segment; at 1 it is worth as much as the best words. */
export function rank(
  segments: readonly Segment[],
  query: readonly QueryTerm[],
  filters: Filters,
  weights: Weights,
  closeness?: readonly Float32Array[],
): Ranking {
  const total = segments.reduce((sum, { size }) => sum + size, 0);
  const averageLength = segments.reduce((sum, { totalLength }) => sum + totalLength, 0) / total || 1;
  const idf = (count: number): number => Math.log(1 + (total - count + 0.5) / (count + 0.5));
  const counts = new Map<string, number>();
  const perToken = (SATURATION * LENGTH_NORMALISATION) / averageLength;
  const tallies = segments.map(({ size, lengths, days }): Tally => {
    const [own, near] = [new Float32Array(size), new Float32Array(size)];
    return { own, near, found: new Uint16Array(size), lengths, days, perToken };
  });
  for (const { term, weight, finds } of query) {
    const lists = findPostings(segments, term);
    const count = lists.reduce((sum, { length }) => sum + length, 0);
    counts.set(term, count);
    const flags = !finds ? 0 : term.startsWith("^") ? FOUND : FOUND + 1;
    if (count > 0)
      for (const [at, tally] of tallies.entries()) addTerm(tally, lists[at] as Int32Array, weight * idf(count), flags);
  }

  const passes = makeFilter(segments, filters);
  const wordsOf = ({ own, found }: Tally, number: number): number =>
    (own[number] as number) * (COORDINATION[(found[number] as number) & ~FOUND] ?? MOST_COORDINATION);
  const bestWords = (tally: Tally): number => tally.own.reduce((most, _, at) => Math.max(most, wordsOf(tally, at)), 0);
  const meaningWorth = closeness ? Math.max(...tallies.map(bestWords)) || 1 : 0;
  const { recencyWeight, recencyHalfLifeDays, priorityWeight } = weights;
  const today = dayNumber(weights.today);
  const ceiling = 1 + recencyWeight + priorityWeight;

  const best = (count: number): Scored[] => {
    let kept: Scored[] = [];
    let floor = 0;
    const trim = (): void => {
      kept = kept.sort((a, b) => b.score - a.score).slice(0, count);
      if (kept.length === count) floor = kept[count - 1]?.score ?? 0;
    };
    segments.forEach(({ size, days, traits }, segment) => {
      const [tally, close] = [tallies[segment] as Tally, closeness?.[segment]];
      const { found, near } = tally;
      for (let number = 0; number < size; number++) {
        if (!found[number] && !close?.[number]) continue;
        const words = wordsOf(tally, number);
        const neighbours = near[number] as number;
        const meaning = close ? (close[number] as number) * meaningWorth : 0;
        if ((words + neighbours + meaning) * ceiling <= floor || !passes(segment, number)) continue;
        const day = days[number] as number;
        const recency =
          recencyWeight * (day ? 0.5 ** (Math.max(0, today - day) / recencyHalfLifeDays) : UNDATED_RECENCY);
        const priority = priorityWeight * ratePriority(traits[number] as number);
        const score = (words + neighbours + meaning) * (1 + recency + priority);
        if (score > floor) kept.push({ segment, number, words, neighbours, meaning, recency, priority, score });
        if (kept.length >= count * 2) trim();
      }
    });
    trim();
    return kept;
  };
  return {
    best,
    rarity: (term) => idf(Math.max(1, counts.get(term) ?? 0)) / idf(1),
    isKnown: (term) => Boolean(counts.get(term)),
  };
}

/** Running figures for each entry of a segment. */
interface Tally extends Pick<Segment, "lengths" | "days"> {
  /** What each token of an entry takes from the worth of a match. */
  perToken: number;
  own: Float32Array;
  near: Float32Array;
  /** The flag that it is a result, plus the number of whole terms that it has. */
  found: Uint16Array;
}

function addTerm(tally: Tally, postings: Int32Array, worth: number, flags: number): void {
  const { own, near, found, lengths, days, perToken } = tally;
  const base = SATURATION * (1 - LENGTH_NORMALISATION);
  const share = worth * NEIGHBOUR_SHARE;
  let credited = -1;
  for (let at = 0; at < postings.length; at++) {
    const number = (postings[at] as number) >> 8;
    const frequency = (postings[at] as number) & 255;
    const damping = frequency + base + perToken * (lengths[number] as number);
    own[number] = (own[number] as number) + (worth * (SATURATION + 1) * frequency) / damping;
    found[number] = ((found[number] as number) + (flags & 1)) | (flags & FOUND);
    if (number - 1 > credited && days[number - 1] === days[number])
      near[number - 1] = (near[number - 1] as number) + share;
    const next = at + 1 < postings.length ? (postings[at + 1] as number) >> 8 : days.length;
    credited = number;
    if (number + 1 < next && days[number + 1] === days[number]) near[++credited] = (near[credited] as number) + share;
  }
}
