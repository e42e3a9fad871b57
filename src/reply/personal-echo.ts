import type { Entry } from "../core/entry.js";
import { looseKey } from "../core/loose-key.js";
import { FIELDS, PUBLIC_FIELDS } from "../core/metadata.js";
import { joinFacts, type PublicOperation, splitFacts } from "../core/operation.js";
import type { Store } from "../core/store.js";
import { shellQuoted } from "../core/text.js";
import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/reply.js";
import { makeMasker } from "../store/masks.js";
import { readDocument } from "../store/memory-file.js";
import { fromPersonal } from "../store/personal.js";
import { sentencesOf } from "./phrases.js";

/** How the hook and the MCP server label a personal entry. */
const PERSONAL_HEADING = /never copy it into the project|不要写入项目记忆/i;

/** An operation, or an entry of a rewrite. */
type Item = Partial<Entry> & { op?: string };

const LABEL_FIELDS = ["group", ...PUBLIC_FIELDS.filter((field) => FIELDS[field].kind !== "date")] as const;
const labelsOf = (item: Item): string[] =>
  LABEL_FIELDS.flatMap((field) => item[field] || []).filter((value) => typeof value === "string");

const CONTACT = /(?<![\w.+-])(?!git@)[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}|\d(?:[ ().-]{0,2}\d){6,14}/g;
const DATE_OR_ROUND_NUMBER = /\b(?:19|20)\d\d[-.]?[01]\d[-.]?[0-3]\d\b|\b\d{1,3}0{5,}\b/g;
/** The email addresses in a text, and the ends of its long numbers, since a country code may be left out. */
function contactsIn(text: string): string[] {
  const found = text.toLowerCase().replace(DATE_OR_ROUND_NUMBER, ",").match(CONTACT) ?? [];
  return found.map((contact) => (contact.includes("@") ? contact : contact.replace(/\D/g, "").slice(-8)));
}

/** All that a model may have been shown of the personal memory. */
async function personalTexts(personal: Store): Promise<string[]> {
  const document = await readDocument(personal);
  const { readArchive } = await import("../store/archived-entries.js");
  const aged = (await readArchive(personal)).filter(({ reason }) => reason === "aged");
  const entries = [...document.entries, ...document.entries.map(makeMasker(document)), ...aged];
  return [...new Set(entries.map(({ text }) => text))];
}

/** Tells whether a model's text, tags or group repeat the personal memory, which must not reach the project's file. */
export async function personalTest(store: Store, own: readonly Entry[]): Promise<(item: object) => boolean> {
  const { items } = await fromPersonal(store, personalTexts);
  if (items.length === 0) return () => false;
  const { retellingTest } = await import("./retelling.js");
  const { personalNameTest } = await import("./personal-names.js");
  // What the project's file already says is no news to its readers.
  const ownTexts = own.flatMap((entry) => [entry.text, ...sentencesOf(entry.text), ...labelsOf(entry)]);
  const shared = new Set(ownTexts.map(looseKey));
  const isNews = (text: string): boolean => !shared.has(looseKey(text));
  const retells = retellingTest(items.filter(isNews));
  const namesPersonal = personalNameTest(items, ownTexts);
  const contacts = new Set(items.flatMap(contactsIn));
  for (const contact of ownTexts.flatMap(contactsIn)) contacts.delete(contact);
  const isPersonal = (text: string): boolean => {
    if (!isNews(text)) return false;
    if (contactsIn(text).some((contact) => contacts.has(contact))) return true;
    const sentences = sentencesOf(text);
    const news = sentences.every(isNews) ? text : sentences.filter(isNews).join("\n");
    return PERSONAL_HEADING.test(text) || retells(news) || namesPersonal(news);
  };
  return (item: Item) =>
    splitFacts(item.text ?? "").some((fact) => isPersonal(fact.trim())) ||
    labelsOf(item).some((label) => isNews(label) && isPersonal(label.replace(/[-_]/g, " ")));
}

/** Parts the operations for the project from those held back. Of a summary's list, only the personal lines are held. */
export function holdBackPersonal<T extends PublicOperation>(
  operations: readonly T[],
  isPersonal: (item: object) => boolean,
): { kept: T[]; held: T[] } {
  const [kept, held]: [T[], T[]] = [[], []];
  for (const operation of operations) {
    if (!isPersonal(operation)) kept.push(operation);
    else if (operation.op !== "summary") held.push(operation);
    else {
      const facts = splitFacts(operation.text);
      const personal = facts.filter((text) => isPersonal({ ...operation, text }));
      const others = facts.filter((text) => !personal.includes(text));
      if (others.length > 0) kept.push({ ...operation, text: joinFacts(others) });
      held.push(...personal.map((text) => ({ ...operation, text: text.trim() })));
    }
  }
  return { kept, held };
}

/** Names what was held back, with the command that stores it anyway. Give a rewrite's entry its `section`. */
export function personalNotice({ op, id, section, text = "" }: Item): Message {
  const command = op === "update" ? `update ${id}` : `add ${op === "summary" ? op : (section ?? "conventions")}`;
  return say.heldBack({ command: `claude-mem ${command} ${shellQuoted(text)}` });
}
