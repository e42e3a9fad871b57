import { groupBy } from "../core/collections.js";
import { MONTHS } from "../core/dates.js";
import {
  ACRONYM_TERM,
  dayTerm,
  findAcronyms,
  hasParticle,
  monthTerm,
  prefixTerms,
  type Token,
  tokenize,
  yearTerm,
} from "./terms.js";

export interface QueryTerm {
  term: string;
  /** The words of the query, if it stands for a date. */
  date?: string;
  weight: number;
  /** An entry with this term is a result. The others only reorder results. */
  finds: boolean;
}

/** A pasted log adds nothing to a prompt's start and end, where the request is. */
const LONGEST_QUERY = 4000;
const PLAIN = { weight: 1, finds: true };
const PARTIAL_WEIGHT = 0.5;
const PARTICLE_WEIGHT = 0.15;

export const shortenQuery = (text: string): string =>
  text.length > LONGEST_QUERY ? `${text.slice(0, LONGEST_QUERY / 2)}\n${text.slice(-LONGEST_QUERY / 2)}` : text;

export function parseQuery(given: string): QueryTerm[] {
  const text = shortenQuery(given);
  const tokens = tokenize(text);
  const pairs = tokens.filter(({ kind, term }) => kind === "pair" && !hasParticle(term));
  const inPairs = new Set(pairs.flatMap(({ start }) => [start, start + 1]));
  const found = tokens.flatMap((token) => toQueryTerms(token, inPairs));
  const byTerm = groupBy([...found, ...findDateTerms(text)], ({ term }) => term);
  const terms = Array.from(byTerm.values(), mergeRepeats);
  return terms.some(({ finds }) => finds) ? terms : terms.map((term) => ({ ...term, finds: true }));
}

/** What someone searches for on purpose. Unlike a prompt, it means something even if it has only stop words. */
export function parseSearch(text: string): QueryTerm[] {
  const terms = parseQuery(text);
  if (terms.length > 0) return terms;
  const acronyms = new Set(findAcronyms(shortenQuery(text).toUpperCase()).map(({ term }) => term));
  return Array.from(acronyms, (term) => ({ ...PLAIN, term }));
}

export const isForAcronyms = (query: readonly QueryTerm[]): boolean => query[0]?.term.startsWith(ACRONYM_TERM) ?? false;

/** Saying a word again counts, but for less each time. */
function mergeRepeats(repeats: QueryTerm[]): QueryTerm {
  const first = repeats[0] as QueryTerm;
  const weight = (first.weight * 2 * repeats.length) / (repeats.length + 1);
  return { ...first, weight, finds: repeats.some(({ finds }) => finds) };
}

/** `inPairs` has the places of the characters that are in a likely word. */
function toQueryTerms(token: Token, inPairs: ReadonlySet<number>): QueryTerm[] {
  const { term, kind, start } = token;
  if (kind === "character") return [{ term, weight: PARTIAL_WEIGHT, finds: !inPairs.has(start) && !hasParticle(term) }];
  if (kind === "pair" && hasParticle(term)) return [{ term, weight: PARTICLE_WEIGHT, finds: false }];
  const prefixes = prefixTerms(token);
  const weight = PARTIAL_WEIGHT / prefixes.length;
  return [{ ...PLAIN, term }, ...prefixes.map((prefix) => ({ term: prefix, weight, finds: prefix === `^${term}` }))];
}

const MONTH = `(${MONTHS.join("|")})`;
const NAMED_DATE = new RegExp(
  `(?:\\b(\\d\\d?)(?:st|nd|rd|th)? (?:of )?)?\\b${MONTH}\\b(?: (\\d\\d?)(?:st|nd|rd|th)?\\b)?`,
  "gi",
);
const NUMERIC_DATE = /(?<!\d)(?:\d{4}-(\d\d)(?:-(\d\d))?|(\d\d?) ?月(?: ?(\d\d?) ?[日号])?)/g;

function findDateTerms(text: string): QueryTerm[] {
  const terms: QueryTerm[] = [];
  const addMonth = (date: string, month: number, day?: string): void => {
    terms.push({ ...PLAIN, term: monthTerm(month), date });
    if (day) terms.push({ ...PLAIN, term: dayTerm(month, Number(day)), date });
  };
  for (const [date] of text.matchAll(/(?<!\d)(?:19|20)\d\d(?!\d)/g))
    terms.push({ ...PLAIN, term: yearTerm(date), date });
  for (const { 0: date, 1: before, 2: name = "", 3: after, index } of text.matchAll(NAMED_DATE)) {
    const lead = text.slice(Math.max(0, index - 7), index);
    const isVerb = /^may$/i.test(date) && !/\b(?:in|of|since|last|from) $/i.test(lead);
    if (!isVerb) addMonth(date, MONTHS.indexOf(name.toLowerCase()) + 1, before ?? after);
  }
  for (const [date, month, day, cjkMonth, cjkDay] of text.matchAll(NUMERIC_DATE))
    addMonth(date, Number(month ?? cjkMonth), day ?? cjkDay);
  return terms;
}

/** The stretches of `text` that the query matches, in order and without overlaps. */
export function findMatches(text: string, query: readonly QueryTerm[]): [start: number, end: number][] {
  const wanted = new Set(query.filter(({ finds }) => finds).map(({ term }) => term));
  const ranges: [number, number][] = [];
  for (const token of isForAcronyms(query) ? findAcronyms(text) : tokenize(text)) {
    if (![token.term, ...prefixTerms(token)].some((term) => wanted.has(term))) continue;
    const last = ranges.at(-1);
    if (last && token.start <= last[1]) last[1] = Math.max(last[1], token.end);
    else ranges.push([token.start, token.end]);
  }
  return ranges;
}

/** The query's own words that an entry with `terms` matches. */
export function listMatchedWords(text: string, query: readonly QueryTerm[], terms: ReadonlySet<string>): string[] {
  const matched = query.filter(({ term }) => terms.has(term));
  const start = text.slice(0, LONGEST_QUERY);
  const words = findMatches(start, matched).map((range) => start.slice(...range));
  return [...new Set([...words, ...matched.flatMap(({ date }) => date ?? [])])];
}
