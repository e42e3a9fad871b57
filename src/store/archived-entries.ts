import type { Store } from "../core/store.js";
import type { StoredEntry } from "../format/archive-file.js";
import { cachedPerArchiveDocument } from "./archive-cache.js";
import { findFileMasks, type Masks, makeMasker } from "./masks.js";

/** Each file's masks, and its entries as JSON. */
const readFiles = (store: Store): Promise<{ masked: Masks; data: Buffer }[]> =>
  cachedPerArchiveDocument(store, "entries", async ({ source, entries }) => {
    return { masked: await findFileMasks({ source, entries }), data: Buffer.from(JSON.stringify(entries)) };
  });

const parseEntries = ({ data }: { data: Buffer }): StoredEntry[] => JSON.parse(data.toString());

/** The whole archive, oldest first. */
export const readArchive = async (store: Store): Promise<StoredEntry[]> =>
  (await readFiles(store)).flatMap(parseEntries);

/** The whole archive as it may be shown. */
export const readMaskedArchive = async (store: Store): Promise<StoredEntry[]> =>
  (await readFiles(store)).flatMap((file) => parseEntries(file).map(makeMasker(file)));

export const archiveMasks = async (store: Store): Promise<Masks> =>
  (await readFiles(store)).flatMap(({ masked }) => masked);
