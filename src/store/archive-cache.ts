import type { Store } from "../core/store.js";
import type { ArchiveDocument } from "../format/archive-file.js";
import { cachedPerArchiveFile } from "./archive-files.js";
import type { Packed } from "./packs.js";
import { readPurgedIds } from "./purge-markers.js";

/**
 * What `compute` makes of each archive file, which it is given with only the entries that count. Every reader of the
 * whole archive comes through here. The parser is loaded only if a file has changed.
 */
export function cachedPerArchiveDocument<T extends Packed>(
  store: Store,
  name: string,
  compute: (document: ArchiveDocument) => Promise<T>,
): Promise<(T & { file: string })[]> {
  const parsed = new Map<string, ArchiveDocument>();
  async function findHidden(): Promise<Map<string, number[]>> {
    const archive = await (await import("./archive.js")).openArchive(store, { parsed });
    return new Map(archive.survey().map(({ file, hidden }) => [file, hidden]));
  }
  async function computeVisible(file: string, source: string, hidden: readonly number[]): Promise<T> {
    const { parseValidArchive, withoutHidden } = await import("./archive-documents.js");
    const known = parsed.get(file);
    const document = known?.source === source ? known : parseValidArchive(store, file, source);
    return compute({ ...document, entries: withoutHidden(document.entries, hidden) });
  }
  return cachedPerArchiveFile(store, name, computeVisible, {
    hiding: { key: readPurgedIds(store).join(), findHidden },
  });
}
