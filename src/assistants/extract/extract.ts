import { describeError, MemoryError, toMemoryError } from "../../core/errors.js";
import type { Store } from "../../core/store.js";
import { type Capture, captureAnyReply } from "../../inbox/inbox.js";
import { type Proposal, readProposal, removeProposal, scanInbox } from "../../store/inbox.js";
import { withLock } from "../../store/lock.js";
import { readSettings } from "../../store/settings.js";
import { noteFailure } from "./last-failure.js";
import { ask, chooseProvider, type Provider } from "./models.js";
import type { Reading } from "./news.js";
import { buildRequest } from "./request.js";

export interface ExtractOptions {
  with?: string;
  model?: string;
  dryRun?: boolean;
  /** Called before each request leaves. They count from 1. */
  onAsk?(provider: Provider, number: number): void;
}

/**
 * Has a model pick what is worth keeping from each part in turn, and puts that in the inbox.
 * After a failure, the next run starts at the part that failed.
 */
export async function extract(store: Store, reading: Reading, options: ExtractOptions): Promise<Capture | undefined> {
  const { parts } = reading;
  const { dryRun } = options;
  let total: Capture | undefined;
  let proposed = waitingAmong(store, reading.proposed);
  for (const [index, { text, markRead }] of parts.entries()) {
    try {
      const request = await buildRequest(store, text, { number: index + 1, count: parts.length, proposed, dryRun });
      const capture = await askAndCapture(store, request, reading, index + 1, options);
      // Each summary covers the parts before it too.
      const outdated = capture.captured.some(isSummary) ? proposed.filter(isSummary) : [];
      if (!dryRun && outdated.length > 0) await withdraw(store, outdated);
      proposed = merged(proposed, capture.captured);
      total = total ? combined(total, capture) : capture;
      if (!dryRun) {
        // The answer may have revised or taken back earlier proposals.
        proposed = waitingAmong(store, idsOf(proposed));
        if (!total.receipt) total.captured = waitingAmong(store, idsOf(total.captured));
        markRead(index + 1 < parts.length ? idsOf(proposed) : []);
      }
    } catch (thrown) {
      if (dryRun) throw thrown;
      const error = index > 0 ? withProgress(toMemoryError(thrown), index, reading) : thrown;
      noteFailure(store, describeError(error));
      throw error;
    }
  }
  if (total && !dryRun) noteFailure(store, "");
  return total;
}

async function askAndCapture(
  store: Store,
  request: string,
  { host }: Reading,
  number: number,
  options: ExtractOptions,
): Promise<Capture> {
  const { extractWith, extractModel } = readSettings(store);
  const provider = chooseProvider(options.with ?? extractWith, host);
  // The model in the settings is one of the provider in the settings.
  const isAsSet = !extractWith || provider === extractWith.trim().toLowerCase();
  options.onAsk?.(provider, number);
  const reply = await ask(provider, request, options.model ?? (isAsSet ? extractModel : undefined));
  return captureAnyReply(store, reply, `extract:${provider}`, options).catch((error: unknown) => {
    if (!(error instanceof MemoryError) || error.details.file) throw error;
    throw new MemoryError(error.code, `The model's answer cannot be used. ${error.message}`, {
      hint: "Run it again, or choose another model with --with or --model.",
    });
  });
}

function withProgress({ code, message, details }: MemoryError, done: number, reading: Reading): MemoryError {
  const next = reading.hasBookmark
    ? "the next run, without --all, goes on from there"
    : "a pipe is read anew each time";
  const progress = `That was request ${done + 1} of ${reading.parts.length}. Earlier proposals are kept; ${next}.`;
  return new MemoryError(code, message, { ...details, hint: `${details.hint} ${progress}` });
}

const idsOf = (candidates: readonly Proposal[]): string[] => candidates.map(({ id }) => id);

const isSummary = ({ operation }: Proposal): boolean => operation.op === "summary";

const waitingAmong = (store: Store, ids: readonly string[]): Proposal[] =>
  scanInbox(store)
    .slots.filter(({ id }) => ids.includes(id))
    .flatMap((slot) => readProposal(store, slot) ?? []);

const withdraw = (store: Store, candidates: readonly Proposal[]): Promise<void> =>
  withLock(store, async () => {
    for (const slot of scanInbox(store).slots) {
      if (candidates.some(({ id }) => id === slot.id)) removeProposal(store, slot);
    }
  });

/** A later proposal takes the place of the same one, of one about the same entry, and a summary that of a summary. */
function merged(earlier: readonly Proposal[], later: readonly Proposal[]): Proposal[] {
  const subjectOf = (candidate: Proposal): string =>
    isSummary(candidate) ? "summary" : (candidate.target ?? candidate.id);
  const subjects = new Set(later.map(subjectOf));
  return [...earlier.filter((candidate) => !subjects.has(subjectOf(candidate))), ...later];
}

function combined(earlier: Capture, later: Capture): Capture {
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
  return { captured: merged(earlier.captured, later.captured), skipped, notices, receipt };
}
