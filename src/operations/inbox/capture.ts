import { MemoryError } from "../../errors.js";
import { readMemoryFences } from "../../markdown/reply/fences.js";
import type { Entry } from "../../memory/entry.js";
import { digest, entryId } from "../../memory/id.js";
import { normalize } from "../../memory/normalize.js";
import { cleanText, type PublicOperation, parseOperation } from "../../memory/operation.js";
import { excerpt, printable } from "../../memory/text.js";
import { maskSecrets, secretsByText } from "../../secrets/secrets.js";
import { type Candidate, readCandidate, removeCandidate, scanInbox } from "../../store/inbox.js";
import { addCandidates } from "../../store/inbox-writes.js";
import { type Lock, withLock } from "../../store/lock.js";
import { readDocument, readMemorySource } from "../../store/memory-file.js";
import { readSettings } from "../../store/settings.js";
import type { Store } from "../../store/store.js";
import { personalTest } from "../personal-echo.js";
import { quotedRules } from "../sources.js";
import type { Receipt } from "../write.js";
import { summaryIds, targetOf, trialContext, tryOut } from "./trial.js";

const MAX_OPERATIONS = 1000;

export interface Capture {
  /** What entered the inbox. */
  captured: Candidate[];
  /** How many operations were left out, by cause. */
  skipped: Record<"duplicate" | "rejected" | "secret" | "personal" | "empty", number>;
  /** What was changed or passed over in reading the reply. */
  notices: string[];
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
  notices: readonly string[] = [],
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
  for (const notice of notices) result.notices.push(await maskSecrets(notice));
  if (operations.length === 0) return result;
  const screened = await screen(store, operations, excerpt(printable(await maskSecrets(source))), result);
  if (screened.proposed.length + screened.affirmed.size === 0) return result;
  if (dryRun) admit(store, screened, result);
  else await withLock(store, async (lock) => admit(store, screened, result, lock));
  if (dryRun || result.captured.length === 0 || !readSettings(store).autoApply) return result;
  // Through the inbox even so: what cannot be applied then waits there.
  const { acceptAll } = await import("./review.js");
  const { receipt } = await acceptAll(store, { only: result.captured.map(({ id }) => id), command: "capture" });
  return { ...result, receipt };
}

interface Screened {
  proposed: Candidate[];
  /** The ids of entries that were proposed again as they are. */
  affirmed: Set<string>;
}

/** The operations that are safe, and news to the memory. */
async function screen(
  store: Store,
  given: readonly PublicOperation[],
  source: string,
  { skipped }: Capture,
): Promise<Screened> {
  const operations = given.map((operation) => parseOperation({ ...operation, source }));
  const secrets = await secretsByText(
    operations.map((operation) => printable(Object.values(operation).flat().join("\n"))),
  );
  // A memory that is being repaired still takes proposals.
  let entries: readonly Entry[] = (await readDocument(store)).entries;
  const isPersonal = await personalTest(store, entries);
  const context = await trialContext(store, operations);
  const time = new Date().toISOString();
  const [affirmed, over] = [new Set<string>(), summaryIds(entries)];
  const proposed = operations.flatMap((operation, index) => {
    const skip = (cause: keyof typeof skipped): [] => {
      skipped[cause]++;
      return [];
    };
    if (secrets.has(index)) return skip("secret");
    if (isPersonal(operation)) return skip("personal");
    const trial = tryOut(entries, operation, context);
    if (trial.problem?.code === "empty-text") return skip("empty");
    if (!trial.problem && trial.changes.every(({ kind }) => kind === "refreshed")) {
      if (operation.op === "add") affirmed.add(entryId(operation.section, cleanText(operation.text)));
      return skip("duplicate");
    }
    entries = trial.entries;
    // Purge looks for the text as the memory would hold it.
    const clean = "text" in operation ? { ...operation, text: cleanText(operation.text) } : operation;
    const target = targetOf(operation, trial)?.id;
    return {
      id: candidateId(clean, target),
      operation: clean,
      source,
      time,
      target,
      ...(operation.op === "summary" && { over }),
    };
  });
  return { proposed, affirmed };
}

/** A fact is the same fact whatever its section, tags or source. */
const candidateId = (operation: PublicOperation, target?: string): string =>
  digest(
    [
      operation.op,
      "id" in operation ? (target ?? operation.id) : "",
      "text" in operation ? normalize(operation.text) : "",
    ].join("\n"),
  );

/** Stores the candidates that are neither waiting nor rejected. Without a lock, it only counts them. */
function admit(store: Store, { proposed, affirmed }: Screened, { captured, skipped }: Capture, lock?: Lock): void {
  const { slots, rejected } = scanInbox(store);
  const [waiting, refused] = [new Map(slots.map((slot) => [slot.id, slot])), new Set(rejected)];
  const taken = new Set<string>();
  for (const candidate of proposed) {
    const earlier = waiting.get(candidate.id);
    if (refused.has(candidate.id)) skipped.rejected++;
    else if (taken.has(candidate.id) || (earlier && readCandidate(store, earlier))) skipped.duplicate++;
    else {
      taken.add(candidate.id);
      captured.push(candidate);
      if (lock && earlier) removeCandidate(store, earlier);
    }
  }
  if (!lock) return;
  addCandidates(store, lock, captured);

  // A chat that corrects itself knows only the entry's old id, so its last word on an entry replaces its earlier ones.
  const corrected = new Set(captured.flatMap(({ target }) => target ?? []));
  for (const slot of corrected.size + affirmed.size > 0 ? slots.filter(({ id }) => !taken.has(id)) : []) {
    const { target = "", operation } = readCandidate(store, slot) ?? {};
    if (corrected.has(target) || (operation?.op === "remove" && affirmed.has(target))) removeCandidate(store, slot);
  }
}
