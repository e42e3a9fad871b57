import { existsSync } from "node:fs";
import type { Entry } from "../core/entry.js";
import { MemoryError } from "../core/errors.js";
import type { PublicOperation } from "../core/operation.js";
import { modelIdPrefix } from "../core/replacements.js";
import type { Store } from "../core/store.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/inbox.js";
import { pathIn } from "../store/files.js";
import type { Proposal, Slot } from "../store/inbox.js";
import { countForeign, noteRejected, readProposal, removeProposal, scanInbox } from "../store/inbox.js";
import { saveProposal } from "../store/inbox-writes.js";
import { withLock } from "../store/lock.js";
import { findMasks, makeMasker, typedTexts } from "../store/masks.js";
import { readDocument, readMemory } from "../store/memory-file.js";
import { type Receipt, type WriteOptions, write } from "../write/write.js";
import { hasNewerSummary, planOperation, readPlanContext, targetOf } from "./plan-proposal.js";

/** A proposal, with what it would do to the memory as it is now. */
export interface ListedProposal extends Proposal {
  /** The entry that it would update or remove. */
  current?: Entry;
  /** Why it no longer applies. */
  problem?: Message;
}

type Stored = ListedProposal & { slot: Slot };

/** The waiting proposals whose ids are wanted, oldest first. */
function readProposals(store: Store, isWanted: (id: string) => boolean): Stored[] {
  return scanInbox(store).slots.flatMap((slot) => {
    const proposal = isWanted(slot.id) && readProposal(store, slot);
    return proposal ? { ...proposal, slot } : [];
  });
}

const withoutSlot = ({ slot: _slot, ...proposal }: Stored): ListedProposal => proposal;

const operationOf = ({ operation, target }: Proposal): PublicOperation =>
  "id" in operation && target ? { ...operation, id: target } : operation;

