import { hasCjk } from "../core/text.js";
import type { QueryTerm } from "./query.js";
import type { Ranking } from "./rank.js";

/** A request about someone or something that the memory never names is probably about something else. */
const UNKNOWN_NAME_COST = 4;
const UNKNOWN_PAIR_COST = 0.35;
/** Once one entry is clearly relevant, the next need less evidence. */
export const FOLLOWER_RELEVANCE = 0.65;

/**
 * Judges how far an entry with the given terms is about the query: from 1 up, it is worth recalling unasked. The
 * evidence needed grows with the query, since a longer one shares more words with anything by chance.
 */
export function makeRelevanceJudge(
  query: readonly QueryTerm[],
  { rarity, isKnown }: Ranking,
): (terms: ReadonlySet<string>) => number {
  const topics = query.filter(({ isTopic }) => isTopic);
  // However common a word is in this memory, it is still what the request is about.
  const worth = ({ term, specificity = 1 }: QueryTerm): number => (0.15 + 0.85 * rarity(term)) * specificity;
  // Most unknown pairs of CJK characters only straddle two words.
  const cost = (topic: QueryTerm): number =>
    Math.min(1, worth(topic)) * (!isKnown(topic.term) && hasCjk(topic.term) ? UNKNOWN_PAIR_COST : 1);
  const hasUnknownName = topics.some(({ term, isName }) => isName && !isKnown(term));
  const asked = topics.reduce((sum, topic) => sum + cost(topic), hasUnknownName ? UNKNOWN_NAME_COST : 0);
  const needed = 0.44 * Math.sqrt(asked) + 0.015 * asked + 0.005 * asked ** 2;
  return (terms) => {
    const matched = topics.filter(({ term }) => terms.has(term));
    const isSpecific = matched.length > 2 || matched.some(({ specificity = 1 }) => specificity >= 1);
    return isSpecific ? matched.reduce((sum, topic) => sum + worth(topic), 0) / needed : 0;
  };
}
