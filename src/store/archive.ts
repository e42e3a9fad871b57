import { addTo } from "../core/collections.js";
import { located } from "../core/errors.js";
import { hasId, indexById } from "../core/id.js";
import { labelOf, type Store } from "../core/store.js";
import { type ArchiveDocument, parseArchive, type StoredEntry } from "../format/archive-file.js";
import { type ArchiveSummary, topicsOf } from "../format/archive-index.js";
import { refuseInvalid } from "../format/finding.js";
import { cachedPerArchiveFile, listArchiveFiles, MAX_ARCHIVE_FILE_BYTES } from "./archive-files.js";
import { readStoreFile } from "./files.js";

/** The archive, with a catalogue of ids so that a write reads only the files that it needs. */
export interface Archive {
  summaries(): ArchiveSummary[];
  /** The entries whose id, or former id, starts with `prefix`, oldest first. */
  find(prefix: string): StoredEntry[];
  document(file: string): ArchiveDocument;
}

/** @throws {MemoryError} the first thing that is wrong with the file. */
export function parseValidArchive(store: Store, file: string, source: string): ArchiveDocument {
  const document = located({ file: labelOf(store, file) }, () => parseArchive(file, source));
  refuseInvalid(document.findings, labelOf(store, file));
  return document;
}

const readArchiveFile = (store: Store, file: string): ArchiveDocument =>
  parseValidArchive(store, file, readStoreFile(store, file, MAX_ARCHIVE_FILE_BYTES) ?? "");

export const readArchivedEntries = (store: Store): StoredEntry[] =>
  listArchiveFiles(store).flatMap((file) => readArchiveFile(store, file).entries);

export function summarize({ file, entries }: ArchiveDocument): ArchiveSummary {
  return { file, count: entries.length, topics: topicsOf(entries) };
}

/** Past this many look-ups, indexing the ids beats scanning for each. */
const SCANS_BEFORE_INDEXING = 32;

export async function openArchive(store: Store): Promise<Archive> {
  // Each file's summary, and its ids with a line break before each.
  const catalogue = await cachedPerArchiveFile(store, "catalogue", async (file, source) => {
    const document = parseValidArchive(store, file, source);
    return { summary: summarize(document), data: Buffer.from(["", ...indexById(document.entries).keys()].join("\n")) };
  });
  const documents = new Map<string, ArchiveDocument>();
  const filesById = new Map<string, string[]>();
  let scans = 0;

  function document(file: string): ArchiveDocument {
    if (!documents.has(file)) documents.set(file, readArchiveFile(store, file));
    return documents.get(file) as ArchiveDocument;
  }
  function findEntries(file: string, prefix: string): StoredEntry[] {
    const { entries } = document(file);
    const matches = entries.filter(({ id }) => id.startsWith(prefix));
    return matches.length > 0 ? matches : entries.filter((entry) => hasId(entry, prefix));
  }
  function findFiles(prefix: string): string[] {
    if (prefix.length < 12 || ++scans <= SCANS_BEFORE_INDEXING)
      return catalogue.filter(({ data }) => data.includes(`\n${prefix}`, 0, "latin1")).map(({ file }) => file);
    if (filesById.size === 0)
      for (const { file, data } of catalogue) for (const id of data.toString().split("\n")) addTo(filesById, id, file);
    return filesById.get(prefix) ?? [];
  }
  return {
    document,
    summaries: () => catalogue.map(({ summary }) => summary),
    find: (prefix) => findFiles(prefix).flatMap((file) => findEntries(file, prefix)),
  };
}
