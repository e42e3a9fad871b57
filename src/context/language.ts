import type { Store } from "../core/store.js";
import type { Language } from "../messages/language.js";
import { readDocument, readMemorySource } from "../store/memory-file.js";

let known: { source: string; language: Language } | undefined;

/** The language in which a model is addressed, also for an invalid memory. A server asks at every call. */
export async function readLanguage(store: Store): Promise<Language> {
  const source = readMemorySource(store);
  if (known?.source !== source) known = await readDocument(store, source);
  return known.language;
}
