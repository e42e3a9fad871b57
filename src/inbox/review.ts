import { groupBy } from "../core/collections.js";
import { localDay } from "../core/dates.js";
import { type Entry, shortId } from "../core/entry.js";
import { MemoryError } from "../core/errors.js";
import type { PublicOperation } from "../core/operation.js";
import { modelIdPrefix, notLive } from "../core/replacements.js";
import type { Section } from "../core/section.js";
import type { Store } from "../core/store.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/inbox.js";
import type { Proposal, Slot } from "../store/inbox.js";
import { listSlots, readProposal, scanInbox } from "../store/inbox.js";
import { surveyInbox } from "../store/inbox-strays.js";
import { type HeldInbox, noteRejected, removeProposal, saveProposal, withInbox } from "../store/inbox-writes.js";
import { findMasks, makeMasker, typedTexts } from "../store/masks.js";
import { readDocument, readMemory } from "../store/memory-file.js";
import { type Receipt, type Snapshot, type WriteOptions, write } from "../write/write.js";
import { type Placement, placeProposals } from "./merged.js";
import { findIntendedSection, hasNewerSummary, planOperation, readPlanContext, targetOf } from "./plan-proposal.js";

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

type Stored = ListedProposal & { slot: Slot };

const listWaiting = (store: Store): Slot[] => scanInbox(store, surveyInbox(store).files).slots;

/** A dry run takes no lock. */
const decide = <T>(store: Store, dryRun: boolean | undefined, action: (inbox?: HeldInbox) => Promise<T>): Promise<T> =>
  dryRun ? action() : withInbox(store, action);

/** The waiting proposals whose ids are wanted, oldest first. */
function readProposals(store: Store, isWanted: (id: string) => boolean): Stored[] {
  return listWaiting(store).flatMap((slot) => {
    const proposal = isWanted(slot.id) && readProposal(slot);
    return proposal ? { ...proposal, slot } : [];
  });
}

const withoutSlot = ({ slot: _slot, ...proposal }: Stored): ListedProposal => proposal;

function withBranches(store: Store, proposals: readonly ListedProposal[], isWholeInbox?: boolean): ListedProposal[] {
  const placements = placeProposals(store, proposals, isWholeInbox);
  return proposals.map((proposal) => ({ ...proposal, ...placements.get(proposal.id) }));
}

/** Proposals about one entry follow the first of them. */
function putRivalsTogether(proposals: readonly ListedProposal[]): ListedProposal[] {
  const groups = groupBy(proposals, ({ id, target }) => (target ? `about ${target}` : id));
  return [...groups.values()].flatMap((group) => {
    if (group.length === 1) return group;
    return group.map((own) => ({ ...own, rivals: group.filter((other) => other !== own).map(({ id }) => id) }));
  });
}

function operationOf({ operation, target, time }: Proposal): PublicOperation {
  const aimed = "id" in operation && target ? { ...operation, id: target } : operation;
  // A fact held on the day on which it was proposed, and the code may have moved on while it waited.
  const isFact = aimed.op === "add" || (aimed.op === "update" && aimed.text !== "");
  const day = Date.parse(time) ? localDay(new Date(time)) : "";
  return isFact && day && day < localDay(new Date()) ? { ...aimed, date: aimed.date ?? day } : aimed;
}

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

export const waitingIds = (store: Store): string[] => listWaiting(store).map(({ id }) => id);

/** What waits in the inbox, oldest first; with `only`, just the proposals of those whole ids. */
export async function listProposals(store: Store, only?: readonly string[]): Promise<ListedProposal[]> {
  const stored = readProposals(store, (id) => only?.includes(id) ?? true);
  const proposals = putRivalsTogether(withBranches(store, stored.map(withoutSlot), !only));
  if (!proposals.some(({ operation }) => operation.op !== "add")) return proposals;
  const document = await readDocument(store);
  // A broken archive file must not hide the inbox. Accepting is refused, and names the file.
  const context = await readPlanContext(store, document, proposals.map(operationOf)).catch(() =>
    readPlanContext(store, document, []),
  );
  return proposals.map((proposal) => {
    const operation = operationOf(proposal);
    if (hasNewerSummary(proposal, document.entries)) return { ...proposal, warning: say.newerSummary() };
    if (!("id" in operation)) return proposal;
    const planned = planOperation(document.entries, operation, context);
    const target = targetOf(operation, planned);
    // Where the text stays, the plan has the entry only as it would be afterwards.
    const current = document.entries.find(({ id }) => id === target?.id) ?? target;
    const former = current || !proposal.target ? undefined : context.findArchived(proposal.target).at(-1);
    const section = current ? undefined : (former?.section ?? findIntendedSection(proposal));
    const isSpent = former && operation.op === "remove";
    const refusal = planned.refusal ?? (isSpent ? notLive(shortId(former.id), document.entries, context) : undefined);
    return { ...proposal, current, former, section, problem: refusal?.explanation.cause };
  });
}

/** The inbox as it may be printed: a proposal is shown with the entry that it changes, which may hold a secret. */
export async function readMaskedInbox(
  store: Store,
  { dryRun = false } = {},
): Promise<{ proposals: ListedProposal[]; foreign: number }> {
  const { strays, distrusted } = surveyInbox(store);
  // Gathered, they outlive their work trees. A read-only checkout can still be read.
  if (strays.length > 0 && !dryRun) await withInbox(store, async () => {}).catch(() => {});
  const proposals = await listProposals(store);
  const shown = proposals.flatMap(({ operation, current }) => ["text" in operation ? operation : {}, current ?? {}]);
  const mask = makeMasker({ masked: await findMasks(shown.flatMap(typedTexts)) });
  const masked = proposals.map(({ operation, current, former: _former, ...proposal }) => ({
    ...proposal,
    operation: "text" in operation ? mask(operation) : operation,
    current: current && mask(current),
  }));
  return { proposals: masked, foreign: listSlots(distrusted).length };
}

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

type Sorted = Record<"accepted" | "steppedOver", Stored[]> & { contested?: Stored[] };

/** Plans each proposal on what the accepted ones before it leave. If `strict`, the first refusal is thrown. */
function sortByApplicability(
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
function findContested(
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
