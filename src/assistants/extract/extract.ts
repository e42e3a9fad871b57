import { resolve } from "node:path";
import { explain, MemoryError, toMemoryError } from "../../core/errors.js";
import type { Store } from "../../core/store.js";
import { captureAnyReply } from "../../inbox/any-reply.js";
import type { Capture } from "../../inbox/capture.js";
import { say } from "../../messages/extract.js";
import { type Proposal, readProposal, scanInbox } from "../../store/inbox.js";
import { removeProposal, withInbox } from "../../store/inbox-writes.js";
import { noteFailure } from "./last-failure.js";
import { ask, chooseModel, type ModelOptions, refuseAnswer } from "./models.js";
import { buildRequest } from "./request.js";
import type { Unsent } from "./unsent.js";

interface ExtractOptions extends ModelOptions {
  dryRun?: boolean;
  /** Called before each request leaves. They count from 1. */
  onAsk?(provider: string, number: number): void;
}

/**
 * Has a model pick what is worth keeping from each part in turn, and puts that in the inbox.
 * After a failure, the next run starts at the part that failed.
 */
export async function extract(store: Store, unsent: Unsent, options: ExtractOptions): Promise<Capture | undefined> {
  const { parts } = unsent;
  const { dryRun } = options;
  const chat = unsent.hasBookmark ? resolve(unsent.file) : undefined;
  let total: Capture | undefined;
  let proposed = readWaiting(store, unsent.proposed);
  for (const [index, { text, markRead }] of parts.entries()) {
    try {
      const request = await buildRequest(store, text, { number: index + 1, count: parts.length, proposed, dryRun });
      const { provider, model } = chooseModel(store, options, unsent.assistant);
      options.onAsk?.(provider, index + 1);
      const reply = await ask(provider, request, model);
      const capture = await captureAnyReply(store, reply, `extract:${provider}`, { dryRun, chat }).catch(refuseAnswer);
      // Each summary covers the parts before it too.
      const outdated = capture.captured.some(isSummary) ? proposed.filter(isSummary) : [];
      if (!dryRun && outdated.length > 0) await withdraw(store, listIds(outdated));
      proposed = mergeProposals(proposed, capture.captured);
      total = total ? mergeCaptures(total, capture) : capture;
      if (!dryRun) {
        // The answer may have revised or taken back earlier proposals.
        proposed = readWaiting(store, listIds(proposed));
        if (!total.receipt) total.captured = readWaiting(store, listIds(total.captured));
        markRead(index + 1 < parts.length ? listIds(proposed) : []);
      }
    } catch (thrown) {
      if (dryRun) throw thrown;
      const error = index > 0 ? withProgress(toMemoryError(thrown), index, unsent) : thrown;
      noteFailure(store, error);
      throw error;
    }
  }
  if (total && !dryRun) noteFailure(store);
  return total;
}

function withProgress({ code, explanation, details }: MemoryError, done: number, unsent: Unsent): MemoryError {
  const values = { hint: explanation.hint, number: done + 1, count: unsent.parts.length };
  const hint = unsent.hasBookmark ? say.stoppedInFile(values) : say.stoppedInPipe(values);
  const { file, line, forModel } = details;
  return new MemoryError(code, explain(explanation.cause, hint), { file, line, forModel });
}

const listIds = (proposals: readonly Proposal[]): string[] => proposals.map(({ id }) => id);

const isSummary = ({ operation }: Proposal): boolean => operation.op === "summary";

const readWaiting = (store: Store, ids: readonly string[]): Proposal[] =>
  scanInbox(store)
    .slots.filter(({ id }) => ids.includes(id))
    .flatMap((slot) => readProposal(slot) ?? []);

const withdraw = (store: Store, ids: readonly string[]): Promise<void> =>
  withInbox(store, async (inbox) => {
    for (const slot of scanInbox(store).slots) if (ids.includes(slot.id)) removeProposal(inbox, slot);
  });

/** A later proposal takes the place of the same one, of one about the same entry, and a summary that of a summary. */
function mergeProposals(earlier: readonly Proposal[], later: readonly Proposal[]): Proposal[] {
  const nameSubject = (proposal: Proposal): string =>
    isSummary(proposal) ? "summary" : (proposal.target ?? proposal.id);
  const subjects = new Set(later.map(nameSubject));
  return [...earlier.filter((proposal) => !subjects.has(nameSubject(proposal))), ...later];
}

function mergeCaptures(earlier: Capture, later: Capture): Capture {
  const skipped = { ...earlier.skipped };
  for (const cause of Object.keys(skipped) as (keyof typeof skipped)[]) skipped[cause] += later.skipped[cause];
  const receipts = [earlier.receipt, later.receipt].filter((receipt) => receipt !== undefined);
  const last = receipts.at(-1);
  const receipt = last && {
    ...last,
    changed: receipts.some(({ changed }) => changed),
    changes: receipts.flatMap(({ changes }) => changes),
    notices: receipts.flatMap(({ notices }) => notices),
  };
  const notices = [...earlier.notices, ...later.notices];
  return { captured: mergeProposals(earlier.captured, later.captured), skipped, notices, receipt };
}
