import type { Change } from "../core/change.js";
import { updatePairs } from "../core/contradictions.js";
import { localDay } from "../core/dates.js";
import type { Plan, PlanContext } from "../core/draft.js";
import { located, MemoryError } from "../core/errors.js";
import { alterations, type Operation } from "../core/operation.js";
import { plan } from "../core/plan.js";
import { replacementsIn, withCurrentIds } from "../core/replacements.js";
import { labelOf, MEMORY_FILE, type Store } from "../core/store.js";
import { checkSize, type MemoryDocument } from "../format/document.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/write.js";
import { type Archive, openArchive } from "../store/archive.js";
import { type ChangeNames, listChanges } from "../store/change-listing.js";
import { Overtaken } from "../store/commit.js";
import { commitRecorded, recover, type WriteRecord } from "../store/history.js";
import { nameAmongNested } from "../store/locate.js";
import { type Lock, withLock } from "../store/lock.js";
import { makeMasker } from "../store/masks.js";
import { cacheDocument, readDocument, refuseInvalidMemory } from "../store/memory-file.js";
import { lastShown } from "../store/notes.js";
import { isShared, makeToken, noteOpenFile, readOpenFile } from "../store/open-file.js";
import { planMarkers } from "../store/purge-markers.js";
import { noteReplacements, readReplacements } from "../store/replacements.js";
import { readProjectConfig } from "../store/settings.js";
import { trustListings } from "../store/stamps.js";
import { noteUse, recentlyUsed } from "../store/usage.js";
import { type View, withoutPurged } from "../store/view.js";
import { adviceOn, adviceOnSize } from "./advice.js";
import { type Rendered, renderPlan } from "./overflow.js";
import { maskReceipt, refuseSecrets } from "./refuse-secrets.js";
import { findRestated } from "./restated.js";
import { adviceOnSharing } from "./sharing-advice.js";

/** The memory as a write finds it, under the lock. */
export interface Snapshot {
  document: View;
  archive: Archive;
  lookup: PlanContext;
  today: string;
}

/** What a write is to do. */
export interface Intent extends Pick<WriteRecord, "digest" | "proposals"> {
  operations: readonly Operation[];
  /** A new memory.md to which the operations apply, and how its entries differ from the old one's. */
  replacement?: { document: MemoryDocument; changes: Change[] };
  /** Rebuilds the archive index even if the archive stays the same. */
  reindex?: boolean;
  /** Folds the change files into memory.md and the archive. */
  folds?: boolean;
  notices?: Message[];
  /** The texts come from a file or a block, so one that is stored already is not confirmed by them. */
  isCopied?: boolean;
}

export interface WriteOptions {
  /** Names the write in the log. */
  command: string;
  dryRun?: boolean;
  /** The chat whose model asks for the write, and may still use an id that it has replaced itself. */
  chat?: string;
  /** The write replaces memory.md, so the one that it finds may be invalid. */
  repairs?: boolean;
  /** Sees the receipt before anything is written, under the lock, and may throw to refuse it. */
  approve?(receipt: Receipt): void;
}

export interface Receipt {
  file: string;
  /** `file`, named so as to tell it from the memories above and below it. */
  path?: string;
  /** Whether any file differs, or would on a dry run. */
  changed: boolean;
  dryRun: boolean;
  changes: Change[];
  /** Advice, and what was skipped. */
  notices: Message[];
  lines: number;
}

type Decide = (snapshot: Snapshot) => Intent | Promise<Intent>;

const ATTEMPTS = 5;

/** Runs `action` under the lock, again if an editor saves in the middle of it. */
export function exclusively<T>(store: Store, action: (lock: Lock) => Promise<T>, attempt = 1): Promise<T> {
  return withLock(store, (lock) => {
    trustListings(false);
    recover(store, lock);
    return action(lock);
  }).catch((error: unknown) => {
    if (!(error instanceof Overtaken)) throw error;
    if (attempt < ATTEMPTS) return exclusively(store, action, attempt + 1);
    throw new MemoryError("busy", say.busy(), { file: labelOf(store) });
  });
}

/** The one write path: lock, read, plan, refuse secrets, splice, validate, write the archive and memory.md, receipt. */
export function write(store: Store, options: WriteOptions, decide: Decide): Promise<Receipt> {
  if (options.dryRun) return planAndCommit(store, options, decide);
  return exclusively(store, (lock) => planAndCommit(store, options, decide, lock));
}

/** Applies operations that are known beforehand. */
export const applyOperations = (
  store: Store,
  operations: readonly Operation[],
  options: WriteOptions,
): Promise<Receipt> => write(store, options, () => ({ operations }));

/** Writes all that the change files hold into memory.md and the archive, and deletes them. */
export const fold = (store: Store, { dryRun }: { dryRun?: boolean } = {}): Promise<Receipt> =>
  write(store, { command: "resolve --fold", dryRun }, () => ({ operations: [], folds: true }));

/** Where a write goes. What deals with change files is loaded only where there are any. */
async function chooseRenderer(
  store: Store,
  found: View,
  names: ChangeNames,
  { purged }: Plan,
  { folds }: Intent,
): Promise<typeof renderPlan> {
  // Change files are not applied to an invalid memory.md, so its repair knows nothing of them.
  if (found.findings.length > 0) return renderPlan;
  const hasChanges = names.pending.length + names.returned.length > 0;
  if (purged.length > 0 && hasChanges) {
    const { renderPurge } = await import("./divert.js");
    return (_, planned, context) => renderPurge(found, planned, names, context);
  }
  if (purged.length === 0 && !folds && store.root && readProjectConfig(store).values.pullRequests) {
    const { renderChange } = await import("./divert.js");
    return (base, planned, context) => renderChange(found, base, planned, names, context);
  }
  if (!hasChanges) return renderPlan;
  const { renderFold } = await import("./fold.js");
  return (base, planned, context) => renderFold(base, planned, names, context);
}

