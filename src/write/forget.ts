// What a purge does outside the memory and the archive. A copy of the entry is erased; whatever merely holds its
// words is someone else's, and is named.

import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Change } from "../core/change.js";
import { type Entry, shortId } from "../core/entry.js";
import { attempt } from "../core/errors.js";
import { entryId, formerId } from "../core/id.js";
import { joinFacts } from "../core/join-facts.js";
import { textKey } from "../core/normalize.js";
import { cleanText, splitFacts } from "../core/operation.js";
import { LOCAL_FOLDER, labelOf, RULE_FILE, type Store } from "../core/store.js";
import { MASK } from "../core/text.js";
import type { Said } from "../messages/catalogue.js";
import { clearCache } from "../store/cache-folders.js";
import { pathIn, readText } from "../store/files.js";
import { readRecord, saveRecord, slots, type WriteRecord } from "../store/history.js";
import { type Proposal, readProposal } from "../store/inbox.js";
import { typedTexts } from "../store/masks.js";
import { secretValues } from "./refuse-secrets.js";

const PROPOSAL_FILE = /^local\/inbox\/[\d-]+\/\d+-([0-9a-f]{12})\.json$/;
/** These are dealt with record by record, or hold no text. */
const OWN_RECORD = /^local\/(?:history\/\d{8}\.\w+\.json|tmp\/|\.gitignore|(?:shown|recalled|replaced)\.json)/;
/** Notes that may quote an entry in a message, and damaged proposals. Losing one does no harm. */
const OWN_NOTE = /^local\/(?:chats\/chat-|inbox\/[\d-]+\/|extract-failure\.json)/;
/** What `watch --out` keeps, and writes again. */
const CONTEXT_BLOCK = /^<memory>\r?\n[\s\S]*\n<\/(?:memory|update_rule)>\s*$/;
/** A shorter text would be found in any note. */
const TELLING_LENGTH = 12;

/** Links are not followed, and other writers' offers for the lock come and go. */
function localFiles(store: Store, folder = LOCAL_FOLDER): string[] {
  const path = pathIn(store, folder);
  return (existsSync(path) ? readdirSync(path, { withFileTypes: true }) : []).flatMap((item) => {
    const name = `${folder}/${item.name}`;
    if (item.isDirectory() && !/^local\/lock(?:-|$)/.test(name)) return localFiles(store, name);
    return item.isFile() ? name : [];
  });
}

/** Also those captured in another copy of the project, which `inbox` does not list. */
export const allProposals = (store: Store): { name: string; candidate: Proposal }[] =>
  localFiles(store).flatMap((name) => {
    const id = PROPOSAL_FILE.exec(name)?.[1];
    const candidate = id && readProposal(store, { id, name });
    return candidate ? { name, candidate } : [];
  });

const cleaned = (text: string): string => attempt(() => cleanText(text)) ?? text;

