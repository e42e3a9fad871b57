import { located } from "../core/errors.js";
import { hasId, indexById } from "../core/id.js";
import { labelOf, type Store } from "../core/store.js";
import { type ArchiveDocument, parseArchive, type StoredEntry } from "../format/archive-file.js";
import { type ArchiveSummary, topicsOf } from "../format/archive-index.js";
import { refuseInvalid } from "../format/finding.js";
import { deriveFromArchive, listArchiveFiles, MAX_ARCHIVE_FILE_BYTES } from "./archive-files.js";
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

export const summarize = ({ file, entries }: ArchiveDocument): ArchiveSummary => ({
  file,
  count: entries.length,
  topics: topicsOf(entries),
});

/** Past this many look-ups, indexing the ids beats scanning for each. */
const SCANS_BEFORE_INDEXING = 32;

export async function openArchive(store: Store): Promise<Archive> {
  // For each file, a line of JSON and then a line for each id.
  const catalogue = await deriveFromArchive(store, "catalogue", async (file, source) => {
    const document = parseValidArchive(store, file, source);
    const ids = indexById(document.entries).keys();
    return Buffer.from([JSON.stringify(summarize(document)), ...ids, ""].join("\n"));
  });
  const documents = new Map<string, ArchiveDocument>();
  const document = (file: string): ArchiveDocument =>
    documents.get(file) ?? (documents.set(file, readArchiveFile(store, file)).get(file) as ArchiveDocument);
  function entriesWith(file: string, prefix: string): StoredEntry[] {
    const { entries } = document(file);
    const matches = entries.filter(({ id }) => id.startsWith(prefix));
    return matches.length > 0 ? matches : entries.filter((entry) => hasId(entry, prefix));
  }
  let scans = 0;
  let filesById: Map<string, string[]> | undefined;

  function filesWith(prefix: string): string[] {
    if (prefix.length < 12 || ++scans <= SCANS_BEFORE_INDEXING)
      return catalogue.filter(({ data }) => data.includes(`\n${prefix}`, 0, "latin1")).map(({ file }) => file);
    if (!filesById) {
      filesById = new Map();
      for (const { file, data } of catalogue) {
        for (const id of new Set(data.toString("latin1").split("\n")))
          filesById.get(id)?.push(file) ?? filesById.set(id, [file]);
      }
    }
    return filesById.get(prefix) ?? [];
  }

  return {
    document,
    summaries: () =>
      catalogue.map(({ data }) => JSON.parse(data.toString("utf8", 0, data.indexOf("\n"))) as ArchiveSummary),
    find: (prefix) => filesWith(prefix).flatMap((file) => entriesWith(file, prefix)),
  };
}
