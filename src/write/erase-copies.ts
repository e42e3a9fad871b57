// What a purge does outside the memory and the archive. Copies of the entry are erased; a user's own file or another
// proposal that holds its words stays, and the receipt names it.

import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Change } from "../core/change.js";
import { type Entry, shortId } from "../core/entry.js";
import { attempt } from "../core/errors.js";
import { entryId, formerId } from "../core/id.js";
import { asText } from "../core/json.js";
import { emptyMetadata } from "../core/metadata.js";
import { textKey } from "../core/normalize.js";
import { cleanText, joinFacts, keepsText, splitFacts } from "../core/operation.js";
import { LOCAL_FOLDER, labelOf, RULE_FILE, type Store } from "../core/store.js";
import { MASK } from "../core/text.js";
import type { Message } from "../messages/catalogue.js";
import { say as sayOfInbox } from "../messages/inbox.js";
import { say } from "../messages/write.js";
import { findSecretValues } from "../secrets/secrets.js";
import { clearCache } from "../store/cache-folders.js";
import { pathIn, readText } from "../store/files.js";
import { listRecords, readRecord, replaceRecord, type WriteRecord } from "../store/history.js";
import { listSlots, type Proposal, readProposal, type Slot } from "../store/inbox.js";
import { surveyInbox } from "../store/inbox-strays.js";
import { type HeldInbox, removeProposal, saveProposal } from "../store/inbox-writes.js";
import { typedTexts } from "../store/masks.js";

/** These are dealt with record by record, or hold no text. */
const OWN_RECORD =
  /^local\/(?:history\/\d{8}\.\w+\.json|tmp\/|inbox\/[\d-]+\/|\.gitignore|(?:open-file|shown|recalled|replaced|sharing)\.json)/;
/** Notes that may quote an entry in a message. Losing one does no harm. */
const OWN_NOTE = /^local\/(?:chats\/chat-|extract-failure\.json)/;
/** What `watch --out` keeps, and writes again. */
const CONTEXT_BLOCK = /^<memory>\r?\n[\s\S]*\n<\/(?:memory|update_rule)>\s*$/;
/** A shorter text would be found in any note, so it must match a whole JSON string. */
const SHORTEST_UNQUOTED = 12;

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

const tryCleaning = (text: string): string => attempt(() => cleanText(text)) ?? text;

/** What a proposal would store: under its own id, and under the ids that its entries would get. */
export function proposedEntries({ id, operation, becomes }: Proposal): Entry[] {
  if (!("text" in operation) || keepsText(operation)) return [];
  const section = operation.op === "add" ? operation.section : operation.op === "summary" ? "summary" : "progress";
  const entry: Entry = { id, section, text: operation.text, ...emptyMetadata() };
  if (operation.op === "update") return becomes ? [entry, { ...entry, id: becomes }] : [entry];
  const facts = operation.op === "summary" ? splitFacts(operation.text).map(tryCleaning) : [operation.text];
  return [entry, ...facts.map((text) => ({ ...entry, id: entryId(section, text), text }))];
}

/** Recognises the purged entries. */
interface Purged {
  isEntry(entry: Entry): boolean;
  isText(text: string): boolean;
  /** Whether a file's content has the text, however it is wrapped, or a secret that the entry held. */
  isIn(content: string): boolean;
  isInJson(json: string): boolean;
}

const flatten = (text: string): string => text.replace(/\s+/g, " ");

async function matchPurged(entries: readonly Entry[]): Promise<Purged> {
  const texts = entries.map(({ text }) => text);
  const ids = new Set(entries.map(({ section, text }) => entryId(section, text)));
  const loggedIds = new Set(entries.flatMap((entry) => [entry.id, formerId(entry)]));
  const keys = new Set(texts.map(textKey));
  const parts = [...texts, ...(await findSecretValues(entries.flatMap(typedTexts)))];
  const quoted = parts.map((part) =>
    part.length < SHORTEST_UNQUOTED ? JSON.stringify(part) : JSON.stringify(part).slice(1, -1),
  );
  return {
    // The log has a text with a secret only in its masked form.
    isEntry: ({ id, section, text }) =>
      text.includes(MASK) ? loggedIds.has(id) : keys.has(textKey(text)) && ids.has(entryId(section, text)),
    isText: (text) => [text, text.replace(/^[-*] /, "")].some((form) => keys.has(textKey(tryCleaning(form)))),
    isIn: (content) => parts.some((part) => flatten(content).includes(flatten(part))),
    isInJson: (json) => quoted.some((part) => json.includes(part)),
  };
}

/** Nothing if it proposes only the purged text. A summary keeps its other lines. */
function proposalWithout(proposal: Proposal, purged: Purged): Proposal | undefined {
  const { operation } = proposal;
  if (!("text" in operation)) return proposal;
  if (purged.isText(operation.text)) return undefined;
  const facts = operation.op === "summary" ? splitFacts(operation.text) : [];
  const others = facts.filter((fact) => !purged.isText(fact));
  if (others.length === facts.length) return proposal;
  return others.length > 0 ? { ...proposal, operation: { ...operation, text: joinFacts(others) } } : undefined;
}

/** An update keeps the wording that is not purged. */
function changeWithout(change: Change, { isEntry }: Purged): Change[] {
  const { entry, previous } = change;
  if (previous && isEntry(previous)) return isEntry(entry) ? [] : [{ kind: change.kind, entry }];
  if (!isEntry(entry)) return [change];
  return previous ? [{ kind: "replaced", entry: previous }] : [];
}

function eraseInHistory(store: Store, purged: Purged, endsUndo: boolean): void {
  for (const slot of listRecords(store)) {
    const record: WriteRecord = readRecord(store, slot) ?? { time: "", command: "", changes: [], files: [] };
    const changes = record.changes.flatMap((change) => changeWithout(change, purged));
    const isBare = record.files.length === 0 && !(record.view || record.undoFiles || record.proposals || record.digest);
    const holdsCopy =
      (endsUndo && (!isBare || slot.digest !== undefined)) ||
      record.changes.some((change) => !changes.includes(change)) ||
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
