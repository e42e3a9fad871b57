import { addTo } from "../core/collections.js";
import type { Reason } from "../core/entry.js";
import { located } from "../core/errors.js";
import { hashString } from "../core/hash.js";
import { formerId, hasId } from "../core/id.js";
import { MAX_ARCHIVE_FILE_BYTES } from "../core/limits.js";
import { CHANGES_FOLDER, labelOf, type Store } from "../core/store.js";
import { type ArchiveDocument, parseArchive, type StoredEntry } from "../format/archive-file.js";
import { type ArchiveSummary, topicsOf } from "../format/archive-index.js";
import {
  type ArchiveRecord,
  fileOfRecord,
  findHidden,
  foldedMark,
  keepCurrent,
  listRecords,
  nameFile,
  nameRecords,
} from "../format/archive-records.js";
import { joinDepartures } from "../format/change-file.js";
import { refuseInvalid } from "../format/finding.js";
import { cachedPerArchiveFile } from "./archive-files.js";
import { readChanges } from "./change-files.js";
import { readStoreFile } from "./files.js";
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
  /** For each file, its checksum, how many entries it holds, and the places among them of those that no longer count. */
  survey(): { file: string; key: number; size: number; hidden: number[] }[];
  /** A file with all that it holds. */
  document(file: string): ArchiveDocument;
}

/** @throws {MemoryError} the first thing that is wrong with the file. */
export function parseValidArchive(store: Store, file: string, source: string): ArchiveDocument {
  if (file === CHANGES_FOLDER) return joinDepartures(readChanges(store));
  const document = located({ file: labelOf(store, file) }, () => parseArchive(file, source));
  refuseInvalid(document.findings, labelOf(store, file));
  return document;
}

export function withoutHidden<T>(entries: readonly T[], hidden: readonly number[]): T[] {
  const places = new Set(hidden);
  return places.size > 0 ? entries.filter((_, at) => !places.has(at)) : [...entries];
}

export const readArchiveFile = (store: Store, file: string): ArchiveDocument =>
  parseValidArchive(store, file, (file !== CHANGES_FOLDER && readStoreFile(store, file, MAX_ARCHIVE_FILE_BYTES)) || "");

const toEntry = ({ entry }: StoredRecord): StoredEntry => entry;

/** What the index says of `documents`, which are a whole archive, oldest first. */
export function summarizeAll(documents: readonly ArchiveDocument[], purged?: ReadonlySet<string>): ArchiveSummary[] {
  const superseded = new Set(documents.flatMap(({ supersedes }) => supersedes));
  const shown = documents.map((own) => ({ ...own, entries: own.entries.filter(({ id }) => !purged?.has(id)) }));
  return shown.map((document) => summarize(document, superseded)).filter(({ count }) => count > 0);
}

export function summarize(document: ArchiveDocument, superseded: ReadonlySet<string>): ArchiveSummary {
  const entries =
    superseded.size === 0
      ? document.entries
      : listRecords(document).flatMap(({ name, entry }) => (superseded.has(name) ? [] : entry));
  return { file: document.file, count: entries.length, topics: topicsOf(entries) };
}

/** A tab stands before the id and the former id, so that one search finds either. */
function formatCatalogueLine(entry: StoredEntry): string {
  const { id, reason, text } = entry;
  const former = formerId(entry);
  return `\n\t${id} ${reason} ${hashString(text)} ${foldedMark(entry)}${former === id ? "" : ` \t${former}`}`;
}

function parseCatalogue({ file, data }: { file: string; data: Buffer }): ArchiveRecord[] {
  const lines = data.toString("latin1").split("\n\t").slice(1);
  const rows = lines.map((line) => line.split(" ") as [string, Reason, string, string]);
  const names = nameRecords(
    file,
    rows.map(([id, , , folded]) => ({ id, folded })),
  );
  return rows.map(([id, reason, textKey], at) => ({ name: names[at] as string, id, reason, textKey, file }));
}

/** Past this many look-ups, indexing the ids beats scanning for each. */
const SCANS_BEFORE_INDEXING = 32;

/** `parsed` collects the files that had to be parsed, for a caller that is about to need them too. */
export async function openArchive(store: Store, parsed = new Map<string, ArchiveDocument>()): Promise<Archive> {
  const catalogue = await cachedPerArchiveFile(store, "catalogue", async (file, source) => {
    const document = parseValidArchive(store, file, source);
    parsed.set(file, document);
    const data = Buffer.from(document.entries.map(formatCatalogueLine).join(""));
    const isFold = document.entries.some(foldedMark);
    return { summary: summarize(document, new Set()), supersedes: document.supersedes, isFold, data };
  });
  const superseded = new Set(catalogue.flatMap(({ supersedes }) => supersedes));
  const filed = catalogue.filter(({ file }) => file !== CHANGES_FOLDER);
  const purged = new Set(readPurgedIds(store));
  const opened = new Map<string, { document: ArchiveDocument; records: StoredRecord[] }>();
  const filesById = new Map<string, string[]>();
  let scans = 0;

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
  function findFiles(prefix: string): string[] {
    if (prefix.length < 12 || ++scans <= SCANS_BEFORE_INDEXING)
      return catalogue.filter(({ data }) => data.includes(`\t${prefix}`, 0, "latin1")).map(({ file }) => file);
    if (filesById.size === 0)
      for (const { file, data } of catalogue)
        for (const id of new Set(data.toString("latin1").match(/(?<=\t)\w+/g))) addTo(filesById, id, file);
    return filesById.get(prefix) ?? [];
  }
  const findRecords = (prefix: string, withChanges = true): StoredRecord[] =>
    findFiles(prefix).flatMap((file) => {
      if (file === CHANGES_FOLDER && !withChanges) return [];
      const { records } = open(file);
      const matches = records.filter(({ id }) => id.startsWith(prefix));
      return matches.length > 0 ? matches : records.filter(({ entry }) => hasId(entry, prefix));
    });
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
    survey,
    document: readDocument,
  };
}
