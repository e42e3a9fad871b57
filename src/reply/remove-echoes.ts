import { shortId } from "../core/entry.js";
import { readLabelPaths, removeLabel } from "../core/label.js";
import type { Operation } from "../core/operation.js";
import type { Store } from "../core/store.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/reply.js";
import { maskMessage } from "../secrets/secrets.js";
import { readDocument } from "../store/memory-file.js";
import { ECHOED_ID, WARNING_MARK } from "./echo.js";
import { quoteInNotice } from "./notices.js";

/** A recalled entry may start with a note such as "(archived)". */
async function removeRecallNote(text: string): Promise<string> {
  const [note, words] = /^\(([^()\n]{1,200})\)\s/.exec(text) ?? [];
  if (!note || !words) return text;
  const { recalled } = (await import("../messages/hook.js")).say;
  const isOurs = Object.values(recalled).some((label) =>
    Object.values(label({ file: "" })).some((own) => words.startsWith(own)),
  );
  return isOurs ? text.slice(note.length) : text;
}

/** A model's operations without the ids, labels and marks that it copied from a block into their texts. */
export async function removeEchoes<T extends Operation>(
  store: Store,
  given: readonly T[],
): Promise<{ operations: T[]; notices: Message[] }> {
  const operations = [...given];
  const notices: Message[] = [];
  if (!given.some((operation) => "text" in operation && /^[`*\\]*\[|[}⚠]/.test(operation.text)))
    return { operations, notices };
  const { entries, language } = await readDocument(store);
  const [ids, texts] = [new Set(entries.map(({ id }) => shortId(id))), new Set(entries.map(({ text }) => text))];
  let marks: string[] | undefined;
  const isOurMark = async (ending: string): Promise<boolean> => {
    marks ??= [...(await (await import("../check/marks.js")).markDoubts(store, entries, language)).values()];
    return marks.some((mark) => ending.includes(mark));
  };
  for (const [at, operation] of given.entries()) {
    if (!("text" in operation) || texts.has(operation.text)) continue;
    // What only looks like an id or a mark, such as a commit's hash, is part of the fact.
    const [prefix = "", id = ""] = ECHOED_ID.exec(operation.text) ?? [];
    const short = shortId(id.toLowerCase());
    const isOwnId = short !== "" && operation.op === "update" && operation.id.toLowerCase().includes(short);
    const isEcho = isOwnId || ids.has(short) || removeLabel(operation.text) !== operation.text;
    let text = isEcho ? await removeRecallNote(operation.text.slice(prefix.length)) : operation.text;
    if (!texts.has(text)) text = removeLabel(text);
    const mark = texts.has(text) ? undefined : WARNING_MARK.exec(text);
    if (mark && (await isOurMark(mark[0]))) text = text.slice(0, mark.index);
    if (!text || text === operation.text) continue;
    const paths = operation.paths ?? (texts.has(text) ? undefined : readLabelPaths(operation.text));
    operations[at] = { ...operation, text, ...(paths && { paths }) };
    notices.push(await maskMessage(say.removedEcho({ text: quoteInNotice(text) })));
  }
  return { operations, notices };
}
