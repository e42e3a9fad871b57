import { looseKey } from "../core/loose-key.js";
import { estimateTokens } from "../core/text.js";
import { type Token, tokenize } from "../search/terms.js";
import { CHOICE, FILLER, PERSON, PREFERENCE, PRIVATE_MATTERS, STATE, SUPPOSITION } from "./personal-words.js";
import { sentencesOf, splitAt } from "./phrases.js";

/** A text this long is no coincidence inside another; "Use pnpm" would be. */
const DISTINCTIVE_TOKENS = 6;
/** So many shared words are no coincidence either. */
const DISTINCTIVE_WORDS = 3;
/** How much of a fact a retelling keeps. */
const KEPT_SHARE = 0.66;
/** "Allergy" and "allergic" have different stems. */
const STEM_LENGTH = 6;
/** How far after a person a fact about them is looked for. */
const REACH = 300;

const CLAUSE_END =
  /[,;:，；：()（）"“”「」—]|(?<!\w)['‘]|['’](?!\w)|\s(?:and|but|so|because|since|that|-)\s|因为|所以|但是|而且|由于/;
const QUOTATION = /["“「]([^"“”「」\n]+)["”」]/g;

/** A personal entry, or a part of one that can be repeated alone. */
interface Fact {
  text: string;
  key: string;
  /** Any text that contains it repeats it. */
  isDistinctive: boolean;
  /** It has the person for its subject, or is on a private matter. */
  isAboutPerson: boolean;
  terms: Set<string>;
  weight: number;
  matters: RegExp[];
}

interface Predicate {
  text: string;
  words: Token[];
}

interface Clause extends Predicate {
  key: string;
  /** What follows each mention of a person. */
  predicates: Predicate[];
}

/** A Chinese character is about half a word. */
const weigh = (words: readonly Token[]): number =>
  words.reduce((sum, { kind }) => sum + (kind === "word" ? 1 : 0.5), 0);
const blank = (match: string): string => " ".repeat(match.length);

/** The words that carry the fact, without who it is about. They are search's, since a retelling changes their forms. */
function wordsOf(text: string): Token[] {
  const bare = text
    .replace(PERSON, blank)
    .replace(FILLER, blank)
    .replace(/['’](?:s|m|re|ve|d|ll)\b/g, blank);
  // The parts of "macOS" are no further words.
  return tokenize(bare)
    .filter(({ kind, start }) => kind === "character" || (kind === "word" && !/[a-z\d]/i.test(bare[start - 1] ?? "")))
    .filter(({ start }, at, tokens) => start !== tokens[at - 1]?.start)
    .map((token) => ({ ...token, term: token.term.slice(0, STEM_LENGTH) }));
}

const distinct = (words: readonly Token[]): Token[] => [...new Map(words.map((word) => [word.term, word])).values()];

function toFact(text: string): Fact {
  const [key, words] = [looseKey(text), distinct(wordsOf(text))];
  const matters = PRIVATE_MATTERS.filter((matter) => matter.test(text));
  const hasPerson = text.search(PERSON) >= 0;
  return {
    text,
    key,
    isDistinctive: words.length > 0 && (estimateTokens(key) >= DISTINCTIVE_TOKENS || (hasPerson && matters.length > 0)),
    isAboutPerson: hasPerson || matters.length > 0,
    terms: new Set(words.map(({ term }) => term)),
    weight: weigh(words),
    matters,
  };
}

function factsOf(text: string): Fact[] {
  const sentences = sentencesOf(text);
  const clauses = sentences.flatMap((sentence) => splitAt(sentence, CLAUSE_END));
  const parts = [...sentences.map(toFact), ...clauses.map(toFact).filter(({ isAboutPerson }) => isAboutPerson)];
  const facts = [toFact(text), ...parts.filter(({ weight }) => weight >= 1)];
  return [...new Map(facts.map((fact) => [fact.key, fact])).values()];
}

function toClause(text: string): Clause {
  const supposed = text.search(SUPPOSITION);
  const predicates = Array.from(text.matchAll(PERSON), (match) => match.index + match[0].length)
    .filter((end) => supposed < 0 || supposed > end + 1)
    .map((end) => text.slice(end, end + REACH))
    .map((rest) => ({ text: rest, words: wordsOf(rest) }));
  return { text, key: looseKey(text), words: wordsOf(text), predicates };
}

/** Parts `words` into those that `fact` has too, with their weight, and the others. */
function compareWords(words: readonly Token[], fact: Fact): { shared: Token[]; weight: number; others: Token[] } {
  const shared = words.filter(({ term }) => fact.terms.has(term));
  return { shared, weight: weigh(distinct(shared)), others: words.filter(({ term }) => !fact.terms.has(term)) };
}

/** Whether the words that follow a person say `fact` of them. */
function isSaidOfPerson({ text, words }: Predicate, fact: Fact): boolean {
  const { shared, weight, others } = compareWords(words, fact);
  const othersBefore = (at: number): number => weigh(others.filter(({ start }) => start < at));
  const isState = STATE.test(text);
  // Chinese joins nouns with no space or ending, as in 用户过敏信息表, so only a short remark counts.
  if (!isState && /^(?!的)\p{Script=Han}/u.test(text) && othersBefore(Infinity) > 2) return false;
  for (const matter of fact.matters) {
    const at = text.search(matter);
    if (at >= 0 && othersBefore(at) <= (isState ? 2 : 0.5)) return true;
  }
  if (!shared[0] || weight < fact.weight * KEPT_SHARE) return false;
  // In "the user table…", the subject is a table.
  if (weight >= DISTINCTIVE_WORDS) return othersBefore(shared[0].start) <= 2;
  if (othersBefore(shared[0].start) >= 1) return false;
  return fact.matters.length > 0 || othersBefore(Infinity) <= (weight === fact.weight ? 1 : 0);
}

/** Whether `clause` says a fact about the person with no subject, or with a name for one. */
function isSaidWithoutPerson({ text, words }: Clause, fact: Fact): boolean {
  if (!fact.isAboutPerson || SUPPOSITION.test(text)) return false;
  const { shared, weight, others } = compareWords(words, fact);
  const isPrivate = fact.matters.some((matter) => matter.test(text));
  if (!shared[0] || (isPrivate ? weight < fact.weight * KEPT_SHARE : weight < Math.max(2, fact.weight))) return false;
  // "Use strict mode" is a project's rule, even if the person likes it too.
  if (!isPrivate && PREFERENCE.test(fact.text)) return false;
  const { start } = shared[0];
  const isName = (word: Token): boolean =>
    word.start < start && /^(?:[A-Z][a-z]+|[^\0-\x7f])$/.test(text.slice(word.start, word.end));
  if (others.length === 0) return true;
  if (!others.every(isName) || /^the\b/i.test(text)) return false;
  return isPrivate ? weigh(others) <= 2 : weigh(others) <= 1 && text.charCodeAt(0) < 128;
}

/** Tells whether a text repeats, quotes or retells one of `personal`. Sharing words with one is not enough. */
export function retellingTest(personal: readonly string[]): (text: string) => boolean {
  const facts = personal.flatMap(factsOf);
  return (text) => {
    const key = looseKey(text);
    const quotations = Array.from(text.matchAll(QUOTATION), ([, quoted = ""]) => looseKey(quoted));
    const parts = sentencesOf(text).flatMap((sentence) => [sentence, ...splitAt(sentence, CLAUSE_END)]);
    const clauses = [...new Set(parts)].map(toClause);
    const terms = new Set(clauses.flatMap(({ words }) => words.map(({ term }) => term)));
    const matters = new Set(PRIVATE_MATTERS.filter((matter) => matter.test(text)));
    return facts.some((fact) => {
      if (fact.key === key || quotations.includes(fact.key)) return true;
      const found = [...fact.terms].filter((term) => terms.has(term)).length;
      if (found <= fact.terms.size / 3 && !fact.matters.some((matter) => matters.has(matter))) return false;
      if (fact.isDistinctive && key.includes(fact.key)) return true;
      return clauses.some(
        (clause) =>
          (clause.key === fact.key && !CHOICE.test(fact.text)) ||
          isSaidWithoutPerson(clause, fact) ||
          clause.predicates.some((predicate) => isSaidOfPerson(predicate, fact)),
      );
    });
  };
}
