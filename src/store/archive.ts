import { entryId, hasId } from "../core/id.js";
import { SECTIONS } from "../core/section.js";
import { CHANGES_FOLDER, type Store } from "../core/store.js";
import type { ArchiveDocument, StoredEntry } from "../format/archive-file.js";
import type { ArchiveSummary } from "../format/archive-index.js";
import {
  type ArchiveRecord,
  fileOfRecord,
  findHidden,
  keepCurrent,
  listRecords,
  nameFile,
} from "../format/archive-records.js";
import { parseValidArchive, readArchiveFile, summarize } from "./archive-documents.js";
import { mayHoldImports, parseCatalogue, readCatalogue } from "./catalogue.js";
import { makeFileFinder } from "./catalogue-search.js";
import { readPurgedIds } from "./purge-markers.js";

export type StoredRecord = ArchiveRecord & { entry: StoredEntry };

/** The archive, with a catalogue of ids so that a write reads only the files that it needs. */
export interface Archive {
  files: string[];
  /** The names of the records that a later one supersedes. */
  superseded: ReadonlySet<string>;
  /** What the index says of each file that holds more than superseded records, were `more` superseded too. Change files play no part. */
  summaries(more?: readonly string[]): ArchiveSummary[];
  /** The entries that count and whose id, or former id, starts with `prefix`, oldest first. */
  find(prefix: string): StoredEntry[];
  /** The same, and those that no longer count. */
  findRecords(prefix: string): StoredRecord[];
  /** The entries of those records that are not in change files. */
  findFiled(prefix: string): StoredEntry[];
  /**
   * The entries that count and bear on an import, oldest first: those that an import has stamped, whose source passes
   * `isSource`, that have the id of one of these, or that have one of `texts` in any section.
   */
  findForImport(isSource: (name: string) => boolean, texts?: readonly string[]): StoredEntry[];
  /** False only if no file has `text` as removed or replaced. */
  mayHaveRetired(text: string): boolean;
  /** For each file, its checksum, how many entries it holds, and the places among them of those that no longer count. */
  survey(): { file: string; key: number; size: number; hidden: number[] }[];
  /** Every file without its ids, if there is no catalogue yet. A survey would then have to make them all. */
  skim(): ArchiveDocument[] | undefined;
  /** A file with all that it holds. */
  document(file: string): ArchiveDocument;
}

const toEntry = ({ entry }: StoredRecord): StoredEntry => entry;

interface ArchiveOptions {
  /** Collects the files that had to be parsed, for a caller that is about to need them too. */
  parsed?: Map<string, ArchiveDocument>;
  /** The process ends soon, and may leave a large archive's catalogue to another. `survey` then has no checksums. */
  isLast?: boolean;
  /** The text that has a whole id, if the caller knows it. With no catalogue, only the files that hold it are parsed. */
  findText?(id: string): string | undefined;
}

/** For a caller that has no use for checksums, so that a command need not wait for a large archive's catalogue. */
export const openArchiveQuickly = (store: Store, findText?: ArchiveOptions["findText"]): Promise<Archive> =>
  openArchive(store, { isLast: store.isOfCommand, findText });

export async function openArchive(
  store: Store,
  { parsed = new Map(), isLast = false, findText }: ArchiveOptions = {},
): Promise<Archive> {
  function parse(file: string, source: string): ArchiveDocument {
    const document = parseValidArchive(store, file, source);
    parsed.set(file, document);
    return document;
  }
  const catalogue = await readCatalogue(store, parse, isLast);
  const superseded = new Set(catalogue.flatMap(({ supersedes }) => supersedes));
  const filed = catalogue.filter(({ file }) => file !== CHANGES_FOLDER);
  const purged = new Set(readPurgedIds(store));
  const opened = new Map<string, { document: ArchiveDocument; records: StoredRecord[] }>();
  const findFiles = makeFileFinder(catalogue);

  function readDocument(file: string): ArchiveDocument {
    const document = parsed.get(file) ?? readArchiveFile(store, file);
    parsed.set(file, document);
    return document;
  }
  function open(file: string): { document: ArchiveDocument; records: StoredRecord[] } {
    const known = opened.get(file);
    if (known) return known;
    const document = readDocument(file);
    opened.set(file, { document, records: listRecords(document) });
    return open(file);
  }
  const findRecords = (prefix: string, withChanges = true): StoredRecord[] =>
    findFiles(prefix, findText).flatMap((file) => {
      if (file === CHANGES_FOLDER && !withChanges) return [];
      const { records } = open(file);
      const matches = records.filter(({ id }) => id.startsWith(prefix));
      return matches.length > 0 ? matches : records.filter(({ entry }) => hasId(entry, prefix));
    });
  function findForImport(isSource: (name: string) => boolean, texts: readonly string[] = []): StoredEntry[] {
    const files = new Set(catalogue.filter((item) => mayHoldImports(item, isSource)).map(({ file }) => file));
    const wanted = new Map<string, string>();
    for (const { id, text, source, imported } of [...files].flatMap((file) => open(file).document.entries))
      if (imported || (source && isSource(source))) wanted.set(id, text);
    if (catalogue.length > 0)
      for (const text of texts) for (const section of SECTIONS) wanted.set(entryId(section, text), text);
    if (files.size < catalogue.length)
      for (const [id, text] of wanted) for (const file of findFiles(id, () => text)) files.add(file);
    const records = catalogue.flatMap(({ file }) => (files.has(file) ? open(file).records : []));
    return keepCurrent(
      records.filter(({ id }) => wanted.has(id)),
      superseded,
      purged,
    ).map(toEntry);
  }
  function summaries(more: readonly string[] = []): ArchiveSummary[] {
    // The index quotes entries, so it must not see a purged copy that a merge has brought back.
    const returned = [...purged].flatMap((id) => findRecords(id, false)).filter(({ id }) => purged.has(id));
    const gone = new Set([
      ...filed.flatMap(({ supersedes }) => supersedes),
      ...more,
      ...returned.map(({ name }) => name),
    ]);
    const named = new Set(Array.from(gone, fileOfRecord));
    const all = filed.map((item): ArchiveSummary => {
      const { file, summary } = item;
      if (!named.has(nameFile(file)) && !(item.isFold && gone.size > 0)) return summary;
      return {
        file,
        count: parseCatalogue(item).filter(({ name }) => !gone.has(name)).length,
        // Only the latest few files are asked for these.
        get topics() {
          return summarize(open(file).document, gone).topics;
        },
      };
    });
    return all.filter(({ count }) => count > 0);
  }
  function survey(): ReturnType<Archive["survey"]> {
    const files = catalogue.map((item) => ({
      ids: item.data.toString("latin1").match(/(?<=\n\t)\w+/g) ?? [],
      listRecords: () => parseCatalogue(item),
    }));
    const hidden = findHidden(files, superseded, purged);
    return catalogue.map(({ file, key }, at) => ({
      file,
      key,
      size: files[at]?.ids.length ?? 0,
      hidden: hidden[at] ?? [],
    }));
  }
  return {
    files: filed.map(({ file }) => file),
    superseded,
    summaries,
    find: (prefix) => keepCurrent(findRecords(prefix), superseded, purged).map(toEntry),
    findRecords,
    findFiled: (prefix) => findRecords(prefix, false).map(toEntry),
    findForImport,
    mayHaveRetired: (text) => catalogue.some((item) => item.skimmed?.hasRetired(text) ?? true),
    survey,
    skim: () => catalogue[0]?.skimmed && catalogue.flatMap(({ skimmed }) => skimmed?.read() ?? []),
    document: readDocument,
  };
}
