import type { QueryTerm } from "./query.js";
import type { Ranking } from "./rank.js";

/** A request about someone or something that the memory never names is probably about something else. */
const UNKNOWN_NAME_COST = 4;
/** Once one entry is clearly relevant, the next need less evidence. */
export const FOLLOWER_RELEVANCE = 0.65;

/**
 * Judges how far an entry with the given terms is about the query: from 1 up, it is worth recalling unasked. The
 * evidence needed grows with the query, since a longer one shares more words with anything by chance.
 */
export function relevanceTo(
  query: readonly QueryTerm[],
  { rarity, isKnown }: Ranking,
): (terms: ReadonlySet<string>) => number {
  const topics = query.filter(({ isTopic }) => isTopic);
  // However common a word is in this memory, it is still what the request is about.
  const worth = (term: string): number => 0.15 + 0.85 * rarity(term);
  const asked = topics.reduce(
    (sum, { term, isName }) => sum + (isName && !isKnown(term) ? UNKNOWN_NAME_COST : worth(term)),
    0,
  );
  const needed = 0.52 * Math.sqrt(asked) + 0.025 * asked;
  return (terms) => topics.reduce((sum, { term }) => sum + (terms.has(term) ? worth(term) : 0), 0) / (needed || 1);
}