/** What a proposal would store: under its own id, and under the ids that its entries would get. */
export function proposedEntries({ id, operation, becomes }: Proposal): Entry[] {
  if (!("text" in operation)) return [];
  const section = operation.op === "add" ? operation.section : operation.op === "summary" ? "summary" : "progress";
  const proposal: Entry = { id, section, text: operation.text, date: null, tags: [], pinned: false };
  if (operation.op === "update") return becomes ? [proposal, { ...proposal, id: becomes }] : [proposal];
  const facts = operation.op === "summary" ? splitFacts(operation.text).map(cleaned) : [operation.text];
  return [proposal, ...facts.map((text) => ({ ...proposal, id: entryId(section, text), text }))];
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

async function recognise(entries: readonly Entry[]): Promise<Purged> {
  const texts = entries.map(({ text }) => text);
  const ids = new Set(entries.map(({ section, text }) => entryId(section, text)));
  const loggedIds = new Set(entries.flatMap((entry) => [entry.id, formerId(entry)]));
  const keys = new Set(texts.map(textKey));
  const parts = [...texts, ...(await secretValues(entries.flatMap(typedTexts)))];
  const quoted = parts.map((part) =>
    part.length < TELLING_LENGTH ? JSON.stringify(part) : JSON.stringify(part).slice(1, -1),
  );
  return {
    // The log has a text with a secret only in its masked form.
    isEntry: ({ id, section, text }) =>
      text.includes(MASK) ? loggedIds.has(id) : keys.has(textKey(text)) && ids.has(entryId(section, text)),
    isText: (text) => [text, text.replace(/^[-*] /, "")].some((form) => keys.has(textKey(cleaned(form)))),
    isIn: (content) => parts.some((part) => flatten(content).includes(flatten(part))),
    isInJson: (json) => quoted.some((part) => json.includes(part)),
  };
}

/** Nothing if it proposes only the purged text. A summary keeps its other lines. */
function proposalWithout(candidate: Proposal, purged: Purged): Proposal | undefined {
  const { operation } = candidate;
  if (!("text" in operation)) return candidate;
  if (purged.isText(operation.text)) return undefined;
  const facts = operation.op === "summary" ? splitFacts(operation.text) : [];
  const others = facts.filter((fact) => !purged.isText(fact));
  if (others.length === facts.length) return candidate;
  return others.length > 0 ? { ...candidate, operation: { ...operation, text: joinFacts(others) } } : undefined;
}

/** An update keeps the wording that is not purged. */
function changeWithout(change: Change, { isEntry }: Purged): Change[] {
  const { entry, previous } = change;
  if (previous && isEntry(previous)) return isEntry(entry) ? [] : [{ kind: change.kind, entry }];
  if (!isEntry(entry)) return [change];
  return previous ? [{ kind: "replaced", entry: previous }] : [];
}

function forgetInHistory(store: Store, purged: Purged, endsUndo: boolean): void {
  for (const slot of slots(store)) {
    const record: WriteRecord = readRecord(store, slot) ?? { time: "", command: "", changes: [], files: [] };
    const changes = record.changes.flatMap((change) => changeWithout(change, purged));
    const isHolder =
      endsUndo ||
      record.changes.some((change) => !changes.includes(change)) ||
      record.proposals?.some((candidate) => proposalWithout(candidate, purged) !== candidate) ||
      record.files.some(({ before, during, after }) => purged.isIn([before, during, after].join("\n")));
    if (isHolder || !record.time)
      saveRecord(store, slot, { time: record.time, command: record.command, changes, files: [] });
  }
}

function forgetInInbox(store: Store, purged: Purged, dryRun: boolean): Said[] {
  const notices: Said[] = [];
  for (const { name, candidate } of allProposals(store)) {
    const rest = proposalWithout(candidate, purged);
    const id = shortId(candidate.id);
    if (rest !== candidate) {
      const what = rest ? `its line in the proposal ${id}` : `the proposal ${id}`;
      notices.push(`${dryRun ? "Would remove" : "Removed"} from the inbox: ${what}.`);
      if (!dryRun && rest) writeFileSync(pathIn(store, name), JSON.stringify(rest));
      if (!dryRun && !rest) rmSync(pathIn(store, name), { force: true });
    }
    if (rest && "text" in rest.operation && purged.isIn(rest.operation.text))
      notices.push(`Another proposal in the inbox holds the text, and stays. To erase it too: claude-mem purge ${id}`);
  }
  return notices;
}

function forgetInFiles(store: Store, purged: Purged, dryRun: boolean): string[] {
  const holders: string[] = [];
  const proposals = new Set(allProposals(store).map(({ name }) => name));
  const names = localFiles(store).filter((name) => !OWN_RECORD.test(name) && !proposals.has(name));
  for (const name of [...names, RULE_FILE]) {
    const content = attempt(() => readFileSync(pathIn(store, name), "utf8")) ?? "";
    const isNote = OWN_NOTE.test(name);
    if (!purged.isInJson(content) && (isNote || !purged.isIn(content))) continue;
    const isOurs = isNote || (/^local\/[^/]+$/.test(name) && CONTEXT_BLOCK.test(content));
    if (!isOurs) holders.push(labelOf(store, name));
    else if (!dryRun) rmSync(pathIn(store, name), { force: true });
  }
  const notices = holders.map((file) => `${file} is your own file and still holds the text. Edit or delete it.`);
  const exported = attempt(() => store.root && readText(join(store.root, "AGENTS.md")));
  if (exported?.includes("claude-mem-md:begin"))
    notices.push("AGENTS.md has an exported copy. To refresh it: claude-mem export");
  return notices;
}

/**
 * Erases the copies of `entries` under local/ and in the caches, and says what went and what stays. Call it under the
 * lock. A write whose record held a copy can then not be undone; with `endsUndo`, none can.
 */
export async function forget(
  store: Store,
  entries: readonly Entry[],
  { dryRun, endsUndo }: { dryRun: boolean; endsUndo: boolean },
): Promise<Said[]> {
  const purged = await recognise(entries);
  const notices = [...forgetInInbox(store, purged, dryRun), ...forgetInFiles(store, purged, dryRun)];
  if (dryRun) return notices;
  clearCache(store);
  forgetInHistory(store, purged, endsUndo);
  return notices;
}
