import { existsSync } from "node:fs";
import type { Entry } from "../core/entry.js";
import { MemoryError } from "../core/errors.js";
import type { PublicOperation } from "../core/operation.js";
import { modelIdPrefix } from "../core/replacements.js";
import type { Store } from "../core/store.js";
import type { Said } from "../messages/catalogue.js";
import { pathIn } from "../store/files.js";
import { noteRejected, type Proposal, readProposal, removeProposal, type Slot, scanInbox } from "../store/inbox.js";
import { saveProposal } from "../store/inbox-writes.js";
import { withLock } from "../store/lock.js";
import { readDocument, readMemory } from "../store/memory-file.js";
import { type Receipt, type WriteOptions, write } from "../write/write.js";
import { isOvertaken, targetOf, trialContext, tryOut } from "./trial.js";

/** A candidate, held against the memory as it is now. */
export interface Pending extends Proposal {
  /** The entry that it would update or remove. */
  current?: Entry;
  /** Why it no longer applies. */
  problem?: Said;
}

export interface Acceptance {
  receipt: Receipt;
  accepted: Proposal[];
  /** These no longer apply, and stay in the inbox. */
  steppedOver: Pending[];
}

type Stored = Proposal & { slot: Slot };

const readSlots = (store: Store, slots: readonly Slot[]): Stored[] =>
  slots.flatMap((slot) => {
    const candidate = readProposal(store, slot);
    return candidate ? { ...candidate, slot } : [];
  });

const bare = ({ slot: _slot, ...candidate }: Stored): Proposal => candidate;

const operationOf = ({ operation, target }: Proposal): PublicOperation =>
  "id" in operation && target ? { ...operation, id: target } : operation;

function findProposal(store: Store, given: string): Stored {
  const prefix = given.trim().toLowerCase();
  const slots = scanInbox(store).slots.filter(({ id }) => prefix && id.startsWith(prefix));
  const [found, other] = readSlots(store, slots);
  if (found && !other) return found;
  const cause = found ? "More than one candidate has an id that starts with" : "No candidate has the id";
  throw new MemoryError(
    found ? "ambiguous-id" : "unknown-candidate",
    `${cause} ${JSON.stringify(given.slice(0, 16))}.`,
    {
      hint: "Run `claude-mem inbox` for the ones that are waiting.",
    },
  );
}

/** @throws {MemoryError} unless each of `prefixes` starts the id of exactly one candidate. */
export const wholeIds = (store: Store, prefixes: readonly string[]): string[] => [
  ...new Set(prefixes.map((prefix) => findProposal(store, prefix).id)),
];

/** What waits in the inbox, oldest first; with `only`, just the candidate of that whole id. */
export async function listProposals(store: Store, only?: string): Promise<Pending[]> {
  const slots = scanInbox(store).slots.filter(({ id }) => id === (only ?? id));
  const candidates = readSlots(store, slots).map(bare);
  if (!candidates.some(({ operation }) => "id" in operation)) return candidates;
  const document = await readDocument(store);
  const context = await trialContext(store, document, candidates.map(operationOf));
  return candidates.map((candidate) => {
    const operation = operationOf(candidate);
    if (!("id" in operation)) return candidate;
    const trial = tryOut(document.entries, operation, context);
    return { ...candidate, current: targetOf(operation, trial), problem: trial.problem?.message };
  });
}

type Guard = Pick<WriteOptions, "approve">;

export interface AcceptOptions extends Guard {
  /** The user's wording, in place of the candidate's. */
  text?: string;
  dryRun?: boolean;
}

/** @throws {MemoryError} if it cannot be applied; it then stays in the inbox. */
export async function acceptProposal(
  store: Store,
  id: string,
  { text, dryRun, approve }: AcceptOptions = {},
): Promise<Receipt> {
  const candidate = findProposal(store, id);
  const operation = operationOf(candidate);
  const isEdited = text !== undefined && "text" in operation && text.trim() !== operation.text;
  if ("id" in operation) modelIdPrefix(operation.id);
  const receipt = await write(store, { command: "review", dryRun, approve }, () => {
    // Someone else may have rejected it while this waited for the lock.
    findProposal(store, candidate.id);
    return {
      operations: [isEdited ? { ...operation, text } : operation],
      proposals: isEdited ? [] : [bare(candidate)],
    };
  });
  if (dryRun) return receipt;
  // The wording that the user corrected must not come back.
  if (isEdited) noteRejected(store, candidate.slot);
  // Only now, so that a crash leaves it in both places; accepting it again changes nothing.
  removeProposal(store, candidate.slot);
  return receipt;
}

