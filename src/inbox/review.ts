// Accepts and rejects proposals.
import { MemoryError } from "../core/errors.js";
import type { PublicOperation } from "../core/operation.js";
import { modelIdPrefix } from "../core/replacements.js";
import type { Store } from "../core/store.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/inbox.js";
import type { Proposal } from "../store/inbox.js";
import { type HeldInbox, noteRejected, removeProposal, saveProposal, withInbox } from "../store/inbox-writes.js";
import { readMemory } from "../store/memory-file.js";
import { type Receipt, type WriteOptions, write } from "../write/write.js";
import { findContested, type Sorted, sortByApplicability } from "./applicability.js";
import {
  findProposal,
  type ListedProposal,
  operationOf,
  putRivalsTogether,
  readProposals,
  type Stored,
  wholeIds,
  withBranches,
  withoutSlot,
} from "./waiting.js";

/** A dry run takes no lock. */
const decide = <T>(store: Store, dryRun: boolean | undefined, action: (inbox?: HeldInbox) => Promise<T>): Promise<T> =>
  dryRun ? action() : withInbox(store, action);

interface Acceptance {
  receipt: Receipt;
  accepted: Proposal[];
  /** These no longer apply, or rule each other out, and stay in the inbox. */
  steppedOver: ListedProposal[];
}

type SaveOptions = Pick<WriteOptions, "approve" | "dryRun">;

interface AcceptOptions extends SaveOptions {
  /** The user's wording, in place of the proposal's. */
  text?: string;
  /** What to do in place of a proposal that no longer applies. */
  instead?: PublicOperation;
}

/** @throws {MemoryError} if it cannot be applied; it then stays in the inbox. */
export const acceptProposal = (store: Store, id: string, options: AcceptOptions = {}): Promise<Receipt> =>
  decide(store, options.dryRun, async (inbox) => {
    const { text, instead, dryRun, approve } = options;
    const proposal = findProposal(store, id);
    const operation = operationOf(proposal);
    const isEdited = text !== undefined && "text" in operation && text.trim() !== operation.text;
    const accepted = instead ?? (isEdited ? { ...operation, text } : operation);
    if ("id" in accepted) modelIdPrefix(accepted.id);
    const intent = { operations: [accepted], proposals: [withoutSlot(proposal)] };
    const receipt = await write(store, { command: "review", dryRun, approve }, () => intent);
    if (!inbox) return receipt;
    // The wording that the user corrected must not come back.
    if (accepted !== operation) noteRejected(inbox, proposal.slot);
    // Only now, so that a crash leaves it in both places; accepting it again changes nothing.
    removeProposal(inbox, proposal.slot);
    return receipt;
  });

interface AcceptAllOptions extends SaveOptions {
  /** Whole ids. */
  only: readonly string[];
  /** Refuses them all if one no longer applies. */
  strict?: boolean;
  command?: string;
}

/** Accepts whatever still applies, oldest first, as one write that one `undo` takes back. */
export const acceptAll = (store: Store, options: AcceptAllOptions): Promise<Acceptance> =>
  decide(store, options.dryRun, (inbox) => acceptApplicable(store, options, inbox));

async function acceptApplicable(store: Store, options: AcceptAllOptions, inbox?: HeldInbox): Promise<Acceptance> {
  const { only, strict, command = "review", dryRun, approve } = options;
  const wanted = new Set(only);
  const waiting = readProposals(store, (id) => wanted.has(id));
  // In another work tree, someone may have decided on one while this waited for the lock.
  if (strict && waiting.length < wanted.size) wholeIds(store, only);
  await readMemory(store);
  const refused = new Map<string, Message>();
  // When the write is refused, it is tried again without the proposals that caused that.
  for (;;) {
    let sorted: Sorted = { accepted: [], steppedOver: [] };
    try {
      const receipt = await write(store, { command, dryRun, approve }, (snapshot) => {
        snapshot.expect(waiting.map(operationOf));
        sorted = sortByApplicability(waiting, snapshot, refused, strict);
        const contested = findContested(sorted, snapshot, refused);
        const others = waiting.filter((proposal) => !contested.some(({ id }) => id === proposal.id));
        if (contested.length > 0) sorted = { ...sortByApplicability(others, snapshot, refused), contested };
        // What was applied unasked was never reviewed, and undoing it is the review.
        const proposals = command === "review" ? sorted.accepted.map(withoutSlot) : [];
        return { operations: sorted.accepted.map(operationOf), proposals };
      });
      if (inbox) updateInbox(inbox, sorted);
      const list = (proposals: Stored[]): ListedProposal[] => withBranches(store, proposals.map(withoutSlot));
      const rivals = putRivalsTogether(list(sorted.contested ?? [])).map((own) => ({
        ...own,
        warning: say.contested(),
      }));
      return { receipt, accepted: list(sorted.accepted), steppedOver: [...list(sorted.steppedOver), ...rivals] };
    } catch (error) {
      const known = refused.size;
      if (error instanceof MemoryError && !strict) await noteRefusals(store, sorted.accepted, refused);
      if (refused.size === known) throw error;
    }
  }
}

/** Finds the proposals that plan well but cannot be written, such as a text nested too deep. */
async function noteRefusals(store: Store, proposals: readonly Stored[], refused: Map<string, Message>): Promise<void> {
  for (const { id } of proposals) {
    await acceptProposal(store, id, { dryRun: true }).catch((error: unknown) => {
      if (!(error instanceof MemoryError)) throw error;
      refused.set(id, error.explanation.cause);
    });
  }
}

function updateInbox(inbox: HeldInbox, { accepted, steppedOver }: Sorted): void {
  for (const { slot } of accepted) removeProposal(inbox, slot);
  for (const { slot, problem: _problem, ...proposal } of steppedOver)
    if (!proposal.stale) saveProposal(inbox, slot, { ...proposal, stale: true });
}

function reject(inbox: HeldInbox, { slot, operation }: Stored): void {
  // A confirmation may be proposed again, since it is then about later code.
  if (operation.op !== "confirm") noteRejected(inbox, slot);
  removeProposal(inbox, slot);
}

/** Drops proposals for good: the same one is not captured again. One unknown id refuses them all. */
export const rejectProposals = (store: Store, ids: readonly string[], { dryRun = false } = {}): Promise<Proposal[]> =>
  decide(store, dryRun, async (inbox) => {
    const proposals = ids.map((id) => findProposal(store, id));
    if (inbox) for (const proposal of proposals) reject(inbox, proposal);
    return withBranches(store, proposals.map(withoutSlot));
  });
