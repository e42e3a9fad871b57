import type { Entry } from "../core/entry.js";
import { attempt, MemoryError } from "../core/errors.js";
import { digest } from "../core/id.js";
import { MAX_MEMORY_BYTES } from "../core/limits.js";
import { keepsText, type PublicOperation, parseOperation } from "../core/operation.js";
import { cleanPaths, toProjectPath } from "../core/paths.js";
import { modelIdPrefix } from "../core/replacements.js";
import { MEMORY_FILE, type Store } from "../core/store.js";
import { excerpt, printable } from "../core/text.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/inbox.js";
import { readMemoryFences } from "../reply/memory-blocks.js";
import type { ReadOperations } from "../reply/operations.js";
import { holdBackPersonal, personalNotice, personalTest } from "../reply/personal-echo.js";
import { removeEchoes } from "../reply/remove-echoes.js";
import { maskMessage, maskSecrets, secretsByText } from "../secrets/secrets.js";
import { lookAtAllChanges } from "../store/change-version.js";
import { findCheckout, placeOf, readOrigin } from "../store/checkout.js";
import { readStoreFile } from "../store/files.js";
import { type Proposal, readProposal, type Slot, scanInbox } from "../store/inbox.js";
import { surveyInbox } from "../store/inbox-strays.js";
import { addProposals, type HeldInbox, removeProposal, saveProposal, withInbox } from "../store/inbox-writes.js";
import { withLock } from "../store/lock.js";
import { readDocument } from "../store/memory-file.js";
import { personalStoreFor } from "../store/personal.js";
import { noteReplacements, readReplacements } from "../store/replacements.js";
import { quotedRules } from "../store/rules.js";
import { readSettings } from "../store/settings.js";
import { trustListings } from "../store/stamps.js";
import type { Receipt } from "../write/write.js";
import { findElsewhere } from "./branches.js";
import { confirmRepeats } from "./confirm-repeats.js";
import { readPlanContext } from "./plan-proposal.js";
import { formerProposalId, proposalId, revise } from "./revise.js";

const MAX_OPERATIONS = 1000;

export interface Capture {
  /** What entered the inbox. */
  captured: Proposal[];
  /** How many operations were left out, by cause. */
  skipped: Record<"duplicate" | "rejected" | "secret" | "personal" | "empty", number>;
  /** What was changed or passed over in reading the reply. */
  notices: Message[];
  /** Under the `autoApply` setting, what went on into the memory. */
  receipt?: Receipt;
}

interface CaptureOptions {
  dryRun?: boolean;
  /** They wait in the inbox even under the `autoApply` setting. */
  needsReview?: boolean;
  /** The files that the chat has edited, relative to the project. */
  editedFiles?: readonly string[];
  /** Names the chat, whose later proposals replace its earlier ones. Without it, the source's on this branch do. */
  chat?: string;
}

/**
 * Puts the operations of a reply's `memory` blocks in the inbox.
 * @throws {MemoryError} if a block is cut off or malformed.
 */
export async function captureReply(
  store: Store,
  reply: string,
  source: string,
  editedFiles: readonly string[] = [],
): Promise<Capture> {
  // A fact that the memory has is not proposed, so a hook must not go by an entry that was edited by hand.
  lookAtAllChanges();
  const quoted = [...quotedRules(store), readStoreFile(store, MEMORY_FILE, MAX_MEMORY_BYTES) ?? ""];
  return capture(store, readMemoryFences(reply, quoted), source, { editedFiles, chat: source });
}

/** Puts operations in the inbox. Once this resolves, they are on the disk. */
export async function capture(
  store: Store,
  read: ReadOperations,
  source: string,
  options: CaptureOptions = {},
): Promise<Capture> {
  const { dryRun = false, editedFiles = [] } = options;
  const { operations, notices: removals } = await removeEchoes(store, read.operations);
  const notices = [...read.notices, ...removals];
  if (operations.length > MAX_OPERATIONS) throw new MemoryError("too-large", say.tooMany({ limit: MAX_OPERATIONS }));
  const skipped = { duplicate: 0, rejected: 0, secret: 0, personal: 0, empty: 0 };
  const result: Capture = { captured: [], skipped, notices: await Promise.all(notices.map(maskMessage)) };
  if (operations.length === 0) return result;
  const chat = excerpt(printable(await maskSecrets(source)));
  const sourced = operations.map((operation) => parseOperation({ ...operation, source: chat }));
  const safe = await dropPrivate(store, sourced, result);
  if (safe.length === 0) return result;
  const scoped = await withPaths(store, safe, editedFiles, result.notices);
  const proposer = { source: chat, chat: options.chat && digest(options.chat) };
  if (dryRun) await addNew(store, scoped, proposer, result);
  else await withInbox(store, (inbox) => addNew(store, scoped, proposer, result, inbox));
  if (dryRun || options.needsReview || result.captured.length === 0 || !readSettings(store).autoApply) return result;
  // A write looks at every file, even in a hook.
  trustListings(false);
  // They go through the inbox, so that any which cannot be applied waits there.
  const { acceptAll } = await import("./review.js");
  const { receipt } = await acceptAll(store, { only: result.captured.map(({ id }) => id), command: "capture" });
  const count = findElsewhere(store, scanInbox(store).slots).size;
  if (count > 0) result.notices.push(say.elsewhere({ count }));
  return { ...result, receipt };
}

