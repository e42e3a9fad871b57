import { type Filters, makeFilter } from "./filters.js";
import type { QueryTerm } from "./query.js";
import { dayNumber, PINNED, RETIRED, SECTION_BITS, type Segment } from "./segment.js";
import { type Tally, tallyWords, wordsOf } from "./tally.js";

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
  /** What being about the given files adds. */
  files: number;
  /** Fractions by which the sum of those is raised. */
  recency: number;
  priority: number;
  score: number;
}

type Place = Pick<Scored, "segment" | "number">;

/** For each segment, how far entries are about some files, by their numbers. */
export type Overlap = readonly ReadonlyMap<number, number>[];

/** Besides words. */
export interface Signals {
  /** For each entry of each segment. From 0 to 1, at which it is worth as much as the best words. */
  closeness?: readonly Float32Array[];
  overlap?: Overlap;
}

export interface Ranking {
  /** The `count` best, best first. */
  best(count: number): Scored[];
  /** The `count` that are most about the files, whatever their words. */
  bestByFiles(count: number): Scored[];
  /** How many entries have a term of the query. */
  countEntries(term: string): number;
}

/** In the order of the sections. */
const PRIORITIES = [0.6, 0.8, 0.2, 0.5, 0.2];
const UNDATED_RECENCY = 0.5;
/**
 * The entry that is most about the files gains its own words again, and this share of the best words of any entry about
 * them. So files that have nothing to do with the query change little.
 */
const FILES_SHARE = 0.75;
/** Should no entry about them match the query, they are still worth this share of the best words. */
const LEAST_FILES_SHARE = 0.2;
/** Among the entries about a file, the newest counts double, and that gain halves in so many days. */
const FILES_HALF_LIFE_DAYS = 365;

const ratePriority = (trait: number): number =>
  trait & RETIRED ? 0 : trait & PINNED ? 1 : (PRIORITIES[trait & SECTION_BITS] as number);

export function rank(
  segments: readonly Segment[],
  query: readonly QueryTerm[],
  filters: Filters,
  weights: Weights,
  { closeness, overlap }: Signals = {},
  mostPostings = Infinity,
): Ranking {
  const { tallies, counts } = tallyWords(segments, query, mostPostings);
  const passes = makeFilter(segments, filters);
  function findBestWords(): number {
    let most = 0;
    for (const tally of tallies) for (const number of tally.results) most = Math.max(most, wordsOf(tally, number));
    return most;
  }
  const worth = closeness || overlap ? findBestWords() || 1 : 0;
  const aboutFiles = overlap ? shareByRecency(segments, overlap, passes) : [];
  const fileShares = overlap && segments.map(({ size }) => new Float32Array(size));
  let filesWorth = LEAST_FILES_SHARE * worth;
  for (const { segment, number, share } of aboutFiles) {
    const tally = tallies[segment] as Tally;
    (fileShares?.[segment] as Float32Array)[number] = share;
    if (tally.found[number]) filesWorth = Math.max(filesWorth, FILES_SHARE * wordsOf(tally, number));
    else tally.results.push(number);
  }
  const { recencyWeight, recencyHalfLifeDays, priorityWeight } = weights;
  const today = dayNumber(weights.today);
  const ceiling = 1 + recencyWeight + priorityWeight;

  /** Nothing if it is filtered out, or cannot reach `floor`. */
  function scoreEntry(segment: number, number: number, floor: number): Scored | undefined {
    const tally = tallies[segment] as Tally;
    const words = wordsOf(tally, number);
    const neighbours = tally.near[number] as number;
    const meaning = (closeness?.[segment]?.[number] ?? 0) * worth;
    const files = (fileShares?.[segment]?.[number] ?? 0) * (filesWorth + words);
    const sum = words + neighbours + meaning + files;
    if (sum === 0 || sum * ceiling < floor || !passes(segment, number)) return undefined;
    const day = tally.days[number] as number;
    const recency = recencyWeight * (day ? 0.5 ** (Math.max(0, today - day) / recencyHalfLifeDays) : UNDATED_RECENCY);
    const priority = priorityWeight * ratePriority(tally.traits[number] as number);
    const score = sum * (1 + recency + priority);
    return { segment, number, words, neighbours, meaning, files, recency, priority, score };
  }
  closeness?.forEach((values, segment) => {
    const { found, results } = tallies[segment] as Tally;
    values.forEach((value, number) => {
      if (value && !found[number] && !fileShares?.[segment]?.[number]) results.push(number);
    });
  });

  const fileOf = ({ segment, number }: Place): number => tallies[segment]?.files[number] as number;
  /** For equal scores: the memory, and then the newer file. */
  const byPlace = (a: Place, b: Place): number => a.segment - b.segment || fileOf(b) - fileOf(a) || a.number - b.number;
  const best = (count: number): Scored[] => {
    let kept: Scored[] = [];
    let floor = 0;
    const trim = (): void => {
      kept = kept.sort((a, b) => b.score - a.score || byPlace(a, b)).slice(0, count);
      if (kept.length === count) floor = kept[count - 1]?.score ?? 0;
    };
    tallies.forEach(({ results }, segment) => {
      for (let at = 0; at < results.length; at++) {
        const scored = scoreEntry(segment, results[at] as number, floor);
        if (scored && scored.score >= floor) kept.push(scored);
        if (kept.length >= count * 2) trim();
      }
    });
    trim();
    return kept;
  };
  const bestByFiles = (count: number): Scored[] =>
    aboutFiles
      .sort((a, b) => b.share - a.share || byPlace(a, b))
      .slice(0, count)
      .flatMap(({ segment, number }) => scoreEntry(segment, number, 0) ?? []);
  return { best, bestByFiles, countEntries: (term) => counts.get(term) ?? 0 };
}

/** The entries that have an overlap, each with that as a share of the greatest, raised if it is recent. */
function shareByRecency(
  segments: readonly Segment[],
  overlap: Overlap,
  passes: ReturnType<typeof makeFilter>,
): { segment: number; number: number; share: number }[] {
  const found: { segment: number; number: number; day: number; share: number }[] = [];
  segments.forEach(({ read }, segment) => {
    const days = read("days");
    overlap[segment]?.forEach((share, number) => {
      if (share && passes(segment, number)) found.push({ segment, number, day: days[number] as number, share });
    });
  });
  const newest = found.reduce((latest, { day }) => Math.max(latest, day), 0);
  for (const one of found)
    one.share *= 1 + (one.day ? 0.5 ** ((newest - one.day) / FILES_HALF_LIFE_DAYS) : UNDATED_RECENCY);
  const greatest = found.reduce((most, { share }) => Math.max(most, share), 0);
  for (const one of found) one.share /= greatest;
  return found;
}
