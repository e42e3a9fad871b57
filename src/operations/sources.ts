import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Entry } from "../memory/entry.js";
import type { Language } from "../memory/section.js";
import { readStoreFile } from "../store/files.js";
import { readMemory } from "../store/memory-file.js";
import { MEMORY_FILE, personalStore, RULE_FILE, type Store } from "../store/store.js";
import { readTemplate } from "../store/templates.js";

/** The user's personal memory, if there is one and `store` is a project's. */
export function personalStoreFor(store: Store): Store | undefined {
  const personal = store.root ? personalStore() : undefined;
  return personal && existsSync(join(personal.folder, MEMORY_FILE)) ? personal : undefined;
}

export async function personalEntries(store: Store): Promise<Entry[]> {
  const personal = personalStoreFor(store);
  return personal ? (await readMemory(personal)).entries : [];
}

export const readRule = (store: Store, language: Language): string =>
  (readStoreFile(store, RULE_FILE) ?? readTemplate(language, RULE_FILE)).replace(/\r\n?/g, "\n").trim();

/** The rules whose examples may come back in a reply. */
export const quotedRules = (store: Store): string[] => [
  readStoreFile(store, RULE_FILE) ?? "",
  readTemplate("en", RULE_FILE),
  readTemplate("zh", RULE_FILE),
];