/** The operations that hold no secret and nothing personal. The others are counted in `result`. */
async function dropPrivate(store: Store, operations: PublicOperation[], result: Capture): Promise<PublicOperation[]> {
  const texts = operations.map((operation) => printable(Object.values(operation).flat().join("\n")));
  const secrets = await secretsByText(texts);
  const secretFree = operations.filter((_, index) => !secrets.has(index));
  result.skipped.secret += secrets.size;
  if (!personalStoreFor(store)) return secretFree;
  const { kept, held } = holdBackPersonal(secretFree, await personalTest(store, (await readDocument(store)).entries));
  result.skipped.personal += held.length;
  result.notices.push(...held.map(personalNotice));
  return kept;
}

function findTarget(entries: readonly Entry[], given: string): Entry | undefined {
  const prefix = attempt(() => modelIdPrefix(given));
  return prefix ? entries.find(({ id }) => id.startsWith(prefix)) : undefined;
}

/** Each fact with its paths as the project names them or, if it has none, with the edited files that match its words. */
async function withPaths(
  store: Store,
  operations: readonly PublicOperation[],
  editedFiles: readonly string[],
  notices: Message[],
): Promise<PublicOperation[]> {
  const { root } = store;
  const entries = operations.some((operation) => "id" in operation) ? (await readDocument(store)).entries : [];
  const inferPaths =
    root && editedFiles.length > 0 ? (await import("./infer-paths.js")).makePathInferrer(root, editedFiles) : undefined;
  return operations.map((operation) => {
    if (!("text" in operation)) return operation;
    const { paths: given = [], ...rest } = operation;
    // Nobody is there to correct a path, and the fact is worth more than it.
    const outside = given.filter((path) => toProjectPath(path, root) === undefined);
    notices.push(...outside.map((path) => say.outsidePath({ path: excerpt(printable(path)) })));
    let paths = cleanPaths(
      given.filter((path) => !outside.includes(path)),
      root,
    );
    const target = "id" in operation ? findTarget(entries, operation.id) : undefined;
    // An empty list takes the entry's paths away, as it does in `apply`.
    if (operation.paths?.length === 0 && (target?.paths.length || keepsText(operation))) return operation;
    const isNewWording = target && target.text !== operation.text && !keepsText(operation);
    if (paths.length === 0 && inferPaths && (operation.op === "add" || isNewWording))
      paths = inferPaths(operation.text, target);
    return paths.length > 0 ? { ...rest, paths } : rest;
  });
}

/** Stores the proposals that are neither waiting nor rejected. Without the inbox, it only counts them. */
async function addNew(
  store: Store,
  operations: readonly PublicOperation[],
  proposer: Pick<Proposal, "source" | "chat">,
  { captured, skipped, notices }: Capture,
  inbox?: HeldInbox,
): Promise<void> {
  const { slots, rejected } = scanInbox(store, surveyInbox(store).files);
  const checkout = findCheckout(store);
  const origin = checkout && readOrigin(checkout);
  const { source, chat = origin && placeOf(origin) } = proposer;
  const isOwn = (proposal: Proposal): boolean => proposal.source === source && (proposal.chat ?? chat) === chat;
  // A memory that is being repaired still takes proposals.
  const document = await readDocument(store);
  const revision = revise(await confirmRepeats(store, document.entries, operations), {
    ...(await readPlanContext(store, document, operations)),
    source,
    time: new Date().toISOString(),
    entries: document.entries,
    replacements: readReplacements(store, source),
    readWaiting: () => slots.flatMap((slot) => readProposal(slot) ?? []).filter(isOwn),
  });
  skipped.duplicate += revision.duplicates;
  skipped.empty += revision.empty;
  notices.push(...revision.notices);

  const [waiting, refused] = [new Map(slots.map((slot) => [slot.id, slot])), new Set(rejected)];
  for (const made of revision.proposals) {
    const proposal = { ...made, chat, origins: origin && [origin] };
    const formerId = formerProposalId(proposal);
    const slot = waiting.get(proposal.id) ?? waiting.get(formerId);
    const earlier = slot && readProposal(slot);
    if (refused.has(proposal.id) || refused.has(formerId)) skipped.rejected++;
    else if (earlier && revision.amended.has(earlier.id)) {
      captured.push({ ...earlier, operation: proposal.operation });
      if (inbox) removeProposal(inbox, slot);
    } else if (
      earlier &&
      (earlier.id === proposal.id || proposalId(earlier.operation, earlier.target) === proposal.id)
    ) {
      skipped.duplicate++;
      if (inbox) noteRepeat(inbox, slot, earlier, proposal);
    } else {
      captured.push(proposal);
      if (inbox && slot?.id === proposal.id) removeProposal(inbox, slot);
    }
  }
  if (!inbox) return;
  addProposals(inbox, captured);
  for (const slot of slots) if (revision.withdrawn.has(slot.id)) withdraw(inbox, slot);
  if (revision.replacements.size > 0)
    await withLock(store, async () => noteReplacements(store, source, revision.replacements));
}

/** A proposal that another chat or branch repeats is theirs too. */
function noteRepeat(inbox: HeldInbox, slot: Slot, earlier: Proposal, repeat: Proposal): void {
  const places = earlier.origins?.map(placeOf);
  const added = repeat.origins?.filter((origin) => places && !places.includes(placeOf(origin))) ?? [];
  const seconder = earlier.seconder ?? (repeat.source === earlier.source ? undefined : repeat.source);
  if (added.length === 0 && seconder === earlier.seconder) return;
  saveProposal(inbox, slot, { ...earlier, seconder, origins: earlier.origins?.concat(added) });
}

/** A proposal that another chat has repeated stays, as that chat's. */
function withdraw(inbox: HeldInbox, slot: Slot): void {
  const proposal = readProposal(slot);
  const source = proposal?.seconder;
  if (!source) removeProposal(inbox, slot);
  else {
    const operation = parseOperation({ ...proposal.operation, source });
    saveProposal(inbox, slot, { ...proposal, operation, source, chat: undefined, seconder: undefined });
  }
}
