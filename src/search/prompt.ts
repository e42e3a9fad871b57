import { sep } from "node:path";
import { toProjectPath } from "../core/paths.js";
import { type QueryTerm, shortenQuery } from "./query.js";
import { quoteTerm } from "./quoted.js";
import { listWords, prefixTerms, type Token, tokenize } from "./terms.js";
import { COMMON_WORDS } from "./vocabulary.js";

export interface PromptWord extends Token {
  /** What it says about the topic, before its rarity is known. */
  weight: number;
  /** It may be what the prompt is about, which a common word never is. */
  isTopic: boolean;
  /** The number of its sentence or line. */
  sentence: number;
}

/** A prompt as the gate reads it. */
export interface Prompt {
  /** In lower case. */
  text: string;
  /** The same without its paths. */
  prose: string;
  words: PromptWord[];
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

  const tokens = listWords(tokenize(text));
  const isCommon = tokens.map((token) => isCommonWord(token, text));
  let sentence = 0;
  const words = tokens.map(({ term, kind, start, end }, at): PromptWord => {
    while (start >= (stops[sentence] ?? Infinity)) sentence++;
    // Two common Chinese words in a row make a third pair between them.
    const isBetween = isCommon[at - 1] && isCommon[at + 1] && tokens[at - 1]?.end === tokens[at + 1]?.start;
    const isTopic = !isCommon[at] && !isBetween;
    return { term, kind, start, end, weight: isTopic && !inFolder[start] ? 1 : WEAK, isTopic, sentence };
  });
  return {
    text: text.toLowerCase(),
    prose: prose.toLowerCase(),
    words,
    paths: [...paths].slice(0, MOST_PATHS),
    query: toQuery(words),
  };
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
function toQuery(words: readonly PromptWord[]): QueryTerm[] {
  if (!words.some(({ isTopic }) => isTopic)) return [];
  const terms = new Map<string, QueryTerm>();
  for (const word of words) {
    const { term, weight, isTopic } = word;
    if (weight <= (terms.get(term)?.weight ?? 0)) continue;
    terms.set(term, { term, weight, finds: true });
    const prefix = `^${term}`;
    if (isTopic && prefixTerms(word).includes(prefix))
      terms.set(prefix, { term: prefix, weight: weight / 2, finds: true });
  }
  for (let at = 0; at < words.length; at++) {
    const term = quoteTerm(words, at);
    if (term) terms.set(term, { term, weight: QUOTE_WEIGHT, finds: false });
  }
  return [...terms.values()];
}
