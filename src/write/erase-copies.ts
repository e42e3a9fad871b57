// What a purge does outside the memory and the archive. Copies of the entry are erased; a user's own file or another
// proposal that holds its words stays, and the receipt names it.

import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Entry, shortId } from "../core/entry.js";
import { attempt } from "../core/errors.js";
import { asText } from "../core/json.js";
import { LOCAL_FOLDER, labelOf, RULE_FILE, type Store } from "../core/store.js";
import type { Message } from "../messages/catalogue.js";
import { say as sayOfInbox } from "../messages/inbox.js";
import { say } from "../messages/write.js";
import { clearCache } from "../store/cache-folders.js";
import { pathIn, readText } from "../store/files.js";
import { listRecords, readRecord, replaceRecord, type WriteRecord } from "../store/history.js";
import { listSlots, type Proposal, readProposal, type Slot } from "../store/inbox.js";
import { surveyInbox } from "../store/inbox-strays.js";
import { type HeldInbox, removeProposal, saveProposal } from "../store/inbox-writes.js";
import { changeWithout, matchPurged, type Purged, proposalWithout } from "./match-purged.js";

/** These are dealt with record by record, or hold no text. */
const OWN_RECORD =
  /^local\/(?:history\/\d{8}\.\w+\.json|tmp\/|inbox\/[\d-]+\/|\.gitignore|(?:open-file|shown|recalled|replaced|sharing)\.json)/;
/** Notes that may quote an entry in a message. Losing one does no harm. */
const OWN_NOTE = /^local\/(?:chats\/chat-|extract-failure\.json)/;
/** What `watch --out` keeps, and writes again. */
const CONTEXT_BLOCK = /^<memory>\r?\n[\s\S]*\n<\/(?:memory|update_rule)>\s*$/;

/** Links are not followed, and other writers' offers for the lock come and go. */
function listLocalFiles(store: Store, folder = LOCAL_FOLDER): string[] {
  const path = pathIn(store, folder);
  return (existsSync(path) ? readdirSync(path, { withFileTypes: true }) : []).flatMap((item) => {
    const name = `${folder}/${item.name}`;
    if (item.isDirectory() && !/^local\/(?:inbox\/)?lock(?:-|$)/.test(name)) return listLocalFiles(store, name);
    return item.isFile() ? name : [];
  });
}

/** In every work tree, and also those that git tracks, which `inbox` does not list. */
function listAllSlots(store: Store): Slot[] {
  const { files, distrusted } = surveyInbox(store);
  return listSlots([...files, ...distrusted]);
}

export const readAllProposals = (store: Store): Proposal[] =>
  listAllSlots(store).flatMap((slot) => readProposal(slot) ?? []);

function eraseInHistory(store: Store, purged: Purged, endsUndo: boolean): void {
  for (const slot of listRecords(store)) {
    const record: WriteRecord = readRecord(store, slot) ?? { time: "", command: "", changes: [], files: [] };
    const changes = record.changes.flatMap((change) => changeWithout(change, purged));
    const isBare = record.files.length === 0 && !(record.view || record.undoFiles || record.proposals || record.digest);
    const holdsCopy =
      (endsUndo && (!isBare || slot.digest !== undefined)) ||
      record.changes.some((change, at) => change !== changes[at]) ||
      record.proposals?.some((proposal) => proposalWithout(proposal, purged) !== proposal) ||
      purged.isIn(asText(record.view)) ||
      [...record.files, ...(record.undoFiles ?? [])].some(({ before, during, after }) =>
        purged.isIn([before, during, after].join("\n")),
      );
    if (holdsCopy || !record.time)
      replaceRecord(store, slot, { time: record.time, command: record.command, changes, files: [] });
  }
}

/** Replaces a proposal's file with `rest`, or removes it. False if it is read-only from here, as in a sandbox. */
function eraseProposal(inbox: HeldInbox, slot: Slot, rest?: Proposal): boolean {
  const path = join(slot.folder, slot.name);
  try {
    if (rest) writeFileSync(path, JSON.stringify(rest));
    else rmSync(path, { force: true });
    return true;
  } catch {
    // The next writer that can then deals with the file.
    if (rest) saveProposal(inbox, slot, rest);
    else removeProposal(inbox, slot);
    return false;
  }
}

function eraseInInbox(store: Store, purged: Purged, inbox?: HeldInbox): Message[] {
  const notices: Message[] = [];
  for (const slot of listAllSlots(store)) {
    const [proposal, file, id] = [readProposal(slot), join(slot.folder, slot.name), shortId(slot.id)];
    const rest = proposal && proposalWithout(proposal, purged);
    // A damaged file is of no use to anyone.
    const holdsCopy = proposal ? rest !== proposal : purged.isInJson(attempt(() => readFileSync(file, "utf8")) ?? "");
    const what = rest ? say.purge.proposalLine({ id }) : say.purge.proposal({ id });
    if (holdsCopy && !inbox) notices.push(say.purge.wouldRemove({ what }));
    else if (holdsCopy && inbox)
      notices.push(eraseProposal(inbox, slot, rest) ? say.purge.removed({ what }) : sayOfInbox.notErased({ file }));
    if (rest && "text" in rest.operation && purged.isIn(rest.operation.text))
      notices.push(say.purge.otherProposal({ id }));
  }
  return notices;
}

function eraseInFiles(store: Store, purged: Purged, dryRun: boolean): Message[] {
  const notices: Message[] = [];
  const names = listLocalFiles(store).filter((name) => !OWN_RECORD.test(name));
  for (const name of [...names, RULE_FILE]) {
    const content = attempt(() => readFileSync(pathIn(store, name), "utf8")) ?? "";
    const isNote = OWN_NOTE.test(name);
    if (!purged.isInJson(content) && (isNote || !purged.isIn(content))) continue;
    const isOurs = isNote || (/^local\/[^/]+$/.test(name) && CONTEXT_BLOCK.test(content));
    if (!isOurs) notices.push(say.purge.ownFile({ file: labelOf(store, name) }));
    else if (!dryRun) rmSync(pathIn(store, name), { force: true });
  }
  const exported = attempt(() => store.root && readText(join(store.root, "AGENTS.md")));
  if (exported?.includes("claude-mem-md:begin")) notices.push(say.purge.exported());
  return notices;
}

/**
 * Erases the copies of `entries` under local/, in the inbox and in the caches, and says what went and what stays. Call
 * it under both locks; without `inbox` it is a dry run. A write whose record held a copy can then not be undone; with `endsUndo`, none can.
 */
export async function eraseCopies(
  store: Store,
  entries: readonly Entry[],
  { inbox, endsUndo }: { inbox?: HeldInbox; endsUndo: boolean },
): Promise<Message[]> {
  const dryRun = !inbox;
  const purged = await matchPurged(entries);
  const notices = [...eraseInInbox(store, purged, inbox), ...eraseInFiles(store, purged, dryRun)];
  if (dryRun) return notices;
  clearCache(store);
  eraseInHistory(store, purged, endsUndo);
  return notices;
}

/** The same for a writer that has only the memory's lock, and so leaves the inbox alone. */
export async function eraseLocalCopies(store: Store, entries: readonly Entry[]): Promise<Message[]> {
  const purged = await matchPurged(entries);
  const notices = eraseInFiles(store, purged, false);
  clearCache(store);
  eraseInHistory(store, purged, true);
  return notices;
}
