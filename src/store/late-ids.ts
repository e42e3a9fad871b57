// Tells which entries of skimmed archive files count, with ids for only the few that need one.
import { entryId } from "../core/id.js";
import type { Store } from "../core/store.js";
import type { ArchiveDocument, StoredEntry } from "../format/archive-file.js";
import { fileOfRecord, findHidden, listRecords, nameFile } from "../format/archive-records.js";
import { withoutHidden } from "./archive-documents.js";
import { readPurgedIds } from "./purge-markers.js";

export interface CountingEntries {
  source: string;
  entries: StoredEntry[];
}

export function identify(entry: StoredEntry): StoredEntry {
  entry.id ||= entryId(entry.section, entry.text);
  return entry;
}

/** Gives an id to each entry that may no longer count, or may outdate another. */
function identifySuspects(documents: readonly ArchiveDocument[], superseded: Set<string>, purged: Set<string>): void {
  const named = new Set(Array.from(superseded, fileOfRecord));
  const byText = new Map<string, StoredEntry>();
  for (const { file, entries } of documents) {
    const isNamed = purged.size > 0 || (named.size > 0 && named.has(nameFile(file)));
    for (let at = 0; at < entries.length; at++) {
      const entry = entries[at] as StoredEntry;
      const copy = byText.get(entry.text);
      if (copy) identify(copy);
      else byText.set(entry.text, entry);
      if (copy || isNamed || entry.folded || entry.reason === "replaced") identify(entry);
    }
  }
}

/** Each file with the entries that count. The id of one may still be empty. */
export function keepCounting(store: Store, documents: readonly ArchiveDocument[]): CountingEntries[] {
  const [superseded, purged] = [
    new Set(documents.flatMap(({ supersedes }) => supersedes)),
    new Set(readPurgedIds(store)),
  ];
  identifySuspects(documents, superseded, purged);
  const surveyed = documents.map((document) => ({
    ids: document.entries.filter(({ id }) => id).map(({ id }) => id),
    listRecords: () => listRecords(document),
  }));
  const hidden = findHidden(surveyed, superseded, purged);
  return documents.map(({ source, entries }, at) => ({ source, entries: withoutHidden(entries, hidden[at] ?? []) }));
}
