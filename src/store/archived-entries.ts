import type { StoredEntry } from "../markdown/archive-file.js";
import { deriveFromArchive } from "./archive-files.js";
import type { Store } from "./store.js";

/** The whole archive, oldest first. The parser is loaded only for files that have changed. */
export async function allArchived(store: Store): Promise<StoredEntry[]> {
  const derived = await deriveFromArchive(store, "entries", async (file, source) => {
    const { parseValidArchive } = await import("./archive.js");
    return Buffer.from(JSON.stringify(parseValidArchive(store, file, source).entries));
  });
  return derived.flatMap(({ data }) => JSON.parse(data.toString()) as StoredEntry[]);
}
