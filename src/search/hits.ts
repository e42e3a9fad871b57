import { type ArchivedEntry, type Entry, shortId } from "../core/entry.js";
import { labelOf } from "../core/store.js";
import type { Filters } from "./filters.js";
import { keepRelevant, makeJudge } from "./gate.js";
import type { Prompt } from "./prompt.js";
import { findMatches, isForAcronyms, listMatchedWords, parseSearch, type QueryTerm } from "./query.js";
import { rank, type Scored, type Signals, type Weights } from "./rank.js";
import type { FileIndex } from "./search-index.js";
import { entryTerms, type IndexedEntry, makeShortIdFinder } from "./segment.js";
import { findAcronyms } from "./terms.js";

export const DEFAULT_LIMIT = 5;
/** How far down the ranking the gate looks. */
const GATED_DEPTH = 12;
/** An entry that passes the gate has some of the rarer words, so the commonest need not be looked for. */
const GATED_POSTINGS = 1000;

export interface HitOptions extends Filters {
  limit?: number;
  /** Ids to pass over. */
  exclude?: ReadonlySet<string>;
  /** A person asked for the recall, so what is passed over sets no bar. */
  isAsked?: boolean;
}

export interface Hit extends Pick<FileIndex, "place"> {
  file: string;
  entry: Entry | ArchivedEntry;
  score: number;
  line: number;
  /** As much of the id as `restore` needs. */
  shortId: string;
  /** The stretches of the text that match. */
  matches: [start: number, end: number][];
  explanation: Omit<Scored, "segment" | "number" | "score"> & { terms: string[] };
}

interface Match {
  scored: Scored;
  entry: IndexedEntry;
}

/** Turns a query into results, best first. Given as a `prompt` too, it finds only what passes the gate. */
export function makeHitFinder(
  indexes: readonly FileIndex[],
  weights: Weights,
  options: HitOptions,
): (text: string, signals: Signals, prompt?: Prompt) => Hit[] {
  const { limit = DEFAULT_LIMIT, exclude, all } = options;
  const finders = indexes.map(makeShortIdFinder);
  const findByShortId = (id: string): IndexedEntry[] => finders.flatMap((find) => find(id));
  // After a merge, what aged on one branch may have been replaced on the other.
  const isOutdated = (entry: IndexedEntry): boolean =>
    !all &&
    entry.reason === "aged" &&
    findByShortId(entry.id).some((other) => other.id === entry.id && other.reason === "replaced");

  const isWanted = ({ entry }: Match): boolean => !exclude?.has(entry.id) && !isOutdated(entry);
  const total = indexes.reduce((sum, { size }) => sum + size, 0);

  return (text, signals, prompt) => {
    const query = prompt?.query ?? parseSearch(text);
    if (query.length === 0 && !signals.overlap && (prompt || !signals.closeness)) return [];
    const ranking = rank(indexes, query, options, weights, signals, prompt && GATED_POSTINGS);
    const toHit = ({ scored: { segment, number: _, score, ...parts }, entry }: Match): Hit => {
      const { place, store } = indexes[segment] as FileIndex;
      const { origin, span } = entry;
      return {
        entry,
        score,
        place,
        file: labelOf(store, origin?.file ?? entry.file),
        line: origin?.line ?? (span?.start ?? 0) + 1,
        shortId: findByShortId(entry.id).every(({ id }) => id === entry.id) ? shortId(entry.id) : entry.id,
        // Each reads its text again, and a hook needs neither.
        get matches() {
          return findMatches(entry.text, query);
        },
        get explanation() {
          return { ...parts, terms: listMatchedWords(text, query, listTerms(entry, query)) };
        },
      };
    };

    if (prompt) {
      const judge = makeJudge(prompt, ranking.countEntries, total);
      const rate = ({ entry, scored: { segment, number } }: Match): number =>
        Math.max(
          judge(entry, signals.overlap?.[segment]?.get(number) ?? 0),
          signals.closeness?.[segment]?.[number] ?? 0,
        );
      // An entry may pass by its files alone, however many have better words.
      const best = [...ranking.best(Math.max(GATED_DEPTH, limit)), ...ranking.bestByFiles(limit)];
      const candidates = listDistinctMatches(best, indexes);
      // What the chat has seen still counts as the best match, so that poorer ones don't take its place.
      const rivals = options.isAsked ? candidates.filter(isWanted) : candidates;
      return keepRelevant(rivals, rate).filter(isWanted).slice(0, limit).map(toHit);
    }
    // Copies and exclusions may use up the best, so look further until there are enough.
    for (let depth = limit + 3; ; depth *= 4) {
      const best = ranking.best(depth);
      const wanted = listDistinctMatches(best, indexes).filter((match) => isReal(match, query) && isWanted(match));
      if (wanted.length >= limit || best.length < depth) return wanted.slice(0, limit).map(toHit);
    }
  };
}

const listTerms = (entry: Entry, query: readonly QueryTerm[]): Set<string> =>
  isForAcronyms(query) ? new Set(findAcronyms(entry.text).map(({ term }) => term)) : entryTerms(entry);

/** Whether an entry that was found by words really has one: the index holds hashes. */
function isReal({ scored, entry }: Match, query: readonly QueryTerm[]): boolean {
  if (scored.meaning !== 0 || scored.files !== 0) return true;
  const terms = listTerms(entry, query);
  return query.some(({ term }) => terms.has(term));
}

/** Each fact once. */
function listDistinctMatches(best: Scored[], indexes: readonly FileIndex[]): Match[] {
  const matches = new Map<string, Match>();
  for (const scored of best) {
    const entry = (indexes[scored.segment] as FileIndex).entry(scored.number);
    const key = `${entry.id} ${entry.reason ?? "aged"}`;
    if (!matches.has(key)) matches.set(key, { scored, entry });
  }
  return [...matches.values()];
}
