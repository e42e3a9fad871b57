// Decides what a prompt recalls unasked. The evidence for an entry is the rare words that the two share, what the entry
// quotes and the prompt repeats, and their files. It adds up to a relevance, which must reach 1.
import type { Entry } from "../core/entry.js";
import { measureWord, type Passage, type Prompt, type PromptTerm, phraseAt } from "./prompt.js";
import { listQuoted } from "./quoted.js";
import { rateRarity } from "./rarity.js";
import { tokensOf } from "./segment.js";
import { listWords, prefixTerms, type Token, tokenize } from "./terms.js";

/** The score by words that is enough alone, in a memory of up to 100 entries. */
const ENOUGH_WORDS = 0.64;
/** More entries hold more chance matches, so that score grows with this power of their number. */
const MEMORY_POWER = 0.08;
/** A longer passage or entry shares more words with anything, so a score is divided by this power of each length. */
const LENGTH_POWER = 0.4;
/** An entry's length counts from half to twice this many words. Any after those are late. */
const USUAL_ENTRY_LENGTH = 16;
/** The best sentence's share of the score. The whole prompt has the rest. */
const SENTENCE_SHARE = 0.4;
/** Any one word may be chance, so the best loses this share. An entry that has all of a passage's words gains it. */
const CHANCE_SHARE = 0.3;
/** For a word that follows the same word in both. */
const IN_PHRASE = 1.5;
/** For a word that only starts one of the entry, and one that comes late in a long entry. */
const PARTIAL_MATCH = 0.5;
/** A quotation of this many bytes is enough alone. It counts up to the second figure. */
const ENOUGH_QUOTED = 15;
const MOST_QUOTED = 40;
/** The overlap that is enough alone: that of a file which only a few entries are about. */
const ENOUGH_OVERLAP = 0.7;
/** Beside the best entry, only those with this share of its relevance are recalled. */
const NEAR_BEST = 0.8;

type FindRarity = (term: string) => number;

/** What an entry shares with a passage. */
interface Tally {
  sum: number;
  best: number;
  length: number;
  hasTopic: boolean;
}

/** Rates the relevance of an entry that has a given overlap with the files. The memory has `total` entries. */
export function makeJudge(
  prompt: Prompt,
  countEntries: (term: string) => number,
  total: number,
): (entry: Entry, overlap: number) => number {
  const enoughWords = ENOUGH_WORDS * Math.max(1, total / 100) ** MEMORY_POWER;
  const findRarity: FindRarity = (term) => rateRarity(countEntries(term), total);
  return (entry, overlap) => {
    const { worths, length } = matchWords(entry, prompt, findRarity);
    const timesUsual = Math.min(2, Math.max(0.5, length / USUAL_ENTRY_LENGTH));
    const words = scorePassages(worths, prompt.whole) / timesUsual ** LENGTH_POWER;
    return words / enoughWords + measureQuoted(entry, prompt) / ENOUGH_QUOTED + overlap / ENOUGH_OVERLAP;
  };
}

/** The worth of each of the prompt's terms that the entry has, and the entry's length in different words. */
function matchWords(
  entry: Entry,
  prompt: Prompt,
  findRarity: FindRarity,
): { worths: Map<PromptTerm, number>; length: number } {
  const words = listWords(tokensOf(entry));
  const worths = new Map<PromptTerm, number>();
  const seen = new Set<string>();
  let length = 0;
  function addMatch(term: string, strength: number): void {
    const asked = prompt.terms.get(term);
    if (!asked) return;
    const worth = asked.weight * findRarity(term) * strength * (length > 2 * USUAL_ENTRY_LENGTH ? PARTIAL_MATCH : 1);
    worths.set(asked, Math.max(worth, worths.get(asked) ?? 0));
  }
  function rateMatch(word: Token, at: number): number {
    if (!prompt.phrases.has(phraseAt(words, at))) return 1;
    if (word.kind === "word") return IN_PHRASE;
    // The pair that straddles two shared CJK words is no third one.
    return words[at - 1]?.end === words[at + 1]?.start && prompt.phrases.has(phraseAt(words, at + 1)) ? 0 : 1;
  }
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as Token;
    const { term } = word;
    if (prompt.terms.has(term)) addMatch(term, rateMatch(word, at));
    if (seen.has(term)) continue;
    for (const prefix of prefixTerms(word)) addMatch(prefix.slice(1), PARTIAL_MATCH);
    seen.add(term);
    length += measureWord(word);
  }
  return { worths, length };
}

/** The score in the whole prompt and in its best sentence or line. */
function scorePassages(worths: ReadonlyMap<PromptTerm, number>, whole: Passage): number {
  const tallies = new Map<Passage, Tally>();
  worths.forEach((worth, { passages, length, isTopic }) => {
    for (const passage of passages) {
      const tally = tallies.get(passage) ?? { sum: 0, best: 0, length: 0, hasTopic: false };
      tally.sum += worth;
      tally.best = Math.max(tally.best, worth);
      tally.length += length;
      tally.hasTopic ||= isTopic;
      tallies.set(passage, tally);
    }
  });
  let [ofWhole, ofSentence] = [0, 0];
  tallies.forEach(({ sum, best, length, hasTopic }, passage) => {
    if (!hasTopic) return;
    const fullLength = Math.max(1, passage.length);
    const gain = 1 + (CHANCE_SHARE * length) / fullLength;
    const score = ((sum - CHANCE_SHARE * best) * gain) / fullLength ** LENGTH_POWER;
    if (passage === whole) ofWhole = score;
    else ofSentence = Math.max(ofSentence, score);
  });
  return SENTENCE_SHARE * ofSentence + (1 - SENTENCE_SHARE) * ofWhole;
}

/** The bytes of the entry's longest quotation that the prompt repeats. A path counts as a file instead. */
function measureQuoted({ text }: Entry, prompt: Prompt): number {
  const isAsked = ({ term }: Token): boolean => prompt.terms.has(term);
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
