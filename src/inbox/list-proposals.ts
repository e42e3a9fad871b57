import { shortId } from "../core/entry.js";
import { notLive } from "../core/replacements.js";
import type { Store } from "../core/store.js";
import { say } from "../messages/inbox.js";
import { listSlots } from "../store/inbox.js";
import { surveyInbox } from "../store/inbox-strays.js";
import { withInbox } from "../store/inbox-writes.js";
import { findMasks, makeMasker, typedTexts } from "../store/masks.js";
import { readDocument } from "../store/memory-file.js";
import { findIntendedSection, hasNewerSummary, planOperation, readPlanContext, targetOf } from "./plan-proposal.js";
import {
  type ListedProposal,
  operationOf,
  putRivalsTogether,
  readProposals,
  withBranches,
  withoutSlot,
} from "./waiting.js";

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
