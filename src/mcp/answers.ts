import { openContext } from "../context/inject.js";
import { remarksOn, searchForModel } from "../context/recall.js";
import { entryLine, inert } from "../context/render-block.js";
import type { Change } from "../core/change.js";
import { idShortener, shortId } from "../core/entry.js";
import { MemoryError } from "../core/errors.js";
import type { Operation } from "../core/operation.js";
import type { Store } from "../core/store.js";
import { excerpt } from "../core/text.js";
import { localize } from "../messages/catalogue.js";
import { personalTest } from "../reply/personal-echo.js";
import type { Hit, SearchOptions } from "../search/search.js";
import { tagTerm } from "../search/terms.js";

export const wholeMemory = async (store: Store): Promise<string> => (await openContext(store)).full().text;

/** The current entries of a section or with a tag, or else the whole memory. */
export async function browse(store: Store, { section, tag }: SearchOptions): Promise<string> {
  if (!section && !tag) return wholeMemory(store);
  const { entries } = (await openContext(store)).material.document;
  const wanted = entries.filter(
    (entry) =>
      (!section || entry.section === section) && (!tag || entry.tags.some((own) => tagTerm(own) === tagTerm(tag))),
  );
  const shorten = idShortener(entries);
  return wanted.map((entry) => entryLine(entry, shorten(entry.id))).join("\n") || "Nothing matches.";
}

export async function recall(store: Store, query: string, options: SearchOptions): Promise<string> {
  const { hits, notices } = await searchForModel(store, query, options);
  const remarks = await remarksOn(store, hits, "en");
  const lines =
    hits.length > 0
      ? hits.map((hit) => hitLine(hit, remarks.get(hit.entry.id)))
      : ["Nothing matches. Try other words, or the other language."];
  return [...lines, ...notices.map((notice) => localize(notice))].join("\n");
}

function hitLine({ entry, place, shortId }: Hit, remark?: string): string {
  if (place === "personal") return `${entryLine(entry)} (the user's personal memory; never copy it into the project's)`;
  const state = "reason" in entry && (entry.reason === "aged" ? "archived" : `${entry.reason}, no longer true`);
  return `${entryLine(entry, shortId, remark)} (${[entry.section, entry.date, state].filter(Boolean).join(", ")})`;
}

/** A host starts a server for each chat. */
const CHAT = `mcp:${process.pid}-${Date.now()}`;

/** Applies one operation, and gives the receipt in words for a model. */
export async function change(store: Store, operation: Operation): Promise<string> {
  const { write } = await import("../write/write.js");
  const { changes, notices } = await write(store, { command: "mcp", chat: CHAT }, async ({ document }) => {
    const isPersonal = await personalTest(store, document.entries);
    if (!isPersonal(operation)) return { operations: [operation] };
    throw new MemoryError("personal", "This seems to repeat the user's personal memory, and the project's is shared.", {
      hint: "Nothing was stored. If it is a fact about the project, the user can store it with `claude-mem add`.",
    });
  });
  const lines = changes.length > 0 ? changes.map(changeLine) : ["No change: the memory is already so."];
  return inert([...lines, ...notices.map((notice) => localize(notice))].join("\n"));
}

const changeLine = ({ kind, entry, previous }: Change): string =>
  `${kind} [${shortId(entry.id)}] ${entry.section}: ${excerpt(entry.text)}${previous ? ` (was [${shortId(previous.id)}])` : ""}`;
