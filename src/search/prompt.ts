import { sep } from "node:path";
import { toProjectPath } from "../core/paths.js";
import { type QueryTerm, shortenQuery } from "./query.js";
import { quoteTerm } from "./quoted.js";
import { listWords, prefixTerms, type Token, tokenize } from "./terms.js";
import { COMMON_WORDS } from "./vocabulary.js";

/** The whole prompt, or one of its sentences or lines. */
export interface Passage {
  /** That of its different terms together. */
  length: number;
}

export interface PromptTerm {
  /** What it says about the topic, before its rarity is known. */
  weight: number;
  /** What it adds to the length of a passage. */
  length: number;
  /** It may be what the prompt is about, which a common word never is. */
  isTopic: boolean;
  /** Those that have it. */
  passages: Passage[];
}

/** A prompt as the gate reads it. */
export interface Prompt {
  /** In lower case. */
  text: string;
  /** The same without its paths. */
  prose: string;
  whole: Passage;
  terms: Map<string, PromptTerm>;
  /** Each two words in a row. */
  phrases: Set<string>;
  /** The files and folders that it names. */
  paths: string[];
  /** For finding the entries to judge. */
  query: QueryTerm[];
}

/** Of a common word, and of a folder's name within a path. */
const WEAK = 0.3;
/** Enough to bring an entry whose quotation the prompt starts among those that are judged. */
const QUOTE_WEIGHT = 4;
const MOST_PATHS = 10;
const PATH_OR_STOP = /[\w@.~/\\-]+|[\n!?。！？]/g;

/** CJK text has a pair for each character, and a word for every two. */
export const measureWord = ({ kind }: Token): number => (kind === "pair" ? 0.5 : 1);

export const phraseAt = (words: readonly Token[], at: number): string => `${words[at - 1]?.term} ${words[at]?.term}`;

/** Stemming the whole list would slow each run, so a stem is given back the endings that it may have lost. */
function isCommonWord({ term, start, end }: Token, text: string): boolean {
  // A small number is mostly a line, a count or a time.
  if (term.length <= 2 && Number(term) >= 0) return true;
  // A short stem keeps its e, so "car" is not from "care".
  const withE = term.length > 3 ? `${term}e` : term;
  const restored = term.endsWith("i") ? `${term.slice(0, -1)}y` : withE;
  return COMMON_WORDS.has(term) || COMMON_WORDS.has(restored) || COMMON_WORDS.has(text.slice(start, end).toLowerCase());
}

export function readPrompt(given: string, root?: string): Prompt {
  // The project's own folder says nothing, and may hold spaces.
  const text = root ? shortenQuery(given).replaceAll(root + sep, "./") : shortenQuery(given);
  const paths = new Set<string>();
  const inFolder = new Uint8Array(text.length);
  const stops: number[] = [];
  const prose = text.replace(PATH_OR_STOP, (piece: string, start: number) => {
    if (piece.endsWith(".") || "\n!?。！？".includes(piece)) stops.push(start + piece.length);
    const lastSlash = Math.max(piece.lastIndexOf("/"), piece.lastIndexOf("\\"));
    const path = lastSlash > 0 || piece.lastIndexOf(".", piece.length - 2) > 0 ? readPath(piece, root) : undefined;
    if (!path) return piece;
    paths.add(path);
    inFolder.fill(1, start, start + lastSlash + 1);
    return "\n";
  });

  const words = listWords(tokenize(text));
  const whole = { length: 0 };
  const terms = collectTerms(words, text, inFolder, stops, whole);
  return {
    text: text.toLowerCase(),
    prose: prose.toLowerCase(),
    whole,
    terms,
    phrases: new Set(words.map((_, at) => phraseAt(words, at))),
    paths: [...paths].slice(0, MOST_PATHS),
    query: toQuery(words, terms),
  };
}

/** Each different term, at the greatest weight that it has anywhere. A sentence ends at each of `stops`. */
function collectTerms(
  words: readonly Token[],
  text: string,
  inFolder: Uint8Array,
  stops: readonly number[],
  whole: Passage,
): Map<string, PromptTerm> {
  const terms = new Map<string, PromptTerm>();
  const isCommon = words.map((word) => isCommonWord(word, text));
  let [sentence, nextStop] = [{ length: 0 }, 0];
  words.forEach((word, at) => {
    for (; word.start >= (stops[nextStop] ?? Infinity); nextStop++) sentence = { length: 0 };
    // Two common Chinese words in a row make a third pair between them.
    const isBetween = isCommon[at - 1] && isCommon[at + 1] && words[at - 1]?.end === words[at + 1]?.start;
    const isTopic = !isCommon[at] && !isBetween;
    const term = terms.get(word.term) ?? { weight: 0, length: 0, isTopic, passages: [whole] };
    term.isTopic ||= isTopic;
    term.weight = Math.max(term.weight, isTopic && !inFolder[word.start] ? 1 : WEAK);
    term.length = term.weight * measureWord(word);
    if (term.passages.at(-1) !== sentence) term.passages.push(sentence);
    terms.set(word.term, term);
  });
  terms.forEach(({ passages, length }) => {
    for (const passage of passages) passage.length += length;
  });
  return terms;
}

function readPath(piece: string, root?: string): string | undefined {
  let end = piece.length;
  while (piece[end - 1] === ".") end--;
  const written = piece.slice(piece.startsWith("@") ? 1 : 0, end);
  if (!/[a-z][/\\]|\.[a-z]{1,6}$/.test(written)) return undefined;
  // A log from CI or a container has the project somewhere else, but its paths end the same.
  return toProjectPath(written, root) ?? toProjectPath(`./${written}`);
}

/** Empty for small talk, which has no topic. */
function toQuery(words: readonly Token[], terms: Prompt["terms"]): QueryTerm[] {
  if (!words.some(({ term }) => terms.get(term)?.isTopic)) return [];
  const query = new Map<string, QueryTerm>();
  const add = (term: string, weight: number): void => {
    query.set(term, { term, weight, finds: true });
  };
  words.forEach((word, at) => {
    const quote = quoteTerm(words, at);
    if (quote) add(quote, QUOTE_WEIGHT);
    if (query.has(word.term)) return;
    const { weight } = terms.get(word.term) as PromptTerm;
    add(word.term, weight);
    if (weight > WEAK && prefixTerms(word).includes(`^${word.term}`)) add(`^${word.term}`, weight / 2);
  });
  return [...query.values()];
}
