/** The text that `splitFacts` parts into `facts`. */
export const joinFacts = (facts: readonly string[]): string =>
  facts.map((fact) => `${facts.length > 1 ? "- " : ""}${fact.trim()}`).join("\n");
