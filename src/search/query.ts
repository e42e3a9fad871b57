import { groupBy } from "../core/collections.js";
import { MONTHS } from "../core/dates.js";
import { dayTerm, monthTerm, prefixTerms, type Token, tokenize, yearTerm } from "./terms.js";
import { CJK_PARTICLES, CJK_SMALL_TALK, EVERYDAY_WORDS, SMALL_TALK } from "./vocabulary.js";

export interface QueryTerm {
  term: string;
  /** The words of the query, if it stands for a date. */
  date?: string;
  weight: number;
  /** An entry with this term is a result. The others only reorder results. */
  finds: boolean;
  /** It says what the query is about, so it counts towards relevance. */
  isTopic: boolean;
  /** How much it says about the topic: little for an everyday word, much for an acronym or identifier. */
  specificity?: number;
  /** It is capitalised in the middle of a sentence. */
  isName: boolean;
}

/** A pasted log adds nothing to a prompt's start and end, where the request is. */
const LONGEST_QUERY = 4000;
const QUESTION_FRAME = /\b(?:what|which) (?:kind|type|sort)s? of\b/gi;
const PLAIN = { weight: 1, finds: true, isTopic: false, isName: false };
const PARTIAL_WEIGHT = 0.5;
const EVERYDAY = 0.5;
const PARTICLE_WEIGHT = 0.15;

export function parseQuery(given: string): QueryTerm[] {
  const text =
    given.length > LONGEST_QUERY ? `${given.slice(0, LONGEST_QUERY / 2)}\n${given.slice(-LONGEST_QUERY / 2)}` : given;
  const tokens = tokenize(text.replace(QUESTION_FRAME, (frame) => " ".repeat(frame.length)));
  const withoutSmallTalk = text.replace(CJK_SMALL_TALK, (phrase) => " ".repeat(phrase.length));
  const pairs = tokens.filter(({ kind }) => kind === "pair");
  const findPlaces = (test: (term: string) => boolean): Set<number> =>
    new Set(pairs.flatMap(({ term, start }) => (test(term) ? [start, start + 1] : [])));
  const inPairs = findPlaces((term) => !hasParticle(term));
  const everyday = findPlaces((term) => EVERYDAY_WORDS.has(term));
  const found = tokens.flatMap((token) => toQueryTerms(token, text, { withoutSmallTalk, inPairs, everyday }));
  const byTerm = groupBy([...found, ...findDateTerms(text)], ({ term }) => term);
  const terms = Array.from(byTerm.values(), mergeRepeats);
  return terms.some(({ finds }) => finds) ? terms : terms.map((term) => ({ ...term, finds: true }));
}

/** Saying a word again counts, but for less each time. */
function mergeRepeats(repeats: QueryTerm[]): QueryTerm {
  const first = repeats[0] as QueryTerm;
  const weight = (first.weight * 2 * repeats.length) / (repeats.length + 1);
  return {
    ...first,
    weight,
    finds: repeats.some(({ finds }) => finds),
    isTopic: repeats.some(({ isTopic }) => isTopic),
  };
}

const hasParticle = (term: string): boolean =>
  CJK_PARTICLES.includes(term.charAt(0)) || CJK_PARTICLES.includes(term.at(-1) as string);

interface Surroundings {
  /** The query with Chinese small talk blanked. */
  withoutSmallTalk: string;
  /** The places of characters that are in a likely word, and in an everyday one. */
  inPairs: ReadonlySet<number>;
  everyday: ReadonlySet<number>;
}

function rateSpecificity(word: string, kind: Token["kind"]): number {
  if (EVERYDAY_WORDS.has(word.toLowerCase()) || /^\d\d$/.test(word)) return EVERYDAY;
  return kind === "word" && /.[A-Z]|[a-z]\d|[+#]/.test(word) ? 1.5 : 1;
}

function toQueryTerms(token: Token, text: string, { withoutSmallTalk, inPairs, everyday }: Surroundings): QueryTerm[] {
  const { term, kind, start, end } = token;
  const label = text.slice(start, end);
  const specificity = everyday.has(start) && everyday.has(end - 1) ? EVERYDAY : rateSpecificity(label, kind);
  const plain = { ...PLAIN, term, specificity };
  if (kind === "character")
    return [{ ...plain, weight: PARTIAL_WEIGHT, finds: !inPairs.has(start) && !hasParticle(term) }];
  if (kind === "pair" && hasParticle(term)) return [{ ...plain, weight: PARTICLE_WEIGHT, finds: false }];
  if (kind === "pair") return [{ ...plain, isTopic: withoutSmallTalk.slice(start, end) === label }];
  const isName = /^[A-Z][a-z]+$/.test(label) && /[a-z,] $/.test(text.slice(Math.max(0, start - 2), start));
  const prefixes = prefixTerms(token);
  const weight = PARTIAL_WEIGHT / prefixes.length;
  return [
    { ...plain, isName, isTopic: isName || !(SMALL_TALK.has(label.toLowerCase()) || /^\d$/.test(label)) },
    ...prefixes.map((prefix) => ({ ...plain, term: prefix, weight, finds: prefix === `^${term}` })),
  ];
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
  for (const token of tokenize(text)) {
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
