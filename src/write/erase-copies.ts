// What a purge does outside the memory and the archive. Copies of the entry are erased; a user's own file or another
// proposal that holds its words stays, and the receipt names it.

import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Change } from "../core/change.js";
import { type Entry, shortId } from "../core/entry.js";
import { attempt } from "../core/errors.js";
import { entryId, formerId } from "../core/id.js";
import { emptyMetadata } from "../core/metadata.js";
import { textKey } from "../core/normalize.js";
import { cleanText, joinFacts, splitFacts } from "../core/operation.js";
import { LOCAL_FOLDER, labelOf, RULE_FILE, type Store } from "../core/store.js";
import { MASK } from "../core/text.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/write.js";
import { clearCache } from "../store/cache-folders.js";
import { pathIn, readText } from "../store/files.js";
import { listRecords, readRecord, saveRecord, type WriteRecord } from "../store/history.js";
import { type Proposal, readProposal } from "../store/inbox.js";
import { typedTexts } from "../store/masks.js";
import { findSecretValues } from "./refuse-secrets.js";

const PROPOSAL_FILE = /^local\/inbox\/[\d-]+\/\d+-([0-9a-f]{12})\.json$/;
/** These are dealt with record by record, or hold no text. */
const OWN_RECORD =
  /^local\/(?:history\/\d{8}\.\w+\.json|tmp\/|\.gitignore|(?:open-file|shown|recalled|replaced)\.json)/;
/** Notes that may quote an entry in a message, and damaged proposals. Losing one does no harm. */
const OWN_NOTE = /^local\/(?:chats\/chat-|inbox\/[\d-]+\/|extract-failure\.json)/;
/** What `watch --out` keeps, and writes again. */
const CONTEXT_BLOCK = /^<memory>\r?\n[\s\S]*\n<\/(?:memory|update_rule)>\s*$/;
/** A shorter text would be found in any note, so it must match a whole JSON string. */
const SHORTEST_UNQUOTED = 12;

/** Links are not followed, and other writers' offers for the lock come and go. */
function listLocalFiles(store: Store, folder = LOCAL_FOLDER): string[] {
  const path = pathIn(store, folder);
  return (existsSync(path) ? readdirSync(path, { withFileTypes: true }) : []).flatMap((item) => {
    const name = `${folder}/${item.name}`;
    if (item.isDirectory() && !/^local\/lock(?:-|$)/.test(name)) return listLocalFiles(store, name);
    return item.isFile() ? name : [];
  });
}

/** Also those captured in another copy of the project, which `inbox` does not list. */
export function readAllProposals(store: Store): Map<string, Proposal> {
  const byFile = new Map<string, Proposal>();
  for (const name of listLocalFiles(store)) {
    const id = PROPOSAL_FILE.exec(name)?.[1];
    const proposal = id && readProposal(store, { id, name });
    if (proposal) byFile.set(name, proposal);
  }
  return byFile;
}

const tryCleaning = (text: string): string => attempt(() => cleanText(text)) ?? text;

/** What a proposal would store: under its own id, and under the ids that its entries would get. */
export function proposedEntries({ id, operation, becomes }: Proposal): Entry[] {
  if (!("text" in operation)) return [];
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
    const holdsCopy =
      endsUndo ||
      record.changes.some((change) => !changes.includes(change)) ||
      record.proposals?.some((proposal) => proposalWithout(proposal, purged) !== proposal) ||
      record.files.some(({ before, during, after }) => purged.isIn([before, during, after].join("\n")));
    if (holdsCopy || !record.time)
      saveRecord(store, slot, { time: record.time, command: record.command, changes, files: [] });
  }
}

function eraseInInbox(store: Store, purged: Purged, dryRun: boolean): Message[] {
  const notices: Message[] = [];
  for (const [name, proposal] of readAllProposals(store)) {
    const rest = proposalWithout(proposal, purged);
    const id = shortId(proposal.id);
    if (rest !== proposal) {
      const what = rest ? say.purge.proposalLine({ id }) : say.purge.proposal({ id });
      notices.push(dryRun ? say.purge.wouldRemove({ what }) : say.purge.removed({ what }));
      if (!dryRun && rest) writeFileSync(pathIn(store, name), JSON.stringify(rest));
      if (!dryRun && !rest) rmSync(pathIn(store, name), { force: true });
    }
    if (rest && "text" in rest.operation && purged.isIn(rest.operation.text))
      notices.push(say.purge.otherProposal({ id }));
  }
  return notices;
}

function eraseInFiles(store: Store, purged: Purged, dryRun: boolean): Message[] {
  const notices: Message[] = [];
  const proposals = readAllProposals(store);
  const names = listLocalFiles(store).filter((name) => !OWN_RECORD.test(name) && !proposals.has(name));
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
 * Erases the copies of `entries` under local/ and in the caches, and says what went and what stays. Call it under the
 * lock. A write whose record held a copy can then not be undone; with `endsUndo`, none can.
 */
export async function eraseCopies(
  store: Store,
  entries: readonly Entry[],
  { dryRun, endsUndo }: { dryRun: boolean; endsUndo: boolean },
): Promise<Message[]> {
  const purged = await matchPurged(entries);
  const notices = [...eraseInInbox(store, purged, dryRun), ...eraseInFiles(store, purged, dryRun)];
  if (dryRun) return notices;
  clearCache(store);
  eraseInHistory(store, purged, endsUndo);
  return notices;
}
