// Reads the proposals that wait in the inbox.
import { groupBy } from "../core/collections.js";
import { localDay } from "../core/dates.js";
import type { Entry } from "../core/entry.js";
import { MemoryError } from "../core/errors.js";
import type { PublicOperation } from "../core/operation.js";
import type { Section } from "../core/section.js";
import type { Store } from "../core/store.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/inbox.js";
import type { Proposal, Slot } from "../store/inbox.js";
import { readProposal, scanInbox } from "../store/inbox.js";
import { surveyInbox } from "../store/inbox-strays.js";
import { type Placement, placeProposals } from "./merged.js";

/** A proposal, with what it would do to the memory as it is now. */
export interface ListedProposal extends Proposal, Placement {
  /** The entry that it would update or remove. */
  current?: Entry;
  /** That entry as it was, if it has gone to the archive since. */
  former?: Entry;
  /** Where that entry stood, if it is gone. */
  section?: Section;
  /** Why it no longer applies. */
  problem?: Message;
  /** Why it is accepted only by name. */
  warning?: Message;
  /** The ids of the other proposals that would change the same entry. */
  rivals?: string[];
}

export type Stored = ListedProposal & { slot: Slot };

const listWaiting = (store: Store): Slot[] => scanInbox(store, surveyInbox(store).files).slots;

/** The waiting proposals whose ids are wanted, oldest first. */
export function readProposals(store: Store, isWanted: (id: string) => boolean): Stored[] {
  return listWaiting(store).flatMap((slot) => {
    const proposal = isWanted(slot.id) && readProposal(slot);
    return proposal ? { ...proposal, slot } : [];
  });
}

export const withoutSlot = ({ slot: _slot, ...proposal }: Stored): ListedProposal => proposal;

export function withBranches(
  store: Store,
  proposals: readonly ListedProposal[],
  isWholeInbox?: boolean,
): ListedProposal[] {
  const placements = placeProposals(store, proposals, isWholeInbox);
  return proposals.map((proposal) => ({ ...proposal, ...placements.get(proposal.id) }));
}

/** Proposals about one entry follow the first of them. */
export function putRivalsTogether(proposals: readonly ListedProposal[]): ListedProposal[] {
  const groups = groupBy(proposals, ({ id, target }) => (target ? `about ${target}` : id));
  return [...groups.values()].flatMap((group) => {
    if (group.length === 1) return group;
    return group.map((own) => ({ ...own, rivals: group.filter((other) => other !== own).map(({ id }) => id) }));
  });
}

export function operationOf({ operation, target, time }: Proposal): PublicOperation {
  const aimed = "id" in operation && target ? { ...operation, id: target } : operation;
  // A fact held on the day on which it was proposed, and the code may have moved on while it waited.
  const isFact = aimed.op === "add" || (aimed.op === "update" && aimed.text !== "");
  const day = Date.parse(time) ? localDay(new Date(time)) : "";
  return isFact && day && day < localDay(new Date()) ? { ...aimed, date: aimed.date ?? day } : aimed;
}

export function findProposal(store: Store, given: string): Stored {
  const prefix = given.trim().toLowerCase();
  const [found, other] = readProposals(store, (id) => prefix !== "" && id.startsWith(prefix));
  if (found && !other) return found;
  const id = JSON.stringify(given.slice(0, 16));
  if (found) throw new MemoryError("ambiguous-id", say.ambiguousId({ id }));
  throw new MemoryError("unknown-candidate", say.unknownId({ id }));
}

/** @throws {MemoryError} unless each of `prefixes` starts the id of exactly one proposal. */
export const wholeIds = (store: Store, prefixes: readonly string[]): string[] => [
  ...new Set(prefixes.map((prefix) => findProposal(store, prefix).id)),
];

export const waitingIds = (store: Store): string[] => listWaiting(store).map(({ id }) => id);
