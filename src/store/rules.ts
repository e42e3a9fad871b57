import { readFileSync } from "node:fs";
import { labelOf, packagePath, RULE_FILE, type Store } from "../core/store.js";
import type { Language } from "../messages/language.js";
import { say } from "../messages/store.js";
import { readStoreFile } from "./files.js";

const FORMER_RULE_FILE = "update_rule-0.1.0.md";

/** The update rule, with any secret that someone typed into it masked. */
export async function readRule(store: Store, language: Language): Promise<string> {
  const stock = readTemplate(language, RULE_FILE).trim();
  const own = readStoreFile(store, RULE_FILE)?.replace(/\r\n?/g, "\n").trim() ?? stock;
  // `init` copies the rule, so a copy that nobody has edited stands for today's.
  const isUnedited = own === stock || own === readTemplate(language, FORMER_RULE_FILE).trim();
  return isUnedited ? stock : (await import("../secrets/secrets.js")).maskSecrets(own);
}

const AGENT_RULE_FILE = "agent_rule.md";
/** A longer rule would crowd the memory out of an assistant's cap. */
const MAX_AGENT_RULE_BYTES = 3500;

/** The update rule as the user keeps it, and what an agent needs to know besides. An emptied rule asks for nothing. */
export async function readAgentRule(store: Store, language: Language): Promise<string> {
  const own = await readRule(store, language);
  if (!own) return "";
  const stock = (): string => readTemplate(language, RULE_FILE).trim();
  let parts = [own];
  if (Buffer.byteLength(own) > MAX_AGENT_RULE_BYTES)
    parts = [stock(), say.furtherRules({ file: labelOf(store, RULE_FILE) })[language]];
  // A hook captures nothing but a memory fence, so a rule that names none gets the stock example.
  else if (!own.includes("```memory")) parts.push(...stock().split("\n\n").slice(-2));
  const isCovered = (word: RegExp): boolean => parts.some((part) => word.test(part.split("```", 1)[0] as string));
  // An edited rule may be older than these two requests, on which recall by file and clearing a doubt depend.
  const missing = [/"paths"/, /\bconfirm\b/].filter((word) => !isCovered(word));
  const isMissing = (line: string): boolean => line.startsWith("- ") && missing.some((word) => word.test(line));
  if (missing.length > 0) parts.push(stock().split("\n").filter(isMissing).join("\n"));
  return [...parts, readTemplate(language, AGENT_RULE_FILE).trim()].join("\n\n");
}

/** The rules whose examples may come back in a reply, also as an assistant that escapes angle brackets shows them. */
export const quotedRules = (store: Store): string[] =>
  [readStoreFile(store, RULE_FILE) ?? "", readTemplate("en", RULE_FILE), readTemplate("zh", RULE_FILE)].flatMap(
    (rule) => [rule, rule.replaceAll("<", "&lt;").replaceAll(">", "&gt;")],
  );

export const readTemplate = (language: Language, name: string): string =>
  readFileSync(packagePath("templates", language, name), "utf8");