/** Without the lock, it only plans. */
async function planAndCommit(store: Store, options: WriteOptions, decide: Decide, lock?: Lock): Promise<Receipt> {
  const [file, today, now] = [labelOf(store), localDay(new Date()), new Date().toISOString()];
  const found = await readDocument(store);
  if (!options.repairs) refuseInvalidMemory(store, found);
  const archive = await openArchive(store);
  const names = listChanges(store);
  const hasChanges = names.pending.length + names.returned.length > 0;
  const changeFiles = hasChanges ? await import("../store/change-files.js") : undefined;
  const lookup = {
    today,
    now,
    root: store.root,
    findArchived: archive.find,
    findCopies: (prefix: string) => [
      ...(found.stored?.purged ?? []).filter(({ id }) => id.startsWith(prefix)),
      ...(changeFiles?.listChangeCopies(store) ?? []).filter(({ id }) => id.startsWith(prefix)),
      ...archive.findRecords(prefix).map(({ entry }) => entry),
    ],
    isShared: (name: string) => isShared(store, name),
    mask: makeMasker(found),
    readShown: () => lastShown(store),
  };
  const intent = await decide({ document: found, archive, lookup, today });
  const base = intent.replacement?.document ?? found;
  refuseInvalidMemory(store, base);

  const operations = options.chat
    ? withCurrentIds(intent.operations, base.entries, readReplacements(store, options.chat), lookup)
    : intent.operations;
  const restated = intent.isCopied ? [] : findRestated(base.entries, operations, lookup);
  const behind = restated.length > 0 ? (await import("../store/behind.js")).findBehind(store, restated) : undefined;
  const planned = plan(base.entries, operations, { ...lookup, behind });
  await refuseSecrets(intent.operations);
  planned.changes = [...(intent.replacement?.changes ?? []), ...planned.changes];
  const isTouched =
    planned.changes.length > 0 || base.source !== found.source || intent.reindex || (intent.folds && hasChanges);
  const destination = { today, token: makeToken(), readOpenFile: () => readOpenFile(store) };
  const used = (): Set<string> => recentlyUsed(store, today);
  const context = { store, command: options.command, archive, ...destination, reindex: intent.reindex, used };
  const render = isTouched && (await chooseRenderer(store, found, names, planned, intent));
  const rendered: Rendered = render
    ? located({ file }, () => render(base, planned, context))
    : { document: found, source: found.stored?.source, files: [], changes: [], notices: [] };

  const { changes } = rendered;
  const document = { ...rendered.document, stored: undefined, pairs: updatePairs(rendered.document.entries, found) };
  const stored = found.stored?.source ?? found.source;
  const after = rendered.source ?? document.source;
  located({ file }, () => checkSize(after));
  // The record has no purged text, which a merge may have brought back.
  const before = after === stored ? stored : withoutPurged(found);
  const memory = { name: MEMORY_FILE, before, during: null, after };
  const others = [...rendered.files, ...planMarkers(store, planned, document.entries, destination.token)];
  const files = [memory, ...others];
  const notices = [
    ...(intent.notices ?? []),
    ...alterations(operations),
    ...rendered.notices,
    ...adviceOn(changes, document, lookup),
    ...(await adviceOnSize(store, found, document)),
    ...(await adviceOnSharing(store, files)),
  ];
  const changed = files.some(({ before, after }) => before !== after) || planned.purged.length > 0;
  const written = labelOf(store, rendered.changeFile);
  const unmasked = {
    file: written,
    path: nameAmongNested(store, written),
    changed,
    dryRun: options.dryRun ?? false,
    changes,
    notices,
    lines: document.lineCount,
  };
  options.approve?.(unmasked);
  const receipt = await maskReceipt(unmasked, found);
  if (!lock || !changed) return receipt;

  const isPurge = changes.some(({ kind }) => kind === "purged");
  const { digest, proposals } = intent;
  const view = rendered.source === undefined ? undefined : document.source;
  // An undo of a write to a change file does not depend on memory.md.
  const recorded = view !== undefined && after === stored ? others : files;
  const record = isPurge
    ? { changes: [], files: [] }
    : { changes: receipt.changes, files: recorded, view, digest, proposals };
  const onDisk = { ...memory, before: stored };
  commitRecorded(store, lock, [onDisk, ...others], { time: now, command: options.command, ...record });
  if (rendered.changeFile) noteOpenFile(store, rendered.changeFile, "change");
  else if (rendered.files.length > 0) noteOpenFile(store, rendered.openFile);
  // A purge renumbers the records of its files, so nothing more is added to those.
  if (isPurge && hasChanges) noteOpenFile(store, undefined, "change");
  await cacheDocument(store, document, found);
  const restored = changes.filter(({ kind }) => kind === "restored").map(({ entry }) => entry.id);
  noteUse(store, restored, today);
  if (options.chat) noteReplacements(store, options.chat, replacementsIn(receipt.changes));
  return receipt;
}
