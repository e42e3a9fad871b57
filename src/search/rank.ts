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
  /** With `all`, leaves the others out. */
  retiredOnly?: boolean;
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

/** The entries of each segment that pass the filters, as a test on their numbers. */
export function makeFilter(
  segments: readonly Segment[],
  filters: Filters,
): (segment: number, number: number) => boolean {
  const { section, tag, since, until, all, retiredOnly } = filters;
  const postings = tag === undefined ? undefined : findPostings(segments, tagTerm(tag));
  const tagged = postings?.map((list) => new Set(list.map((posting) => posting >> 8)));
  const wanted = section ? SECTIONS.indexOf(section) : -1;
  const [first, last] = [since ? dayNumber(since) : until ? 1 : -Infinity, until ? dayNumber(until) : Infinity];
  const columns = segments.map(({ read }) => ({ traits: read("traits"), days: read("days") }));
  return (segment, number) => {
    const { traits, days } = columns[segment] as (typeof columns)[number];
    const [trait, day] = [traits[number] as number, days[number] as number];
    if ((!all && trait & RETIRED) || (wanted >= 0 && (trait & SECTION_BITS) !== wanted)) return false;
    if (retiredOnly && !(trait & RETIRED)) return false;
    return day >= first && day <= last && (tagged?.[segment]?.has(number) ?? true);
  };
}

/** With `mostPostings`, the commonest terms are left out once the rarer ones have been found that often. */
export function rank(
  segments: readonly Segment[],
  query: readonly QueryTerm[],
  filters: Filters,
  weights: Weights,
  { closeness, overlap }: Signals = {},
  mostPostings = Infinity,
): Ranking {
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

  const passes = makeFilter(segments, filters);
  const wordsOf = ({ own, found }: Tally, number: number): number =>
    (own[number] as number) * (COORDINATION[(found[number] as number) & ~FOUND] ?? MOST_COORDINATION);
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

/** From 1 for what a single entry has towards 0 for what all have. A few entries say little, so 50 are assumed. */
export function rateRarity(count: number, total: number): number {
  return 1 - Math.log(Math.max(1, count)) / Math.log(Math.max(50, total + 1));
}

/** Running figures for each entry of a segment. */
interface Tally extends Record<"lengths" | "days" | "traits" | "files", Int32Array> {
  /** What each token of an entry takes from the worth of a match. */
  perToken: number;
  own: Float32Array;
  near: Float32Array;
  /** The flag that it is a result, plus the number of whole terms that it has. */
  found: Uint16Array;
  /** The numbers of the entries that may be results, so that no pass visits the others. */
  results: number[];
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
