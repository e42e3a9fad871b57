// Tells a model that has one version of the opening how another differs.

import { localized } from "../../messages/catalogue.js";
import { say as block } from "../../messages/context.js";
import { say } from "../../messages/hook.js";
import { checksum } from "../../store/cache.js";
import { readMemory } from "../../store/memory-file.js";
import { chooseMarkers, MAX_CONTEXT_BYTES } from "../assistant.js";
import type { Opening } from "../opening.js";
import type { Call } from "./call.js";
import type { Chat } from "./chats.js";
import { isWithdrawn, keysOfMark } from "./marks.js";

/** What an item is, if not an entry with a short id. */
const [PERSONAL, LINE, UNCONFIRMED, RULE, LOADED] = ["personal", "line", "unconfirmed", "rule", "loaded"];

/** An entry, a heading or another line of the block, or one of the two parts that follow the block. */
interface Item {
  text: string;
  /** Its short id or its kind, and a hash of its text. A chat's notes hold these, and none of the text. */
  key: string;
}

const nameOf = (key: string): string => key.slice(0, key.indexOf(":"));
const isId = (name: string): boolean => ![PERSONAL, LINE, UNCONFIRMED, RULE, LOADED].includes(name);
const toItem = (name: string, text: string): Item => ({ text, key: `${name}:${checksum(text)}` });

function nameItem(text: string): string {
  const start = text.indexOf(" ") + 1;
  if (!text.startsWith("- ") && !(Number.parseInt(text, 10) >= 0)) return LINE;
  const id = text[start] === "[" ? text.slice(start + 1, text.indexOf("]")) : "";
  return id.length >= 6 && Number(`0x${id}`) >= 0 ? id : PERSONAL;
}

function splitOpening({ assistant }: Call, text: string): { items: Item[]; endings: Item[] } {
  const [, close] = chooseMarkers(assistant, "memory");
  const [ruleOpen] = chooseMarkers(assistant, "update_rule");
  const [block = "", ending = ""] = text.split(`\n${close}\n`);
  const ruleStart = ending.includes(`\n${ruleOpen}\n`) ? ending.indexOf(`\n${ruleOpen}\n`) : ending.length;
  const texts: string[] = [];
  for (const line of block.split("\n").slice(2))
    texts.push(line === "" || line.startsWith(" ") ? `${texts.pop() ?? ""}\n${line}` : line);
  const endings = [toItem(UNCONFIRMED, ending.slice(0, ruleStart)), toItem(RULE, ending.slice(ruleStart))];
  return {
    items: texts.map((text) => toItem(nameItem(text), text.trimEnd())),
    endings: endings.filter(({ text }) => text),
  };
}

export function listKeys(call: Call, opening: Pick<Opening, "text" | "seen" | "shown">): string[] {
  const { items, endings } = splitOpening(call, opening.text);
  // What is seen but not shown stands in the assistant's own files, and is owed once it has left them.
  const loaded = opening.seen.slice(opening.shown.length).map((id) => `${LOADED}:${id}`);
  return [...[...items, ...endings].map(({ key }) => key), ...loaded];
}

/** Keeps the headings that have a kept item under them. */
function withHeadings(items: readonly Item[], isKept: (item: Item) => boolean): string[] {
  const depthOf = (text: string): number => text.indexOf(" ");
  let waiting: string[] = [];
  return items.flatMap((item) => {
    if (!item.text.startsWith("##")) return item.text && isKept(item) ? [...waiting.splice(0), item.text] : [];
    waiting = [...waiting.filter((heading) => depthOf(heading) < depthOf(item.text)), item.text];
    return [];
  });
}

/**
 * What a chat lacks of `opening`: empty if nothing, and undefined if only the whole would be right. That is so when it
 * has another memory, or when something without an id to name it by has gone.
 */
export async function describeChanges(
  call: Call,
  opening: Opening,
  chat: Chat,
): Promise<{ text: string; withdrawn: string[] } | undefined> {
  const { store, assistant } = call;
  const keys = listKeys(call, opening);
  const [had, has] = [new Set(chat.block), new Set(keys)];
  if (keys.join() === chat.block.join()) return { text: "", withdrawn: [] };
  const gone = chat.block.filter((key) => !has.has(key)).map(nameOf);
  // An entry whose line differs, as by a mark, is still the same entry.
  const names = new Set(keys.map(nameOf));
  const hadIds = chat.block.map(nameOf).filter(isId);
  const [keptIds, goneIds] = [hadIds.filter((id) => names.has(id)), hadIds.filter((id) => !names.has(id))];
  if (keptIds.length === 0 || keptIds.length < goneIds.length || gone.includes(PERSONAL)) return undefined;

  const { language, entries } = await readMemory(store);
  const missing = goneIds.filter((id) => !entries.some((entry) => entry.id.startsWith(id)));
  const archive = missing.length > 0 ? await (await import("../../store/archive.js")).openArchive(store) : undefined;
  // An entry that has only aged is still true.
  const hasAged = (id: string): boolean => archive?.find(id).some(({ reason }) => reason === "aged") ?? false;
  const withdrawn = missing.filter((id) => !hasAged(id) && !isWithdrawn(chat, id));
  const recalled = chat.seen.filter((id) => !had.has(`${LOADED}:${id}`));
  const wasRecalled = (id: string): boolean => !gone.includes(id) && recalled.some((seen) => seen.startsWith(id));
  const loadedNote = block.loaded({ count: opening.seen.length - opening.shown.length })[language];
  const isKnown = (name: string): boolean => {
    const [id = "", mark] = [...(opening.marks ?? [])].find(([own]) => own.startsWith(name)) ?? [];
    return mark ? keysOfMark(id, mark).every((key) => chat.marked.includes(key)) : wasRecalled(name);
  };
  const isNews = ({ key, text }: Item): boolean => !had.has(key) && !isKnown(nameOf(key)) && text !== loadedNote;

  const { items, endings } = splitOpening(call, opening.text);
  const words = localized(say, language);
  const lines = withHeadings(items, isNews);
  if (withdrawn.length > 0) lines.unshift(words.withdrawn({ ids: withdrawn.map((id) => `[${id}]`) }));
  const [open, close] = chooseMarkers(assistant, "memory");
  const text = [
    lines.length > 0 ? [open, words.opening(), words.changed(), ...lines, close, ""].join("\n") : "",
    ...endings.filter(isNews).map(({ text }) => text),
  ].join("");
  return Buffer.byteLength(text) <= MAX_CONTEXT_BYTES ? { text, withdrawn } : undefined;
}
