import { type Entry, shortId } from "../core/entry.js";
import { MEMORY_FILE, type Store } from "../core/store.js";
import { countEntries, excerpt, plural } from "../core/text.js";
import { parseMemory } from "../format/document.js";
import { maskSecrets } from "../secrets/secrets.js";
import { latestWrite } from "../store/history.js";
import { findMasks, masker, typedTexts } from "../store/masks.js";
import { lastShown } from "../store/notes.js";
import { looksCutOff } from "./cut-off.js";
import { planRewrite, type RewriteContext, type RewritePlan, type RewrittenSection } from "./plan-rewrite.js";
import { droppedRows } from "./rows.js";

type RewriteIntent = Pick<RewritePlan, "operations" | "kept" | "prunable" | "paired"> & { notices: string[] };

const MOST_NAMED = 5;

/** What a rewritten file asks for, and what the person should know before taking it. */
export async function rewriteIntent(
  store: Store,
  sections: readonly RewrittenSection[],
  context: Omit<RewriteContext, "seen" | "findDeleted">,
): Promise<RewriteIntent> {
  let written: Map<string, string> | undefined;
  const findDeleted = (id: string): string | undefined => {
    written ??= lastWrittenTexts(store);
    return written.get(id);
  };
  const plan = planRewrite(sections, { ...context, seen: lastShown(store), findDeleted });
  const notices = [
    ...(await cutOffNotices(plan, sections, context.entries)),
    ...(await droppedRowNotices(plan, context.entries)),
    ...(await skippedNotices(plan)),
  ];
  const { operations, prunable } = plan;
  return { operations, prunable, kept: await masked(plan.kept), paired: await masked(plan.paired), notices };
}

/** The entries as our latest write left them, by id: the only record of one that was then deleted by hand. */
function lastWrittenTexts(store: Store): Map<string, string> {
  const source = latestWrite(store)?.record.files.find(({ name }) => name === MEMORY_FILE)?.after;
  return new Map(parseMemory(source ?? "").entries.map(({ id, text }) => [id, text]));
}

async function masked(entries: readonly Entry[]): Promise<Entry[]> {
  return entries.map(masker({ masked: await findMasks(entries.flatMap(typedTexts)) }));
}

const quote = async (text: string): Promise<string> => excerpt(await maskSecrets(text), 60);

const named = (names: readonly string[], separator: string): string =>
  `${names.slice(0, MOST_NAMED).join(separator)}${names.length > MOST_NAMED ? "…" : ""}`;

async function cutOffNotices(
  { operations }: RewritePlan,
  sections: readonly RewrittenSection[],
  stored: readonly Entry[],
): Promise<string[]> {
  const given = sections.flatMap(({ entries }) => entries).sort((a, b) => a.line - b.line);
  const last = given.pop();
  if (!last || !operations.some(({ line }) => line === last.line)) return [];
  const others = [...stored, ...given].map(({ text }) => text);
  if (!looksCutOff(last.text, others)) return [];
  const characters = Array.from(await maskSecrets(last.text));
  const end = `${characters.length > 60 ? "…" : ""}${excerpt(characters.slice(-60).join(""))}`;
  return [`The last line looks cut off; check that the whole reply was copied: ${end}`];
}

async function droppedRowNotices({ operations }: RewritePlan, stored: readonly Entry[]): Promise<string[]> {
  const texts = new Map(stored.map(({ id, text }) => [id, text]));
  const notices: string[] = [];
  for (const operation of operations) {
    if (operation.op !== "update") continue;
    const before = texts.get(operation.id) ?? "";
    if (!before.includes("\n")) continue;
    // A secret may span lines, so the entry is masked before it is taken apart.
    const rows = droppedRows(await maskSecrets(before), await maskSecrets(operation.text)).map((row) =>
      excerpt(row, 60),
    );
    if (rows.length > 0)
      notices.push(
        `The rewrite dropped ${plural(rows.length, "line")} from inside ${shortId(operation.id)}: ${named(rows, "; ")}`,
      );
  }
  return notices;
}

async function skippedNotices({ stale, deleted, reformatted }: RewritePlan): Promise<string[]> {
  const notices: string[] = [];
  for (const { id, text } of stale)
    notices.push(`Not brought back from the archive: ${await quote(text)} (claude-mem restore ${shortId(id)})`);
  for (const text of deleted)
    notices.push(`Not brought back, since it was deleted after the model saw it: ${await quote(text)}`);
  const ids = reformatted.map(({ id }) => shortId(id));
  if (ids.length > 0)
    notices.push(
      `Kept the stored wording of ${countEntries(ids.length)} that the rewrite formats differently: ${named(ids, ", ")}`,
    );
  return notices;
}

export const chatterNotice = async (chatter: string): Promise<string> =>
  `Left out as the model's own remarks: ${excerpt(await maskSecrets(chatter), 80)}`;
