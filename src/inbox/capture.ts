import { MemoryError } from "../core/errors.js";
import { type PublicOperation, parseOperation } from "../core/operation.js";
import type { Store } from "../core/store.js";
import { excerpt, printable } from "../core/text.js";
import { localize, type Said } from "../messages/catalogue.js";
import { readMemoryFences } from "../reply/memory-blocks.js";
import { holdBackPersonal, personalNotice, personalTest } from "../reply/personal-echo.js";
import { maskSecrets, secretsByText } from "../secrets/secrets.js";
import { type Proposal, readProposal, removeProposal, scanInbox } from "../store/inbox.js";
import { addProposals } from "../store/inbox-writes.js";
import { type Lock, withLock } from "../store/lock.js";
import { readDocument, readMemorySource } from "../store/memory-file.js";
import { noteReplacements, readReplacements } from "../store/replacements.js";
import { quotedRules } from "../store/rules.js";
import { readSettings } from "../store/settings.js";
import type { Receipt } from "../write/write.js";
import { formerProposalId, proposalId, revise } from "./revise.js";
import { trialContext } from "./trial.js";

const MAX_OPERATIONS = 1000;

export interface Capture {
  /** What entered the inbox. */
  captured: Proposal[];
  /** How many operations were left out, by cause. */
  skipped: Record<"duplicate" | "rejected" | "secret" | "personal" | "empty", number>;
  /** What was changed or passed over in reading the reply. */
  notices: Said[];
  /** Under the `autoApply` setting, what went on into the memory. */
  receipt?: Receipt;
}

export interface CaptureOptions {
  dryRun?: boolean;
}

/**
 * Puts the operations of a reply's `memory` blocks in the inbox.
 * @throws {MemoryError} if a block is cut off or malformed.
 */
export async function captureReply(
  store: Store,
  reply: string,
  source: string,
  options?: CaptureOptions,
): Promise<Capture> {
  const { operations, notices } = readMemoryFences(reply, [...quotedRules(store), readMemorySource(store)]);
  return capture(store, operations, source, options, notices);
}

/** Puts operations in the inbox. Once this resolves, they are on the disk. */
export async function capture(
  store: Store,
  operations: readonly PublicOperation[],
  source: string,
  { dryRun = false }: CaptureOptions = {},
  notices: readonly Said[] = [],
): Promise<Capture> {
  if (operations.length > MAX_OPERATIONS) {
    throw new MemoryError("too-large", `The reply has more than the limit of ${MAX_OPERATIONS} operations.`, {
      hint: "Split it, or give it to `claude-mem apply`.",
    });
  }
  const result: Capture = {
    captured: [],
    skipped: { duplicate: 0, rejected: 0, secret: 0, personal: 0, empty: 0 },
    notices: [],
  };
  for (const notice of notices) result.notices.push(await maskSecrets(localize(notice)));
  if (operations.length === 0) return result;
  const chat = excerpt(printable(await maskSecrets(source)));
  const safe = await screen(store, operations, chat, result);
  if (safe.length === 0) return result;
  if (dryRun) await admit(store, safe, chat, result);
  else await withLock(store, (lock) => admit(store, safe, chat, result, lock));
  if (dryRun || result.captured.length === 0 || !readSettings(store).autoApply) return result;
  // Through the inbox even so: what cannot be applied then waits there.
  const { acceptAll } = await import("./review.js");
  const { receipt } = await acceptAll(store, { only: result.captured.map(({ id }) => id), command: "capture" });
  return { ...result, receipt };
}

/** The operations that hold no secret and nothing personal, each with its source. */
async function screen(
  store: Store,
  given: readonly PublicOperation[],
  source: string,
  { skipped, notices }: Capture,
): Promise<PublicOperation[]> {
  const operations = given.map((operation) => parseOperation({ ...operation, source }));
  const secrets = await secretsByText(
    operations.map((operation) => printable(Object.values(operation).flat().join("\n"))),
  );
  const isPersonal = await personalTest(store, (await readDocument(store)).entries);
  const { kept, held } = holdBackPersonal(
    operations.filter((_, index) => !secrets.has(index)),
    isPersonal,
  );
  skipped.secret += secrets.size;
  skipped.personal += held.length;
  notices.push(...held.map(personalNotice));
  return kept;
}

/** Stores the candidates that are neither waiting nor rejected. Without a lock, it only counts them. */
async function admit(
  store: Store,
  operations: readonly PublicOperation[],
  source: string,
  result: Capture,
  lock?: Lock,
): Promise<void> {
  const { captured, skipped, notices } = result;
  const { slots, rejected } = scanInbox(store);
  // A memory that is being repaired still takes proposals.
  const document = await readDocument(store);
  const revision = revise(operations, {
    ...(await trialContext(store, document, operations)),
    source,
    time: new Date().toISOString(),
    entries: document.entries,
    replacements: readReplacements(store, source),
    readWaiting: () => slots.flatMap((slot) => readProposal(store, slot) ?? []).filter((own) => own.source === source),
  });
  skipped.duplicate += revision.duplicates;
  skipped.empty += revision.empty;
  notices.push(...revision.notices);

  const [waiting, refused] = [new Map(slots.map((slot) => [slot.id, slot])), new Set(rejected)];
  for (const candidate of revision.candidates) {
    const earlier = waiting.get(candidate.id);
    const former = waiting.get(formerProposalId(candidate));
    if (refused.has(candidate.id) || refused.has(formerProposalId(candidate))) skipped.rejected++;
    else if ((earlier && readProposal(store, earlier)) || (former && isSame(readProposal(store, former), candidate)))
      skipped.duplicate++;
    else {
      captured.push(candidate);
      if (lock && earlier) removeProposal(store, earlier);
    }
  }
  if (!lock) return;
  addProposals(store, lock, captured);
  for (const slot of slots) if (revision.withdrawn.has(slot.id)) removeProposal(store, slot);
  noteReplacements(store, source, revision.replacements);
}

const isSame = (waiting: Proposal | undefined, { operation, target }: Proposal): boolean =>
  waiting !== undefined && proposalId(waiting.operation, waiting.target) === proposalId(operation, target);
