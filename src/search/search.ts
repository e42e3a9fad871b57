import { localDay } from "../core/dates.js";
import { toProjectPath } from "../core/paths.js";
import type { Store } from "../core/store.js";
import type { Message } from "../messages/catalogue.js";
import { withIndexes } from "../store/entry-index.js";
import { fromPersonal } from "../store/personal.js";
import { readSettings } from "../store/settings.js";
import { noteUse } from "../store/usage.js";
import { type Hit, type HitOptions, makeHitFinder } from "./hits.js";
import type { Meaning, MeaningOptions } from "./meaning.js";
import { readPrompt } from "./prompt.js";
import { parseSearch } from "./query.js";
import { readIndexes } from "./search-index.js";
import type { Question } from "./segment.js";
import { tagTerm } from "./terms.js";

export { DEFAULT_LIMIT, type Hit } from "./hits.js";

export interface SearchOptions extends HitOptions, MeaningOptions {
  /** The files being worked on, relative to the project or absolute. They rank, and do not filter. */
  paths?: readonly string[];
  /** Returns only what is worth recalling unasked, which is usually nothing. */
  gated?: boolean;
  /** False leaves the personal memory out. */
  personal?: boolean;
  /** Leaves the embeddings endpoint unasked. */
  wordsOnly?: boolean;
  /** False for looking without keeping the results alive. */
  notesUse?: boolean;
  /** The process ends after this search, and may leave the indexing of a large archive to another. */
  isLast?: boolean;
}

export interface SearchResult {
  hits: Hit[];
  notices: Message[];
}

/** Searches the memory, its archive and the personal memory. */
export const search = async (store: Store, query: string, options: SearchOptions = {}): Promise<SearchResult> =>
  (await searchEach(store, [query], options))[0] as SearchResult;

/** One result for each query, from one reading of the files. */
export const searchEach = (
  store: Store,
  queries: readonly string[],
  options: SearchOptions = {},
): Promise<SearchResult[]> =>
  withIndexes(
    () => findResults(store, queries, options),
    (results) => results.flatMap(({ hits }) => hits),
  );

async function findResults(store: Store, queries: readonly string[], options: SearchOptions): Promise<SearchResult[]> {
  const given = (options.paths ?? []).flatMap((path) => toProjectPath(path, store.root) ?? []);
  const prompts = options.gated ? queries.map((text) => readPrompt(text, store.root)) : [];
  function ask(): Question {
    const terms = queries.flatMap((text, at) => prompts[at]?.query ?? parseSearch(text)).map(({ term }) => term);
    if (options.tag !== undefined) terms.push(tagTerm(options.tag));
    return { terms, paths: [...given, ...prompts.flatMap(({ paths }) => paths)] };
  }
  const settings = readSettings(store);
  const today = localDay(new Date());
  const wantsPersonal = settings.personal && options.personal !== false;
  const personal = wantsPersonal ? await fromPersonal(store, (own) => readIndexes(own, "personal")) : undefined;
  const asksEndpoint = settings.embeddingsUrl && !options.wordsOnly && queries.some((text) => text.trim());
  const indexes = [
    // The endpoint is sent entries during the search, so they must be masked before it.
    ...(await readIndexes(store, undefined, options.isLast && !asksEndpoint ? ask : undefined)),
    ...(personal?.items ?? []),
  ];
  const meaning: Meaning | undefined = asksEndpoint
    ? await (await import("./meaning.js")).measureMeaning(indexes, queries, settings, options)
    : undefined;

  const notices = [...(personal?.notices ?? []), ...(meaning?.notice ? [meaning.notice] : [])];
  const findHits = makeHitFinder(indexes, { ...settings, today }, options);
  const results: SearchResult[] = [];
  for (const [index, text] of queries.entries()) {
    const prompt = prompts[index];
    const named = prompt?.paths ?? [];
    const hasFiles = given.length + named.length > 0;
    const overlap = hasFiles ? await (await import("./overlap.js")).measureOverlap(indexes, given, named) : undefined;
    // An empty query is close to nothing.
    const closeness = text.trim() ? meaning?.closeness?.(index) : undefined;
    results.push({ hits: findHits(text, { closeness, overlap }, prompt), notices: index === 0 ? notices : [] });
  }
  const own = results.flatMap(({ hits }) => hits).filter(({ place }) => place !== "personal");
  const used = own.map(({ entry }) => entry.id);
  if (options.notesUse !== false) noteUse(store, used, today);
  return results;
}
