import { findMarks } from "../context/hit-marks.js";
import { openContext } from "../context/inject.js";
import { entryLine, inert } from "../context/render-block.js";
import type { Change } from "../core/change.js";
import { idShortener, shortId } from "../core/entry.js";
import { MemoryError } from "../core/errors.js";
import type { Operation } from "../core/operation.js";
import type { Store } from "../core/store.js";
import { excerpt } from "../core/text.js";
import { localize, type Message } from "../messages/catalogue.js";
import { say as cli } from "../messages/cli.js";
import type { Language } from "../messages/language.js";
import { say } from "../messages/mcp.js";
import { personalTest } from "../reply/personal-echo.js";
import { removeEchoes } from "../reply/remove-echoes.js";
import type { Hit, SearchOptions } from "../search/search.js";
import { search } from "../search/search.js";
import { tagTerm } from "../search/terms.js";

export const readWholeMemory = async (store: Store): Promise<string> => (await openContext(store)).full().text;

/** The current entries of a section or with a tag, or else the whole memory. */
export async function browse(store: Store, { section, tag }: SearchOptions): Promise<string> {
  if (!section && !tag) return readWholeMemory(store);
  const { entries, language } = (await openContext(store)).source.document;
  const wanted = entries.filter(
    (entry) =>
      (!section || entry.section === section) && (!tag || entry.tags.some((own) => tagTerm(own) === tagTerm(tag))),
  );
  const shorten = idShortener(entries);
  return wanted.map((entry) => entryLine(entry, shorten(entry.id))).join("\n") || say.noEntries()[language];
}

const joinLines = (lines: readonly (string | Message)[], language: Language): string =>
  lines.map((line) => localize(line, language)).join("\n");

export async function recall(store: Store, language: Language, query: string, options: SearchOptions): Promise<string> {
  const { hits, notices } = await search(store, query, options);
  const marks = await findMarks(store, hits, language);
  const lines = hits.length > 0 ? hits.map((hit) => formatHit(hit, marks.get(hit.entry.id))) : [say.noHits()];
  return joinLines([...lines, ...notices], language);
}

function formatHit({ entry, place, shortId }: Hit, mark?: string): Message {
  if (place === "personal") return say.personalHit({ line: entryLine(entry) });
  const details = [entry.section, "reason" in entry ? say.reasons[entry.reason]() : []].flat();
  return say.hit({ line: entryLine(entry, shortId, mark), details });
}

/** An assistant starts a server for each chat. */
const CHAT = `mcp:${process.pid}-${Date.now()}`;

/** Applies one operation, and gives the receipt in words for a model. */
export async function applyOperation(store: Store, language: Language, operation: Operation): Promise<string> {
  const { write } = await import("../write/write.js");
  const {
    file,
    path = file,
    changes,
    notices,
  } = await write(store, { command: "mcp", chat: CHAT }, async ({ document }) => {
    const isPersonal = await personalTest(store, document.entries);
    const plain = await removeEchoes(store, [operation]);
    if (plain.operations.some(isPersonal)) throw new MemoryError("personal", say.personal());
    return plain;
  });
  const lines = changes.length > 0 ? changes.map((change) => formatChange(change, language)) : [say.noChange()];
  return inert(joinLines([...lines, ...notices, say.inFile({ path })], language));
}

function formatChange({ kind, entry, previous }: Change, language: Language): string {
  const line = `${cli.kinds[kind]()[language]} [${shortId(entry.id)}] ${entry.section}: ${excerpt(entry.text)}`;
  return previous ? say.was({ line, id: shortId(previous.id) })[language] : line;
}
