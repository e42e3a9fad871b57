import type { Store } from "../core/store.js";
import type { Language } from "../messages/language.js";
import { readDocument } from "../store/memory-file.js";

/** The language in which a model is addressed. An invalid memory has one too. */
export const readLanguage = async (store: Store): Promise<Language> => (await readDocument(store)).language;
