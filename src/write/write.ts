import type { Change } from "../core/change.js";
import { updatePairs } from "../core/contradictions/contradictions.js";
import { localDay } from "../core/dates.js";
import type { PlanContext } from "../core/draft.js";
import type { Entry } from "../core/entry.js";
import { located, MemoryError } from "../core/errors.js";
import { alterations, type Operation } from "../core/operation.js";
import { plan } from "../core/plan.js";
import { replacementsIn, withCurrentIds } from "../core/replacements.js";
import { labelOf, type Store } from "../core/store.js";
import { checkSize, type MemoryDocument } from "../format/document.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/write.js";
import { type Archive, openArchiveQuickly } from "../store/archive.js";
import { type ChangeNames, hasChangeFiles, isChangeFile } from "../store/change-listing.js";
import { surveyChanges } from "../store/change-survey.js";
import { Overtaken } from "../store/commit.js";
import { recover, type WriteRecord } from "../store/history.js";
import { nameAmongNested } from "../store/locate.js";
import { type Lock, withLock } from "../store/lock.js";
import { makeMasker } from "../store/masks.js";
import { cacheDocument, readDocument, refuseInvalidMemory, type ScannedDocument } from "../store/memory-file.js";
import { lastShown } from "../store/notes.js";
import { isShared, makeToken, readOpenFile } from "../store/open-file.js";
import { noteReplacements, readReplacements } from "../store/replacements.js";
import { trustListings } from "../store/stamps.js";
import { noteUse, recentlyUsed } from "../store/usage.js";
import { adviceOn, adviceOnSize } from "./advice.js";
import { type KnownTexts, makeKnownTexts } from "./known-texts.js";
import type { Notice } from "./notice.js";
import { maskReceipt, refuseSecrets } from "./refuse-secrets.js";
import { chooseRenderer } from "./render.js";
import { findRestated } from "./restated.js";
import { listFiles, save } from "./save.js";
import { adviceOnSharing } from "./sharing-advice.js";

/** The memory as a write finds it, under the lock. */
export interface Snapshot {
  document: ScannedDocument;
  archive: Archive;
  lookup: PlanContext;
  today: string;
  /** Names texts that are about to be looked up, which may spare a first write the reading of a large archive. */
  expect: KnownTexts["add"];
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
  notices: Notice[];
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
  const erased: Message[] = [];
  return exclusively(store, (lock) => planAndCommit(store, options, decide, lock, erased));
}

/** Erases purged copies that a merge has brought back. The write that found them must then be planned again. */
async function erasePurged(store: Store, copies: readonly Entry[], lock: Lock): Promise<Message[]> {
  const operations = [...new Set(copies.map(({ id }) => id))].map((id): Operation => ({ op: "purge", id }));
  await planAndCommit(store, { command: "purge" }, () => ({ operations }), lock);
  return (await import("./erase-copies.js")).eraseLocalCopies(store, copies);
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

/** What a plan may ask of the memory besides its live entries. */
async function makeLookup(
  store: Store,
  found: ScannedDocument,
  archive: Archive,
  names: ChangeNames,
): Promise<PlanContext> {
  const changeFiles = hasChangeFiles(names) ? await import("../store/change-files.js") : undefined;
  const listHidden = (): Entry[] => [...(found.stored?.purged ?? []), ...(changeFiles?.listChangeCopies(store) ?? [])];
  return {
    today: localDay(new Date()),
    now: new Date().toISOString(),
    root: store.root,
    findArchived: archive.find,
    findCopies: (prefix) => [
      ...listHidden().filter(({ id }) => id.startsWith(prefix)),
      ...archive.findRecords(prefix).map(({ entry }) => entry),
    ],
    isShared: (name) => isShared(store, name),
    mask: makeMasker(found),
    readShown: () => lastShown(store),
  };
}

/** Without the lock, it only plans. `erased` keeps what is to be said of purged copies from one attempt to the next. */
async function planAndCommit(
  store: Store,
  options: WriteOptions,
  decide: Decide,
  lock?: Lock,
  erased: Message[] = [],
): Promise<Receipt> {
  const { command, chat, dryRun = false } = options;
  const found = await readDocument(store);
  if (!options.repairs) refuseInvalidMemory(store, found);
  const texts = makeKnownTexts(found.entries);
  const archive = await openArchiveQuickly(store, texts.find);
  const { names } = surveyChanges(store);
  const lookup = await makeLookup(store, found, archive, names);
  const { today, now } = lookup;
  const intent = await decide({ document: found, archive, lookup, today, expect: texts.add });
  texts.add(intent.operations);
  const base = intent.replacement?.document ?? found;
  refuseInvalidMemory(store, base);

  const operations = chat
    ? withCurrentIds(intent.operations, base.entries, readReplacements(store, chat), lookup)
    : intent.operations;
  const restated = intent.isCopied ? [] : findRestated(base.entries, operations, lookup);
  const behind = restated.length > 0 ? (await import("../store/behind.js")).findBehind(store, restated) : undefined;
  const planned = plan(base.entries, operations, { ...lookup, behind });
  await refuseSecrets(intent.operations);
  planned.changes = [...(intent.replacement?.changes ?? []), ...planned.changes];

  const decision = { found, base, planned, names, folds: intent.folds };
  const destination = { today, token: makeToken(), readOpenFile: () => readOpenFile(store) };
  const used = (): Set<string> => recentlyUsed(store, today);
  const context = { store, command, archive, ...destination, reindex: intent.reindex, used };
  const rendered = located({ file: labelOf(store) }, await chooseRenderer(decision, context));
  const files = listFiles(store, decision, rendered, destination.token);
  located({ file: labelOf(store) }, () => checkSize(files[0].after));

  // The record of a fold would keep the purged copies in the files that it deletes.
  const foldsUnasked = !intent.folds && files.some(({ name, after }) => isChangeFile(name) && after === null);
  const copies = foldsUnasked ? await (await import("../store/purged-copies.js")).findPurgedCopies(store) : [];
  if (copies.length > 0) erased.push(say.purge.returned({ count: copies.length }));

  const { changes } = rendered;
  const document = { ...rendered.document, stored: undefined, ...updatePairs(rendered.document.entries, found) };
  const notices = [
    ...erased,
    ...(intent.notices ?? []),
    ...alterations(operations),
    ...rendered.notices,
    ...adviceOn(changes, document, lookup),
    ...(planned.purged.length > 0 ? [] : await adviceOnSize(store, found, document)),
    ...(await adviceOnSharing(store, files, dryRun)),
  ];
  const changed = files.some(({ before, after }) => before !== after) || planned.purged.length > 0;
  const file = labelOf(store, rendered.changeFile);
  const unmasked = {
    file,
    path: nameAmongNested(store, file),
    changed,
    dryRun,
    changes,
    notices,
    lines: document.lineCount,
  };
  options.approve?.(unmasked);
  const receipt = await maskReceipt(unmasked, found);
  if (!lock || !changed) return receipt;
  if (copies.length > 0) {
    erased.push(...(await erasePurged(store, copies, lock)));
    throw new Overtaken();
  }

  const { digest, proposals } = intent;
  save(store, lock, { decision, rendered, files }, { time: now, command, changes: receipt.changes, digest, proposals });
  // With change files, the next reader builds the view from what is on the disk. A purge goes on to clear the cache.
  if (rendered.source === undefined && planned.purged.length === 0) await cacheDocument(store, document, found);
  const restored = changes.filter(({ kind }) => kind === "restored").map(({ entry }) => entry.id);
  noteUse(store, restored, today);
  if (chat) noteReplacements(store, chat, replacementsIn(receipt.changes));
  return receipt;
}
