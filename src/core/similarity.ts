import { addTo } from "./collections.js";
import { normalize } from "./normalize.js";
import { visitWords } from "./words.js";

const FILLER = new Set(
  "a an the is are was were be been being to of in on at for by with and or it its as has have now".split(" "),
);

export const stem = (word: string): string => word.replace(/(?<=...)(?:ing|ed|e?s|e)$/, "");

/** The words of `text` that carry meaning, with pairs of characters for CJK. Unlike search terms, they keep "not" and need no stemmer. */
export function features(text: string): Set<string> {
  const found = new Set<string>();
  visitWords(normalize(text), {
    cjk(run) {
      for (let at = 0; at < Math.max(1, run.length - 1); at++) found.add(run.slice(at, at + 2));
    },
    word(word, _start, ending) {
      if (!FILLER.has(word)) found.add(stem(word));
      if (ending) found.add(ending);
    },
  });
  return found;
}

export interface Likeness<A, B> {
  left: A;
  right: B;
  /** Dice's coefficient of the two texts' features, from 0 to 1. */
  score: number;
  shared: number;
}

/** A feature that this many texts have says little about which one is meant, and would make the search quadratic. */
export const TOO_COMMON = 64;

/** So many close matches show that a text is one of a series, and more would only take time. */
export const MOST_COMPARED = 6;

interface Holder<T> {
  left: T;
  has: Set<string>;
  /** The turn of the text that it was last a candidate for, and the features that they share, common ones aside. */
  countedFor: number;
  shared: number;
}

/** Counts a feature, unless it is common, for its `holders` that are candidates. Given `candidates`, they all join. */
function countHolders<T>(holders: readonly Holder<T>[], turn: number, candidates?: Holder<T>[]): void {
  for (let at = 0; at < holders.length && at < TOO_COMMON; at++) {
    const holder = holders[at] as Holder<T>;
    if (candidates && holder.countedFor !== turn) {
      holder.countedFor = turn;
      holder.shared = 0;
      candidates.push(holder);
    }
    if (holders.length <= TOO_COMMON) holder.shared++;
  }
}

/** Each pair of one of `lefts` and one of `rights` that scores at least `least`, the best first. */
export function alike<A extends { text: string }, B extends { text: string }>(
  lefts: readonly A[],
  rights: readonly B[],
  least: number,
): Likeness<A, B>[] {
  if (lefts.length === 0 || rights.length === 0) return [];
  const holders = new Map<string, Holder<A>[]>();
  const byText = new Map<string, Set<string>>();
  for (const left of lefts) {
    const holder = { left, has: features(left.text), countedFor: -1, shared: 0 };
    byText.set(left.text, holder.has);
    for (const feature of holder.has) addTo(holders, feature, holder);
  }
  const pairs: Likeness<A, B>[] = [];
  rights.forEach((right, turn) => {
    const wanted = [...(byText.get(right.text) ?? features(right.text))];
    const lists = wanted.map((feature) => holders.get(feature) ?? []).sort((a, b) => a.length - b.length);
    // A text that scores `least` shares so many features that one of them is among these rarest.
    const rarest = Math.floor(wanted.length * (1 - least / (2 - least))) + 1;
    const common = wanted.filter((feature) => (holders.get(feature)?.length ?? 0) > TOO_COMMON);
    const candidates: Holder<A>[] = [];
    for (let at = 0; at < lists.length; at++)
      countHolders(lists[at] as Holder<A>[], turn, at < rarest ? candidates : undefined);
    for (const { left, has, shared: rare } of candidates) {
      let shared = rare;
      for (let at = 0; at < common.length; at++) if (has.has(common[at] as string)) shared++;
      const score = (2 * shared) / (has.size + wanted.length);
      if (score >= least) pairs.push({ left, right, score, shared });
    }
  });
  return pairs.sort((a, b) => b.score - a.score);
}

const VERB =
  /\s(?:is|are|was|were|has|have|runs?|uses?|lives?|go(?:es)?|works?|needs?|expires?|fails?|listens?|must|should|can|will)\s|已|正在|必须|需要|[是用在会]/;
const LONGEST_SUBJECT = 60;

/** Each text is about something that the other never mentions, however alike they go on. */
export function haveOtherSubjects(a: string, b: string): boolean {
  const isNewTo = (text: string, other: string): boolean => {
    const verb = text.slice(1, LONGEST_SUBJECT).search(VERB);
    if (verb < 0) return false;
    const known = features(other);
    return [...features(text.slice(0, verb + 1))].some((feature) => !known.has(feature));
  };
  return isNewTo(a, b) && isNewTo(b, a);
}

/** Pairs each new text with the dropped one that it clearly rewords, as git pairs renames. */
export function pairRewordings<A extends { text: string }, B extends { text: string }>(
  dropped: readonly A[],
  added: readonly B[],
): Map<B, A> {
  const pairs = new Map<B, A>();
  const taken = new Set<A>();
  for (const { left, right, score, shared } of alike(dropped, added, 0.6)) {
    // Two words in common are as likely to be two facts on one topic.
    if (pairs.has(right) || taken.has(left) || (shared < 3 && score < 0.8)) continue;
    if (haveOtherSubjects(left.text, right.text)) continue;
    pairs.set(right, left);
    taken.add(left);
  }
  return pairs;
}
