import { groupBy } from "../core/collections.js";
import type { Store } from "../core/store.js";
import type { StoredEntry } from "../format/archive-file.js";
import { keepCurrent, listRecords } from "../format/archive-records.js";
import { joinDepartures } from "../format/change-file.js";
import { readArchiveFile } from "./archive-documents.js";
import { listArchiveFiles } from "./archive-listing.js";
import { makeApplier, parseValidChange } from "./change-files.js";
import { listChanges } from "./change-listing.js";
import { readStoreFile } from "./files.js";
import { readPurgedIds } from "./purge-markers.js";
import { buildView } from "./view.js";

/** Another project's memory as its readers see it, given the text of its memory.md. Nothing of it is cached. */
export function readOtherMemory(store: Store, source: string): { source: string; archived: StoredEntry[] } {
  const changes = listChanges(store).pending.map((file) =>
    parseValidChange(store, file, readStoreFile(store, file) ?? ""),
  );
  const filed = listArchiveFiles(store).map((file) => readArchiveFile(store, file));
  const documents = [...filed, joinDepartures(changes)];
  const superseded = new Set(documents.flatMap(({ supersedes }) => supersedes));
  const purged = readPurgedIds(store);
  const current = keepCurrent(documents.flatMap(listRecords), superseded, new Set(purged));
  const byId = groupBy(
    filed.flatMap(({ entries }) => entries),
    ({ id }) => id,
  );
  const applyChanges = makeApplier(changes, (id) => byId.get(id) ?? []);
  return {
    source: buildView({ source, purged }, undefined, applyChanges).source,
    archived: current.map(({ entry }) => entry),
  };
}
