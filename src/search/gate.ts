// Decides what a prompt recalls unasked. The evidence for an entry is the rare words that the two share, what the entry
// quotes and the prompt repeats, and their files. It adds up to a relevance, which must reach 1.
import { groupBy } from "../core/collections.js";
import type { Entry } from "../core/entry.js";
import type { Prompt, PromptWord } from "./prompt.js";
import { listQuoted } from "./quoted.js";
import { rateRarity } from "./rank.js";
import { tokensOf } from "./segment.js";
import { listWords, prefixTerms, type Token, tokenize } from "./terms.js";

/** The score by words that is enough alone, in a memory of up to 100 entries. */
const ENOUGH_WORDS = 0.68;
/** More entries hold more chance matches, so that score grows with this power of their number. */
const MEMORY_POWER = 0.08;
/** A longer passage shares more words with anything, so its score is divided by this power of its length. */
const LENGTH_POWER = 0.4;
/** So does a longer entry. This share of the divisor follows its length, from half to twice the usual words. */
const ENTRY_LENGTH_SHARE = 0.7;
const USUAL_ENTRY_LENGTH = 16;
/** The best sentence's share of the score. The whole prompt has the rest. */
const SENTENCE_SHARE = 0.3;
/** Any one word may be chance, so the best loses this share. */
const CHANCE_SHARE = 0.3;
/** What an entry gains for having all of a passage's words. */
const COVERAGE_GAIN = 0.3;
/** For a word that follows the same word in both, and for one that only starts a word of the entry. */
const IN_PHRASE = 1.5;
const AS_PREFIX = 0.5;
/** Most CJK pairs that no entry has only straddle two words, and add this little to a passage's length. */
const UNKNOWN_PAIR = 0.3;
/** A quotation of this many bytes is enough alone. It counts up to the second figure. */
const ENOUGH_QUOTED = 15;
const MOST_QUOTED = 40;
/** The overlap that is enough alone: that of a file which only a few entries are about. */
const ENOUGH_OVERLAP = 0.7;
/** Beside the best entry, only those with this share of its relevance are recalled. */
const NEAR_BEST = 0.8;

interface RatedWord extends Pick<PromptWord, "term" | "kind" | "isTopic" | "sentence"> {
  /** Its weight times its rarity. */
  worth: number;
  /** What it adds to the length of a passage. */
  length: number;
  phrase: string;
}

/** The prompt's words, with its length and that of each sentence. */
interface RatedPrompt {
  words: RatedWord[];
  length: number;
  sentenceLengths: Map<number, number>;
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
const phraseAt = (words: readonly Token[], at: number): string => `${words[at - 1]?.term} ${words[at]?.term}`;

/** For each different term, the greatest value that any of its words has, if that is above 0. */
function rateTerms<Word extends { term: string }>(words: readonly Word[], rate: (word: Word) => number): number[] {
  const values = new Map<string, number>();
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as Word;
    const value = rate(word);
    if (value > (values.get(word.term) ?? 0)) values.set(word.term, value);
  }
  return [...values.values()];
}

const measureLength = (words: readonly RatedWord[]): number => sum(rateTerms(words, ({ length }) => length));

const groupBySentence = (words: readonly RatedWord[]): [number, RatedWord[]][] => [
  ...groupBy(words, ({ sentence }) => sentence),
];

/** Rates the relevance of an entry that has a given overlap with the files. The memory has `total` entries. */
export function makeJudge(
  prompt: Prompt,
  countEntries: (term: string) => number,
  total: number,
): (entry: Entry, overlap: number) => number {
  const words = prompt.words.map(({ term, kind, weight, isTopic, sentence }, at): RatedWord => {
    const count = countEntries(term);
    const length = weight * (kind === "pair" && count === 0 ? UNKNOWN_PAIR : 1);
    const worth = weight * rateRarity(count, total);
    return { term, kind, isTopic, sentence, worth, length, phrase: phraseAt(prompt.words, at) };
  });
  const sentenceLengths = new Map(groupBySentence(words).map(([number, own]) => [number, measureLength(own)]));
  const rated = { words, length: measureLength(words), sentenceLengths };
  const enoughWords = ENOUGH_WORDS * Math.max(1, total / 100) ** MEMORY_POWER;
  return (entry, overlap) =>
    scoreWords(entry, rated) / enoughWords + measureQuoted(entry, prompt) / ENOUGH_QUOTED + overlap / ENOUGH_OVERLAP;
}

function scoreWords(entry: Entry, prompt: RatedPrompt): number {
  const own = listWords(tokensOf(entry));
  const terms = new Set(own.map(({ term }) => term));
  const prefixes = new Set(own.flatMap(prefixTerms).map((prefix) => prefix.slice(1)));
  const phrases = new Set(own.map((_, at) => phraseAt(own, at)));
  function rateMatch({ term, kind, worth, phrase }: RatedWord): number {
    if (!terms.has(term)) return worth * AS_PREFIX;
    // CJK pairs overlap, so a phrase already counts for more than its words.
    return kind === "word" && phrases.has(phrase) ? worth * IN_PHRASE : worth;
  }
  function scorePassage(shared: readonly RatedWord[], fullLength = 0): number {
    const length = Math.max(1, fullLength);
    if (!shared.some(({ isTopic }) => isTopic)) return 0;
    const values = rateTerms(shared, rateMatch);
    const gain = 1 + (COVERAGE_GAIN * measureLength(shared)) / length;
    return ((sum(values) - CHANCE_SHARE * Math.max(...values)) * gain) / length ** LENGTH_POWER;
  }
  const shared = prompt.words.filter(({ term }) => terms.has(term) || prefixes.has(term));
  const bySentence = groupBySentence(shared).map(([number, words]) =>
    scorePassage(words, prompt.sentenceLengths.get(number)),
  );
  const score =
    SENTENCE_SHARE * Math.max(0, ...bySentence) + (1 - SENTENCE_SHARE) * scorePassage(shared, prompt.length);
  // CJK text has a pair for each character, and a word for every two.
  const length = sum(rateTerms(own, ({ kind }) => (kind === "pair" ? 0.5 : 1)));
  const timesUsual = Math.min(2, Math.max(0.5, length / USUAL_ENTRY_LENGTH));
  return score / (1 - ENTRY_LENGTH_SHARE + ENTRY_LENGTH_SHARE * timesUsual);
}

/** The bytes of the entry's longest quotation that the prompt repeats. A path counts as a file instead. */
function measureQuoted({ text }: Entry, prompt: Prompt): number {
  const isAsked = ({ term }: Token): boolean => prompt.words.some((word) => word.term === term);
  let longest = 0;
  for (const quoted of listQuoted(text)) {
    const isRepeated = (quoted.includes(" ") ? prompt.text : prompt.prose).includes(quoted.toLowerCase());
    // As whole words: `port` is not in "report".
    if (isRepeated && listWords(tokenize(quoted)).every(isAsked))
      longest = Math.max(longest, Buffer.byteLength(quoted));
  }
  return Math.min(longest, MOST_QUOTED);
}

/** The items that pass, the most relevant first. */
export function keepRelevant<Item>(items: readonly Item[], rate: (item: Item) => number): Item[] {
  const rated = items.map((item) => ({ item, relevance: rate(item) })).sort((a, b) => b.relevance - a.relevance);
  const best = rated[0]?.relevance ?? 0;
  if (best < 1) return [];
  return rated.filter(({ relevance }) => relevance >= NEAR_BEST * best).map(({ item }) => item);
}