function findProposal(store: Store, given: string): Stored {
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

export const waitingIds = (store: Store): string[] => scanInbox(store).slots.map(({ id }) => id);

/** What waits in the inbox, oldest first; with `only`, just the proposal of that whole id. */
export async function listProposals(store: Store, only?: string): Promise<ListedProposal[]> {
  const proposals = readProposals(store, (id) => id === (only ?? id)).map(withoutSlot);
  if (!proposals.some(({ operation }) => "id" in operation)) return proposals;
  const document = await readDocument(store);
  const context = await readPlanContext(store, document, proposals.map(operationOf));
  return proposals.map((proposal) => {
    const operation = operationOf(proposal);
    if (!("id" in operation)) return proposal;
    const planned = planOperation(document.entries, operation, context);
    return { ...proposal, current: targetOf(operation, planned), problem: planned.refusal?.explanation.cause };
  });
}

/** The inbox as it may be printed: a proposal is shown with the entry that it changes, which may hold a secret. */
export async function readMaskedInbox(store: Store): Promise<{ proposals: ListedProposal[]; foreign: number }> {
  const proposals = await listProposals(store);
  const shown = proposals.flatMap(({ operation, current }) => ["text" in operation ? operation : {}, current ?? {}]);
  const mask = makeMasker({ masked: await findMasks(shown.flatMap(typedTexts)) });
  const masked = proposals.map(({ operation, current, ...proposal }) => ({
    ...proposal,
    operation: "text" in operation ? mask(operation) : operation,
    current: current && mask(current),
  }));
  return { proposals: masked, foreign: countForeign(store) };
}

interface Acceptance {
  receipt: Receipt;
  accepted: Proposal[];
  /** These no longer apply, and stay in the inbox. */
  steppedOver: ListedProposal[];
}

type SaveOptions = Pick<WriteOptions, "approve" | "dryRun">;

interface AcceptOptions extends SaveOptions {
  /** The user's wording, in place of the proposal's. */
  text?: string;
}

/** @throws {MemoryError} if it cannot be applied; it then stays in the inbox. */
export async function acceptProposal(store: Store, id: string, options: AcceptOptions = {}): Promise<Receipt> {
  const { text, dryRun, approve } = options;
  const proposal = findProposal(store, id);
  const operation = operationOf(proposal);
  const isEdited = text !== undefined && "text" in operation && text.trim() !== operation.text;
  if ("id" in operation) modelIdPrefix(operation.id);
  const receipt = await write(store, { command: "review", dryRun, approve }, () => {
    // Someone else may have rejected it while this waited for the lock.
    findProposal(store, proposal.id);
    if (isEdited) return { operations: [{ ...operation, text }], proposals: [] };
    return { operations: [operation], proposals: [withoutSlot(proposal)] };
  });
  if (dryRun) return receipt;
  // The wording that the user corrected must not come back.
  if (isEdited) noteRejected(store, proposal.slot);
  // Only now, so that a crash leaves it in both places; accepting it again changes nothing.
  removeProposal(store, proposal.slot);
  return receipt;
}

interface AcceptAllOptions extends SaveOptions {
  /** Whole ids; without them, everything that waits. */
  only?: readonly string[];
  /** Refuses them all if one no longer applies. */
  strict?: boolean;
  command?: string;
}

/** Accepts whatever still applies, oldest first, as one write that one `undo` takes back. */
export async function acceptAll(store: Store, options: AcceptAllOptions = {}): Promise<Acceptance> {
  const { only, strict, command = "review", dryRun, approve } = options;
  const wanted = only && new Set(only);
  await readMemory(store);
  const refused = new Map<string, Message>();
  for (;;) {
    let [accepted, steppedOver]: [Stored[], Stored[]] = [[], []];
    try {
      const receipt = await write(store, { command, dryRun, approve }, ({ document, lookup }) => {
        [accepted, steppedOver] = [[], []];
        let entries: readonly Entry[] = document.entries;
        for (const proposal of readProposals(store, (id) => wanted?.has(id) ?? true)) {
          const planned = planOperation(entries, operationOf(proposal), lookup);
          if (strict && planned.refusal) throw planned.refusal;
          const cause = refused.get(proposal.id) ?? planned.refusal?.explanation.cause;
          const problem = !strict && hasNewerSummary(proposal, document.entries) ? say.newerSummary() : cause;
          if (problem) steppedOver.push({ ...proposal, problem });
          else {
            accepted.push(proposal);
            entries = planned.entries;
          }
        }
        // What was applied unasked was never reviewed, and undoing it is the review.
        const proposals = command === "review" ? accepted.map(withoutSlot) : [];
        return { operations: accepted.map(operationOf), proposals };
      });
      if (!dryRun) await updateInbox(store, accepted, steppedOver);
      return { receipt, accepted: accepted.map(withoutSlot), steppedOver: steppedOver.map(withoutSlot) };
    } catch (error) {
      const known = refused.size;
      if (error instanceof MemoryError && !strict) await noteRefusals(store, accepted, refused);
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

async function updateInbox(store: Store, accepted: readonly Stored[], steppedOver: readonly Stored[]): Promise<void> {
  for (const { slot } of accepted) removeProposal(store, slot);
  const newlyStale = steppedOver.filter(({ stale }) => !stale);
  if (newlyStale.length === 0) return;
  await withLock(store, async (lock) => {
    for (const { slot, problem: _problem, ...proposal } of newlyStale) {
      if (existsSync(pathIn(store, slot.name))) saveProposal(store, lock, slot, { ...proposal, stale: true });
    }
  });
}

/** Drops proposals for good: the same one is not captured again. One unknown id refuses them all. */
export function rejectProposals(store: Store, ids: readonly string[], { dryRun = false } = {}): Promise<Proposal[]> {
  const reject = async (): Promise<Proposal[]> => {
    const proposals = ids.map((id) => findProposal(store, id));
    for (const { slot, operation } of dryRun ? [] : proposals) {
      // A later confirmation is about later code.
      if (operation.op !== "confirm") noteRejected(store, slot);
      removeProposal(store, slot);
    }
    return proposals.map(withoutSlot);
  };
  return dryRun ? reject() : withLock(store, reject);
}
