import type { Store } from "../core/store.js";
import type { Language } from "../messages/language.js";
import { readDocument } from "../store/memory-file.js";
import { readMemoryFiles } from "../store/memory-source.js";

let known: { key: string; language: Language } | undefined;

/** The language in which a model is addressed, also for an invalid memory. A server asks at every call. */
export async function readLanguage(store: Store): Promise<Language> {
  const files = readMemoryFiles(store);
  if (known?.key !== files.key) known = { key: files.key, language: (await readDocument(store, files)).language };
  return known.language;
}
