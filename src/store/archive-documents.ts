import { located } from "../core/errors.js";
import type { entryId } from "../core/id.js";
import { MAX_ARCHIVE_FILE_BYTES } from "../core/limits.js";
import { CHANGES_FOLDER, labelOf, type Store } from "../core/store.js";
import { type ArchiveDocument, parseArchive } from "../format/archive-file.js";
import { type ArchiveSummary, topicsOf } from "../format/archive-index.js";
import { listRecords } from "../format/archive-records.js";
import { joinDepartures } from "../format/change-file.js";
import { refuseInvalid } from "../format/finding.js";
import { readChanges } from "./change-files.js";
import { readStoreFile } from "./files.js";

/** For a reader that needs few ids, which are most of the work of parsing. */
export const withoutId = (): string => "";

/** @throws {MemoryError} the first thing that is wrong with the file. */
export function parseValidArchive(store: Store, file: string, source: string, toId?: typeof entryId): ArchiveDocument {
  if (file === CHANGES_FOLDER) return joinDepartures(readChanges(store));
  const document = located({ file: labelOf(store, file) }, () => parseArchive(file, source, toId));
  refuseInvalid(document.findings, labelOf(store, file));
  return document;
}

const skimmed = new Map<string, ArchiveDocument>();

/** A file with only the ids that its readers have since made. For a process that is about to end, which may ask several times and keeps the answers. */
export function skimArchive(store: Store, file: string, source: string): ArchiveDocument {
  const known = skimmed.get(file);
  const document = known?.source === source ? known : parseValidArchive(store, file, source, withoutId);
  if (file !== CHANGES_FOLDER) skimmed.set(file, document);
  return document;
}

export function withoutHidden<T>(entries: readonly T[], hidden: readonly number[]): T[] {
  const places = new Set(hidden);
  return places.size > 0 ? entries.filter((_, at) => !places.has(at)) : [...entries];
}

export const readArchiveFile = (store: Store, file: string): ArchiveDocument =>
  parseValidArchive(store, file, (file !== CHANGES_FOLDER && readStoreFile(store, file, MAX_ARCHIVE_FILE_BYTES)) || "");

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
