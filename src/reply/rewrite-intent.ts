import { type Entry, shortId } from "../core/entry.js";
import type { Store } from "../core/store.js";
import { excerpt } from "../core/text.js";
import { parseMerged } from "../format/document.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/reply-rewrite.js";
import { maskSecrets } from "../secrets/secrets.js";
import { latestWrite, memoryAfter } from "../store/history.js";
import { findMasks, makeMasker, typedTexts } from "../store/masks.js";
import { lastShown } from "../store/notes.js";
import { looksCutOff } from "./cut-off.js";
import { type Omissions, planRewrite, type RewriteContext, type RewritePlan } from "./plan-rewrite.js";
import type { Rewrite } from "./read-reply.js";
import { droppedRows } from "./rows.js";

type RewriteIntent = Omissions & Pick<RewritePlan, "operations"> & { notices: Message[] };

const MOST_NAMED = 5;

/** What a rewritten file asks for, and what the person should know before taking it. */
export async function rewriteIntent(store: Store, rewrite: Rewrite, context: RewriteContext): Promise<RewriteIntent> {
  let written: Map<string, string> | undefined;
  const findDeleted = (id: string): string | undefined => {
    written ??= lastWrittenTexts(store);
    return written.get(id);
  };
  const { shortIds } = rewrite;
  const plan = planRewrite(rewrite.sections, { ...context, seen: shortIds ?? lastShown(store), findDeleted });
  // What the short block left out is no omission of the model's.
  const kept = plan.kept.filter(({ id }) => !shortIds || shortIds.has(id));
  const { operations, prunable, stale, deleted, reformatted } = plan;
  const notices = [
    ...(await cutOffNotices(plan, rewrite, context.entries)),
    ...(await droppedRowNotices(plan, context.entries)),
  ];
  for (const { id, text } of stale) {
    const [cause, hint] = [say.archived({ text: await quote(text, 60) }), say.restoreCommand({ id: shortId(id) })];
    const notice = { ...say.withCommand({ cause, hint }), cause, hint };
    notices.push(notice);
  }
  for (const text of deleted) notices.push(say.deleted({ text: await quote(text, 60) }));
  const ids = reformatted.map(({ id }) => shortId(id));
  if (ids.length > 0) notices.push(say.reformatted({ count: ids.length, ids: listFirst(ids, ", ") }));
  if (rewrite.chatter) notices.push(say.chatter({ text: await quote(rewrite.chatter, 80) }));
  const mask = makeMasker({ masked: await findMasks([...kept, ...plan.paired].flatMap(typedTexts)) });
  return { operations, prunable, kept: kept.map(mask), paired: plan.paired.map(mask), notices };
}

/** The entries as our latest write left them, by id: the only record of one that was then deleted by hand. */
function lastWrittenTexts(store: Store): Map<string, string> {
  const record = latestWrite(store)?.record;
  const source = record && memoryAfter(record);
  return new Map(parseMerged(source ?? "").entries.map(({ id, text }) => [id, text]));
}

const quote = async (text: string, length: number): Promise<string> => excerpt(await maskSecrets(text), length);

const listFirst = (names: readonly string[], separator: string): string =>
  `${names.slice(0, MOST_NAMED).join(separator)}${names.length > MOST_NAMED ? "…" : ""}`;

async function cutOffNotices(plan: RewritePlan, { sections }: Rewrite, stored: readonly Entry[]): Promise<Message[]> {
  const given = sections.flatMap(({ entries }) => entries).sort((a, b) => a.line - b.line);
  const last = given.pop();
  if (!last || !plan.operations.some(({ line }) => line === last.line)) return [];
  const others = [...stored, ...given].map(({ text }) => text);
  if (!looksCutOff(last.text, others)) return [];
  const characters = Array.from(await maskSecrets(last.text));
  return [say.looksCutOff({ text: `${characters.length > 60 ? "…" : ""}${excerpt(characters.slice(-60).join(""))}` })];
}

async function droppedRowNotices({ operations }: RewritePlan, stored: readonly Entry[]): Promise<Message[]> {
  const texts = new Map(stored.map(({ id, text }) => [id, text]));
  const notices: Message[] = [];
  for (const { id, text } of operations.filter((operation) => operation.op === "update")) {
    const before = texts.get(id) ?? "";
    if (!before.includes("\n")) continue;
    // A secret may span lines, so the entry is masked before it is taken apart.
    const rows = droppedRows(await maskSecrets(before), await maskSecrets(text)).map((row) => excerpt(row, 60));
    const count = rows.length;
    if (count > 0) notices.push(say.droppedRows({ count, id: shortId(id), rows: listFirst(rows, "; ") }));
  }
  return notices;
}
