import { stem } from "porter2";
import { MONTHS } from "../core/dates.js";
import { visitWords } from "../core/words.js";
import { CJK_COMMON, CJK_PARTICLES, IRREGULAR_FORMS, STOP_WORDS } from "./vocabulary.js";

/** A searchable piece of a text, and where it is. */
export interface Token {
  term: string;
  /** A word's stem; two CJK characters, since most of their words are that long; or one. */
  kind: "word" | "pair" | "character";
  start: number;
  end: number;
}

const CAMEL_PART = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;

const stems = new Map<string, string>();
const REMEMBERED_STEMS = 50_000;

function termOf(word: string): string {
  let term = stems.get(word);
  if (term === undefined) {
    const lower = (
      /[^\0-\x7f]/.test(word) ? word.normalize("NFKD").replace(/[\u0300-\u036f]/g, "") : word
    ).toLowerCase();
    term = STOP_WORDS.has(lower) ? "" : /^[a-z]{3,40}$/.test(lower) ? stem(IRREGULAR_FORMS.get(lower) ?? lower) : lower;
    if (stems.size < REMEMBERED_STEMS) stems.set(word, term);
  }
  return term;
}

export interface TermVisitor {
  word(term: string, start: number, end: number): void;
  /** One or two characters, which are the term as they stand. */
  cjk(start: number, end: number): void;
}

let commonCodes: Set<number> | undefined;

/** The terms that a search matches. No query has syntax. */
export function visitTerms(text: string, visitor: TermVisitor): void {
  const addWord = (word: string, start: number): void => {
    const term = termOf(word);
    if (term) visitor.word(term, start, start + word.length);
  };
  visitWords(text, {
    cjk({ length }, first) {
      commonCodes ??= new Set(Array.from(CJK_COMMON, (character) => character.charCodeAt(0)));
      for (let start = first, end = first + length; start < end; start++) {
        if (length === 1 || !commonCodes.has(text.charCodeAt(start))) visitor.cjk(start, start + 1);
        if (start + 1 < end) visitor.cjk(start, start + 2);
      }
    },
    word(word, start, ending) {
      if (ending === "t" && word.endsWith("n")) return;
      addWord(word, start);
      // OAuth2 is found by "oauth", and Next.js by "nextjs".
      const versioned = word.charCodeAt(word.length - 1) <= 57 && /^([A-Za-z]{2,})\d+$/.exec(word)?.[1];
      if (versioned && /.[A-Z]/.test(versioned)) addWord(versioned, start);
      if (text.startsWith(".js", start + word.length) && /^[A-Z]/.test(word)) addWord(`${word}js`, start);
      if (/[a-z][A-Z]|[A-Z]{2}[a-z]{2}|[A-Za-z]{3}\d/.test(word))
        for (const part of word.matchAll(CAMEL_PART)) addWord(part[0], start + part.index);
    },
  });
}

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  visitTerms(text, {
    word: (term, start, end) => tokens.push({ term, kind: "word", start, end }),
    cjk: (start, end) =>
      tokens.push({ term: text.slice(start, end), kind: end > start + 1 ? "pair" : "character", start, end }),
  });
  return tokens;
}

export const ACRONYM_TERM = "!";

/** Stop words in capitals, such as IT and US. Only a query that has no other word looks for these. */
export function findAcronyms(text: string): Token[] {
  const found = [...text.matchAll(/\b[A-Z]{2,}\b/g)].filter(([word]) => STOP_WORDS.has(word.toLowerCase()));
  return found.map(({ 0: word, index }) => ({
    term: ACRONYM_TERM + word,
    kind: "word",
    start: index,
    end: index + word.length,
  }));
}

export const hasParticle = (term: string): boolean =>
  CJK_PARTICLES.includes(term.charAt(0)) || CJK_PARTICLES.includes(term.at(-1) as string);

/** Words, and the pairs of CJK characters that may be one. */
export const listWords = (tokens: readonly Token[]): Token[] =>
  tokens.filter(({ kind, term }) => kind === "word" || (kind === "pair" && !hasParticle(term)));

const PREFIX_LENGTHS = [4, 6];

/** The starts of a word, through which "auth" finds "authentication" and a misspelt ending still counts. */
export const prefixTerms = ({ term, kind }: Pick<Token, "term" | "kind">): string[] =>
  kind === "word" && term.charCodeAt(0) > 57
    ? PREFIX_LENGTHS.filter((length) => term.length >= length).map((length) => `^${term.slice(0, length)}`)
    : [];

export const tagTerm = (tag: string): string => `#${tag.replace(/^#/, "").toLowerCase()}`;

/** What a path's term starts with, by what the path is to an entry. */
export const PATH_TERM = {
  /** One of its `paths`. */
  own: "=",
  /** The last part of one of those. */
  fileName: "~",
  /** Named in its text, perhaps without the leading folders. */
  named: "$",
  /** A folder that holds any of its paths. */
  folder: "/",
  /** The folder that one of its globs starts in. */
  glob: "*",
  /** A whole term: its `paths` exclude some files. */
  excluding: "=!",
};

/** The terms for a year, a month and a day, so that "in May" or "5月" finds what was written then. */
export const yearTerm = (year: string): string => `@${year}`;
export const monthTerm = (month: number): string => `@${MONTHS[month - 1]}`;
export const dayTerm = (month: number, day: number): string => `@${month}-${day}`;

export function dateTerms(date: string): string[] {
  const [month, day] = [Number(date.slice(5, 7)), Number(date.slice(8))];
  return [yearTerm(date.slice(0, 4)), monthTerm(month), dayTerm(month, day)];
}
