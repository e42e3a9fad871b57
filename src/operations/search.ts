import { localDay } from "../memory/dates.js";
import { type ArchivedEntry, type Entry, shortId } from "../memory/entry.js";
import { FOLLOWER_RELEVANCE, relevanceTo } from "../recall/gate.js";
import { matchesIn, parseQuery } from "../recall/query.js";
import { type Candidate, type Filters, rank } from "../recall/rank.js";
import { entryTerms, shortIdNumber } from "../recall/segment.js";
import { readSettings } from "../store/settings.js";
import type { Store } from "../store/store.js";
import { noteUse } from "../store/usage.js";
import type { Meaning, MeaningOptions } from "./meaning.js";
import { type Place, type Source, sourcesOf } from "./search-index.js";
import { personalStoreFor } from "./sources.js";

export const DEFAULT_LIMIT = 5;

export interface SearchOptions extends Filters, MeaningOptions {
  limit?: number;
  /** False leaves the personal memory out. */
  personal?: boolean;
  /** Ids to pass over. */
  exclude?: ReadonlySet<string>;
  /** Returns only what is worth recalling unasked, which is usually nothing. */
  gated?: boolean;
  /** False for looking without keeping the results alive. */
  notesUse?: boolean;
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

export interface SearchResult {
  hits: Hit[];
  notices: string[];
}

/** How far down the ranking the gate looks. */
const GATED_DEPTH = 20;

/** Searches the memory, its archive and the personal memory. */
export const search = async (store: Store, query: string, options: SearchOptions = {}): Promise<SearchResult> =>
  (await searchEach(store, [query], options))[0] as SearchResult;

/** One result for each query, from one reading of the files. */
export async function searchEach(
  store: Store,
  queries: readonly string[],
  options: SearchOptions = {},
): Promise<SearchResult[]> {
  const settings = readSettings(store);
  const today = localDay(new Date());
  const personal = settings.personal && options.personal !== false ? personalStoreFor(store) : undefined;
  const sources = [...(await sourcesOf(store)), ...(personal ? await sourcesOf(personal, true) : [])];
  const meaning: Meaning | undefined = settings.embeddingsUrl
    ? await (await import("./meaning.js")).measureMeaning(sources, queries, settings, options)
    : undefined;

  const results = queries.map((text, index): SearchResult => {
    const hits = hitsFor(sources, text, { ...settings, today }, options, meaning?.closeness?.(index));
    return { hits, notices: meaning?.notice && index === 0 ? [meaning.notice] : [] };
  });
  const used = results.flatMap(({ hits }) =>
    hits.filter(({ place }) => place !== "personal").map(({ entry }) => entry.id),
  );
  if (options.notesUse !== false) noteUse(store, used, today);
  return results;
}

function hitsFor(
  sources: readonly Source[],
  text: string,
  weights: Parameters<typeof rank>[3],
  options: SearchOptions,
  closeness?: Float32Array[],
): Hit[] {
  const { limit = DEFAULT_LIMIT, exclude, gated } = options;
  const query = parseQuery(text);
  if (gated && !query.some(({ isTopic }) => isTopic)) return [];
  const ranking = rank(sources, query, options, weights, closeness);
  const relevance = relevanceTo(query, ranking);

  // Copies and exclusions may use up the best, so look further until there are enough.
  for (let depth = gated ? GATED_DEPTH : limit + 3; ; depth *= 4) {
    const candidates = ranking.best(depth);
    const found = new Map<string, { hit: Hit; relevance: number }>();
    for (const { segment, number, score, ...parts } of candidates) {
      const source = sources[segment] as Source;
      const entry = source.entry(number);
      const terms = entryTerms(entry);
      const matched = query.filter(({ term }) => terms.has(term));
      const isCopy = found.has(entry.id) && !("reason" in entry && entry.reason !== "aged");
      if (isCopy || (matched.length === 0 && parts.meaning === 0)) continue;
      const namesakes = sharingShortId(entry.id, sources);
      if (!options.all && isOutdated(entry, namesakes)) continue;
      const explanation = {
        ...parts,
        terms: [...new Set(matched.filter(({ finds }) => finds).map(({ label }) => label))],
      };
      const hit: Hit = {
        entry,
        score,
        place: source.place,
        file: source.file,
        line: (entry.span?.start ?? 0) + 1,
        shortId: namesakes.every(({ id }) => id === entry.id) ? shortId(entry.id) : entry.id,
        matches: [],
        explanation,
      };
      found.set(found.has(entry.id) ? `${entry.id} ${found.size}` : entry.id, {
        hit,
        relevance: Math.max(relevance(terms), closeness?.[segment]?.[number] ?? 0),
      });
    }
    const all = [...found.values()];
    // What was said already still counts as the best match: poorer ones don't take its place.
    const relevant = !gated
      ? all
      : all.some((item) => item.relevance >= 1)
        ? all.filter((item) => item.relevance >= FOLLOWER_RELEVANCE)
        : [];
    const hits = relevant.map(({ hit }) => hit).filter(({ entry }) => !exclude?.has(entry.id));
    if (!gated && hits.length < limit && candidates.length === depth) continue;
    return hits.slice(0, limit).map((hit) => ({
      ...hit,

      matches: matchesIn(hit.entry.text, query),
    }));
  }
}

function sharingShortId(id: string, sources: readonly Source[]): (Entry | ArchivedEntry)[] {
  const wanted = shortIdNumber(id);
  const found: (Entry | ArchivedEntry)[] = [];
  for (const source of sources) {
    for (let at = source.shortIds.indexOf(wanted); at >= 0; at = source.shortIds.indexOf(wanted, at + 1))
      found.push(source.entry(at));
  }
  return found;
}

/** After a merge, what aged on one branch may have been replaced on the other. */
const isOutdated = (entry: Entry | ArchivedEntry, others: readonly (Entry | ArchivedEntry)[]): boolean =>
  "reason" in entry &&
  others.some((other) => other.id === entry.id && "reason" in other && other.reason === "replaced");
