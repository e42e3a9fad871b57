// An unlabelled copy of a secret is known only by the entry that has the label, so the two are erased together.
import type { Entry } from "../core/entry.js";
import type { Store } from "../core/store.js";
import { printable } from "../core/text.js";
import { findSecretValues, isKnownAnywhere, maskSecrets, SEPARATOR } from "../secrets/secrets.js";
import { readArchive } from "./archived-entries.js";
import { typedTexts } from "./masks.js";

const textOf = (entry: Entry): string => printable(typedTexts({ ...entry, group: undefined }).join(SEPARATOR));

/** Gives the ids of the other entries, live or archived, that repeat a secret of those with `ids` and do not label it. */
export async function makeCopyFinder(
  store: Store,
  live: readonly Entry[],
): Promise<(ids: readonly string[]) => Promise<string[]>> {
  const entries = [...live, ...(await readArchive(store))].map((entry) => ({ id: entry.id, text: textOf(entry) }));
  return async (ids) => {
    const found = new Set(ids);
    // A copy may label a second secret, so the loop also visits the ids that it adds.
    for (const holder of found) {
      const values = await findSecretValues(entries.filter(({ id }) => id === holder).map(({ text }) => text));
      for (const value of values.filter(isKnownAnywhere))
        for (const { id, text } of entries)
          if (text.includes(value) && (await maskSecrets(text)).includes(value)) found.add(id);
    }
    return [...found].filter((id) => !ids.includes(id));
  };
}
