import { type ArchivedEntry, type Entry, shortId } from "../core/entry.js";
import { FOLLOWER_RELEVANCE, relevanceTo } from "./gate.js";
import { matchedWords, matchesIn, parseQuery, type QueryTerm } from "./query.js";
import { type Candidate, type Filters, rank, type Weights } from "./rank.js";
import type { Place, Source } from "./search-index.js";
import { entryTerms, namesakeFinder } from "./segment.js";

export const DEFAULT_LIMIT = 5;
/** How far down the ranking the gate looks. */
const GATED_DEPTH = 20;

export interface HitOptions extends Filters {
  limit?: number;
  /** Ids to pass over. */
  exclude?: ReadonlySet<string>;
  /** Returns only what is worth recalling unasked, which is usually nothing. */
  gated?: boolean;
}

export interface Hit {
  entry: Entry | ArchivedEntry;
  score: number;
  place: Place;
  file: string;
  line: number;
  /** As much of the id as `restore` needs. */
  shortId: string;
  /** The stretches of the text that match. */
  matches: [start: number, end: number][];
  explanation: Omit<Candidate, "segment" | "number" | "score"> & { terms: string[] };
}

interface Match {
  candidate: Candidate;
  entry: Entry | ArchivedEntry;
  terms: ReadonlySet<string>;
}

const reasonOf = (entry: Entry | ArchivedEntry): string | undefined => ("reason" in entry ? entry.reason : undefined);

/** Turns a query into results, best first. */
export function hitFinder(
  sources: readonly Source[],
  weights: Weights,
  options: HitOptions,
): (text: string, closeness?: Float32Array[]) => Hit[] {
  const { limit = DEFAULT_LIMIT, exclude, gated, all } = options;
  const namesakesOf = namesakeFinder(sources);
  // After a merge, what aged on one branch may have been replaced on the other.
  const isOutdated = (entry: Entry | ArchivedEntry): boolean =>
    !all &&
    reasonOf(entry) === "aged" &&
    namesakesOf(entry.id).some((other) => other.id === entry.id && reasonOf(other) === "replaced");

  return (text, closeness) => {
    const query = parseQuery(text);
    if (gated && !query.some(({ isTopic }) => isTopic)) return [];
    const ranking = rank(sources, query, options, weights, closeness);
    const byWords = relevanceTo(query, ranking);
    const relevance = ({ terms, candidate }: Match): number =>
      Math.max(byWords(terms), closeness?.[candidate.segment]?.[candidate.number] ?? 0);
    const toHit = ({ candidate: { segment, number: _, score, ...parts }, entry, terms }: Match): Hit => {
      const { place, file } = sources[segment] as Source;
      return {
        entry,
        score,
        place,
        file,
        line: (entry.span?.start ?? 0) + 1,
        shortId: namesakesOf(entry.id).every(({ id }) => id === entry.id) ? shortId(entry.id) : entry.id,
        matches: matchesIn(entry.text, query),
        explanation: { ...parts, terms: matchedWords(text, query, terms) },
      };
    };

    // Copies and exclusions may use up the best, so look further until there are enough.
    for (let depth = gated ? GATED_DEPTH : limit + 3; ; depth *= 4) {
      const candidates = ranking.best(depth);
      const matches = distinctMatches(candidates, sources, query);
      // What the chat has seen still counts as the best match, so that poorer ones don't take its place.
      const least = !gated ? 0 : matches.some((match) => relevance(match) >= 1) ? FOLLOWER_RELEVANCE : Infinity;
      const wanted = matches.filter(
        (match) => relevance(match) >= least && !exclude?.has(match.entry.id) && !isOutdated(match.entry),
      );
      if (gated || wanted.length >= limit || candidates.length < depth) return wanted.slice(0, limit).map(toHit);
    }
  };
}

/** Each fact once, and only if it really has a term: the index holds hashes. */
function distinctMatches(
  candidates: readonly Candidate[],
  sources: readonly Source[],
  query: readonly QueryTerm[],
): Match[] {
  const seen = new Set<string>();
  return candidates.flatMap((candidate) => {
    const entry = (sources[candidate.segment] as Source).entry(candidate.number);
    const key = `${entry.id} ${reasonOf(entry) ?? "aged"}`;
    const terms = entryTerms(entry);
    if (seen.has(key) || (candidate.meaning === 0 && !query.some(({ term }) => terms.has(term)))) return [];
    seen.add(key);
    return { candidate, entry, terms };
  });
}