export interface AcceptAllOptions extends Guard {
  /** Whole ids; without them, everything that waits. */
  only?: readonly string[];
  /** Refuses them all if one no longer applies. */
  strict?: boolean;
  command?: string;
  dryRun?: boolean;
}

/** Accepts whatever still applies, oldest first, as one write that one `undo` takes back. */
export async function acceptAll(store: Store, options: AcceptAllOptions = {}): Promise<Acceptance> {
  const { only, strict, command = "review", dryRun, approve } = options;
  const wanted = only && new Set(only);
  await readMemory(store);
  const refused = new Map<string, string>();
  for (;;) {
    let [accepted, steppedOver]: [Stored[], (Stored & Pending)[]] = [[], []];
    try {
      const receipt = await write(store, { command, dryRun, approve }, ({ document, lookup, today }) => {
        [accepted, steppedOver] = [[], []];
        let entries: readonly Entry[] = document.entries;
        const slots = scanInbox(store).slots.filter(({ id }) => wanted?.has(id) ?? true);
        for (const candidate of readSlots(store, slots)) {
          const trial = tryOut(entries, operationOf(candidate), { today, ...lookup });
          if (strict && trial.problem) throw trial.problem;
          const isLate = !strict && isOvertaken(candidate, document.entries);
          const problem = isLate
            ? "A newer summary was written since."
            : (refused.get(candidate.id) ?? trial.problem?.message);
          if (problem) steppedOver.push({ ...candidate, problem });
          else {
            accepted.push(candidate);
            entries = trial.entries;
          }
        }
        // What was applied unasked was never reviewed, and undoing it is the review.
        return { operations: accepted.map(operationOf), proposals: command === "review" ? accepted.map(bare) : [] };
      });
      if (!dryRun) await settleInbox(store, accepted, steppedOver);
      return { receipt, accepted: accepted.map(bare), steppedOver: steppedOver.map(bare) };
    } catch (error) {
      const known = refused.size;
      if (error instanceof MemoryError && !strict) await noteRefusals(store, accepted, refused);
      if (refused.size === known) throw error;
    }
  }
}

/** Finds the candidates that plan well but cannot be written, such as a text nested too deep. */
async function noteRefusals(store: Store, candidates: readonly Stored[], refused: Map<string, string>): Promise<void> {
  for (const { id } of candidates) {
    await acceptProposal(store, id, { dryRun: true }).catch((error: unknown) => {
      if (!(error instanceof MemoryError)) throw error;
      refused.set(id, error.message);
    });
  }
}

async function settleInbox(
  store: Store,
  accepted: readonly Stored[],
  steppedOver: readonly (Stored & Pending)[],
): Promise<void> {
  for (const { slot } of accepted) removeProposal(store, slot);
  const newlyStale = steppedOver.filter(({ stale }) => !stale);
  if (newlyStale.length === 0) return;
  await withLock(store, async (lock) => {
    for (const { slot, problem: _problem, ...candidate } of newlyStale) {
      if (existsSync(pathIn(store, slot.name))) saveProposal(store, lock, slot, { ...candidate, stale: true });
    }
  });
}

/** Drops candidates for good: the same proposal is not captured again. One unknown id refuses them all. */
export async function rejectProposals(
  store: Store,
  ids: readonly string[],
  { dryRun = false }: { dryRun?: boolean } = {},
): Promise<Proposal[]> {
  const find = (): Stored[] => ids.map((id) => findProposal(store, id));
  if (dryRun) return find().map(bare);
  return withLock(store, async () =>
    find().map((candidate) => {
      noteRejected(store, candidate.slot);
      removeProposal(store, candidate.slot);
      return bare(candidate);
    }),
  );
}
