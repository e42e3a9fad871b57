import type { Entry } from "../memory/entry.js";
import { looseKey } from "../memory/normalize.js";
import type { Store } from "../store/store.js";
import { personalEntries } from "./sources.js";

/** Tells whether a model's text only repeats the personal memory, which must not reach the project's shared file. */
export async function personalTest(store: Store, own: readonly Entry[]): Promise<(item: object) => boolean> {
  const personal = new Set((await personalEntries(store)).map(({ text }) => looseKey(text)));
  if (personal.size === 0) return () => false;
  for (const { text } of own) personal.delete(looseKey(text));
  return (item) => "text" in item && personal.has(looseKey(String(item.text)));
}
