import type { Store } from "../core/store.js";
import type { StoredEntry } from "../format/archive-file.js";
import { deriveFromArchive } from "./archive-files.js";
import { findFileMasks, type Masks, masker } from "./masks.js";

/** For each file, a line with its masks and a line with its entries. The parser is loaded only if one has changed. */
async function cachedLines(store: Store): Promise<{ masks: Buffer; entries: Buffer }[]> {
  const derived = await deriveFromArchive(store, "entries", async (file, source) => {
    const { entries } = (await import("./archive.js")).parseValidArchive(store, file, source);
    return Buffer.from(`${JSON.stringify(await findFileMasks({ source, entries }))}\n${JSON.stringify(entries)}`);
  });
  return derived.map(({ data }) => {
    const end = data.indexOf("\n");
    return { masks: data.subarray(0, end), entries: data.subarray(end) };
  });
}

const parse = <T>(json: Buffer): T => JSON.parse(json.toString()) as T;

/** The whole archive, oldest first. */
export const allArchived = async (store: Store): Promise<StoredEntry[]> =>
  (await cachedLines(store)).flatMap(({ entries }) => parse<StoredEntry[]>(entries));

/** The whole archive as it may be shown. */
export const maskedArchive = async (store: Store): Promise<StoredEntry[]> =>
  (await cachedLines(store)).flatMap(({ masks, entries }) =>
    parse<StoredEntry[]>(entries).map(masker({ masked: parse<Masks>(masks) })),
  );

export const archiveMasks = async (store: Store): Promise<Masks> =>
  (await cachedLines(store)).flatMap(({ masks }) => parse<Masks>(masks));
