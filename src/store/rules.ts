import { existsSync } from "node:fs";
import { join } from "node:path";
import { describeError } from "../core/errors.js";
import { labelOf, MEMORY_FILE, RULE_FILE, type Store } from "../core/store.js";
import type { Said } from "../messages/catalogue.js";
import type { Language } from "../messages/language.js";
import { readStoreFile } from "./files.js";
import { personalStore } from "./locate.js";
import { readTemplate } from "./templates.js";

/** The user's personal memory, if there is one and `store` is a project's. */
export function personalStoreFor(store: Store): Store | undefined {
  const personal = store.root ? personalStore() : undefined;
  return personal && existsSync(join(personal.folder, MEMORY_FILE)) ? personal : undefined;
}

/** What `read` makes of the personal memory. A fault in it must not take a project's memory down too. */
export async function fromPersonal<T>(
  store: Store,
  read: (personal: Store) => Promise<T[]>,
): Promise<{ items: T[]; notices: Said[] }> {
  try {
    const personal = personalStoreFor(store);
    return { items: personal ? await read(personal) : [], notices: [] };
  } catch (error) {
    return { items: [], notices: [`The personal memory is left out. ${describeError(error).replace("\n", " ")}`] };
  }
}

/** The update rule, with any secret that someone typed into it masked. */
export async function readRule(store: Store, language: Language): Promise<string> {
  const stock = readTemplate(language, RULE_FILE).trim();
  const own = readStoreFile(store, RULE_FILE)?.replace(/\r\n?/g, "\n").trim() ?? stock;
  return own === stock ? stock : (await import("../secrets/secrets.js")).maskSecrets(own);
}

const AGENT_RULE_FILE = "agent_rule.md";
/** A longer rule would crowd the memory out of a host's cap. */
const MAX_AGENT_RULE_BYTES = 3500;
const OWN_RULE = {
  en: (file: string): string => `This project has further rules: read ${file} before you write a memory block.`,
  zh: (file: string): string => `本项目另有规则：写 memory 代码块之前，先读 ${file}。`,
};

/** The update rule as the user keeps it, and what an agent needs to know besides. An emptied rule asks for nothing. */
export async function readAgentRule(store: Store, language: Language): Promise<string> {
  const own = await readRule(store, language);
  if (!own) return "";
  const stock = (): string => readTemplate(language, RULE_FILE).trim();
  const parts =
    Buffer.byteLength(own) > MAX_AGENT_RULE_BYTES
      ? [stock(), OWN_RULE[language](labelOf(store, RULE_FILE))]
      : // A hook captures nothing but a memory fence, so a rule that names none gets the stock example.
        [own, ...(own.includes("```memory") ? [] : stock().split("\n\n").slice(-2))];
  return [...parts, readTemplate(language, AGENT_RULE_FILE).trim()].join("\n\n");
}

/** The rules whose examples may come back in a reply, also as a host that escapes angle brackets shows them. */
export const quotedRules = (store: Store): string[] =>
  [readStoreFile(store, RULE_FILE) ?? "", readTemplate("en", RULE_FILE), readTemplate("zh", RULE_FILE)].flatMap(
    (rule) => [rule, rule.replaceAll("<", "&lt;").replaceAll(">", "&gt;")],
  );
