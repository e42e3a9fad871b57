import { applyEffects } from "../core/apply-effects.js";
import type { ArchivedEntry, Reason } from "../core/entry.js";
import { located } from "../core/errors.js";
import { labelOf, type Store } from "../core/store.js";
import { listRecords } from "../format/archive-records.js";
import {
  type ChangeDocument,
  type ChangedEntry,
  joinDepartures,
  listChanged,
  parseChange,
} from "../format/change-file.js";
import { refuseInvalid } from "../format/finding.js";
import { checksum, readCache, writeCache } from "./cache.js";
import { surveyChanges } from "./change-survey.js";
import { readStoreFile } from "./files.js";
import type { ApplyChanges } from "./view.js";

const CACHE = "change-documents";

/** With the checksum of its text. */
type SummedChange = ChangeDocument & { sum: number };

/** The memory and each index of the archive ask for the same files. */
const parsed = new Map<string, SummedChange>();
const MOST_KEPT = 5000;

/** @throws {MemoryError} the first thing that is wrong with the file. */
export function parseValidChange(store: Store, file: string, source: string): SummedChange {
  const known = parsed.get(file);
  if (known?.source === source) return known;
  const document = {
    ...located({ file: labelOf(store, file) }, () => parseChange(file, source)),
    sum: checksum(source),
  };
  refuseInvalid(document.findings, labelOf(store, file));
  if (parsed.size >= MOST_KEPT) parsed.clear();
  parsed.set(file, document);
  return document;
}

/** A file is read only if its checksum differs from the cached one. */
export function readChanges(store: Store, files?: readonly string[]): ChangeDocument[] {
  const { names, states } = surveyChanges(store);
  const wanted = files ?? names.pending;
  const isNew = wanted.some((file) => !parsed.has(file));
  const saved = new Set(isNew ? readCache<SummedChange[]>(store, CACHE, "").current : []);
  for (const document of saved) parsed.set(document.file, document);
  const sums = new Map(states.map((state) => [state[0], state[2]]));
  const documents = wanted.map((file) => {
    const known = parsed.get(file);
    return known && known.sum === sums.get(file)
      ? known
      : parseValidChange(store, file, readStoreFile(store, file) ?? "");
  });
  if (isNew && !documents.every((document) => saved.has(document))) writeCache(store, CACHE, "", documents);
  return documents;
}

/** `findFiled` gives the records of an id in the archive's own files, which tell what earlier folds did. */
export function makeApplier(
  documents: readonly ChangeDocument[],
  findFiled: (id: string) => ArchivedEntry[],
): ApplyChanges | undefined {
  if (documents.length === 0) return undefined;
  return (stored, isPurged) => {
    const files = documents.map(({ effects }) => effects.filter(({ entry }) => !isPurged(entry)));
    return applyEffects(stored, files, findFiled);
  };
}

/** The reasons of what left the memory in `documents`, and still counts as archived. */
export function listReasons(
  documents: readonly ChangeDocument[],
  superseded: ReadonlySet<string>,
  purged: readonly string[],
): Reason[] {
  const records = listRecords(joinDepartures(documents));
  const current = records.filter(({ name, id }) => !superseded.has(name) && !purged.includes(id));
  return [...new Set(current.map(({ reason }) => reason))];
}

/** Also the files that were folded and have come back. */
export function readAllChanges(store: Store): ChangeDocument[] {
  const { pending, returned } = surveyChanges(store).names;
  return readChanges(store, [...returned, ...pending]);
}

/** Every entry that a change file holds, whatever happened to it there. */
export const listChangeCopies = (store: Store): ChangedEntry[] => readAllChanges(store).flatMap(listChanged);
