// Which of several proposals can be accepted together.
import type { Entry } from "../core/entry.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/inbox.js";
import type { Snapshot } from "../write/write.js";
import { hasNewerSummary, planOperation } from "./plan-proposal.js";
import { operationOf, type Stored } from "./waiting.js";

export type Sorted = Record<"accepted" | "steppedOver", Stored[]> & { contested?: Stored[] };

/** Plans each proposal on what the accepted ones before it leave. If `strict`, the first refusal is thrown. */
export function sortByApplicability(
  waiting: readonly Stored[],
  { document, lookup }: Snapshot,
  refused: ReadonlyMap<string, Message>,
  strict?: boolean,
): Sorted {
  const sorted: Sorted = { accepted: [], steppedOver: [] };
  let entries: readonly Entry[] = document.entries;
  for (const proposal of waiting) {
    const planned = planOperation(entries, operationOf(proposal), lookup);
    if (strict && planned.refusal) throw planned.refusal;
    const cause = refused.get(proposal.id) ?? planned.refusal?.explanation.cause;
    const problem = !strict && hasNewerSummary(proposal, document.entries) ? say.newerSummary() : cause;
    if (problem) sorted.steppedOver.push({ ...proposal, problem });
    else {
      sorted.accepted.push(proposal);
      entries = planned.entries;
    }
  }
  return sorted;
}

/** The proposals about one entry of which each applies, but not after another. Only the user can choose among them. */
export function findContested(
  { accepted, steppedOver }: Sorted,
  { document, lookup }: Snapshot,
  refused: ReadonlyMap<string, Message>,
): Stored[] {
  const losers = steppedOver.filter(
    (proposal) =>
      proposal.target &&
      !refused.has(proposal.id) &&
      accepted.some(({ target }) => target === proposal.target) &&
      !planOperation(document.entries, operationOf(proposal), lookup).refusal,
  );
  const winners = accepted.filter(({ target }) => losers.some((loser) => loser.target === target));
  return [...winners, ...losers.map(({ problem: _problem, ...proposal }) => proposal)];
}
