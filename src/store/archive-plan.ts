import type { Plan } from "../core/draft.js";
import type { ArchivedEntry } from "../core/entry.js";
import { ARCHIVE_FOLDER } from "../core/store.js";
import {
  type ArchiveDocument,
  appendEntries,
  appendSupersedes,
  dropEntries,
  emptyArchive,
} from "../format/archive-file.js";
import { renderIndex } from "../format/archive-index.js";
import type { Language } from "../messages/language.js";
import type { Archive } from "./archive.js";
import { summarize } from "./archive-documents.js";
import { readPart, sortArchiveFiles } from "./archive-listing.js";
import type { FileChange } from "./commit.js";

/** A write parses the file that it adds to, so files stay small. */
const FILE_ENTRIES = 300;
/** No later write adds to the files that one batch fills, and every write looks at each file's times. */
const BATCH_FILE_ENTRIES = 1000;
const FILE_LINES = 2000;
const FILE_CHARACTERS = 128 * 1024;
const IS_EMPTY = /^\uFEFF?(?:# .*)?\s*$/;

export type ArchiveMoves = Pick<Plan, "archived" | "unarchived" | "purged"> & {
  changes?: Plan["changes"];
  /** The records of the change files that are folded, and what those files supersede. */
  folded?: { entries: readonly ArchivedEntry[]; supersedes: readonly string[] };
};

/** Where a write may put what it adds to the archive. */
export interface Destination {
  today: string;
  /** The file that this checkout may still add to. */
  readOpenFile(): string | undefined;
  /** Makes the names of new files unique. */
  token: string;
}

export interface ArchivePlan {
  files: FileChange[];
  /** The lines of the index afterwards. */
  index: string[];
  /** The file that the next write may add to. */
  openFile?: string;
}

/** The names of the records that `moves` outdate: whatever happens to a text now is the latest word on it. */
export function listSuperseded(
  archive: Archive,
  { archived, unarchived, purged, changes = [] }: ArchiveMoves,
): string[] {
  // An import or an edit of the whole file can return to an earlier wording without asking the archive.
  const arrived = changes.flatMap(({ kind, entry }) => (kind === "added" || kind === "updated" ? entry : []));
  const earlier = [...archived, ...unarchived, ...arrived].flatMap(({ id, text }) =>
    archive.findRecords(id).filter(({ name, entry }) => entry.text === text && !archive.superseded.has(name)),
  );
  return [...new Set(earlier.flatMap(({ id, name }) => (purged.includes(id) ? [] : name)))];
}

/** The archive's files after `moves`. Only a purge takes anything out of one. Writes nothing. */
export function planArchive(
  archive: Archive,
  moves: ArchiveMoves,
  destination: Destination,
  language: Language,
): ArchivePlan {
  const { purged, folded } = moves;
  const archived = [...(folded?.entries ?? []), ...moves.archived];
  const supersedes = [...new Set([...(folded?.supersedes ?? []), ...listSuperseded(archive, moves)])];
  // A purge renumbers the records of its files, so nothing more is added to those.
  const open = purged.length > 0 ? undefined : destination.readOpenFile();
  const adds = archived.length + supersedes.length > 0;
  const grown = adds ? appendToFiles(archive, archived, { ...destination, open }, language) : [];
  const erased = [...new Set(purged.flatMap((id) => archive.findFiled(id).map(({ file }) => file)))].map((file) =>
    dropEntries(archive.document(file), ({ id }) => purged.includes(id)),
  );

  const summaries = new Map(archive.summaries(supersedes).map((summary) => [summary.file, summary]));
  const superseded = new Set([...archive.superseded, ...supersedes]);
  const files = [...grown, ...erased].map((document): FileChange => {
    const { file: name, source } = document;
    const before = archive.files.includes(name) ? archive.document(name).source : null;
    summaries.set(name, summarize(document, superseded));
    if (erased.includes(document))
      return { name, before, during: before, after: IS_EMPTY.test(source) ? null : source };
    // A crash must not hide an entry that memory.md still lacks, so what is superseded is said last.
    const after = document === grown.at(-1) ? appendSupersedes(document, supersedes) : source;
    return { name, before, during: source, after };
  });
  const sorted = sortArchiveFiles([...summaries.keys()]).flatMap((file) => summaries.get(file) ?? []);
  const index = renderIndex(
    sorted.filter(({ count }) => count > 0),
    language,
  );
  return { files, index, openFile: grown.at(-1)?.file ?? open };
}

/** Fills the open file if it is today's, then new ones. Gives at least one file. */
function appendToFiles(
  archive: Archive,
  entries: readonly ArchivedEntry[],
  { today, open, token }: Destination & { open?: string },
  language: Language,
): ArchiveDocument[] {
  const stem = `${ARCHIVE_FOLDER}/${today}-archive`;
  const todays = archive.files.filter((file) => file.startsWith(stem));
  let part = Math.max(0, ...todays.map(readPart));
  const startFile = (): ArchiveDocument =>
    emptyArchive(`${stem}${++part > 1 ? `-${part}` : ""}-${token}.md`, today, language);
  const grown: ArchiveDocument[] = [];
  let document = open && todays.includes(open) ? archive.document(open) : startFile();
  for (let next = 0; ; document = startFile()) {
    const first = next;
    const isBatch = document.entries.length === 0 && entries.length - next > BATCH_FILE_ENTRIES;
    const most = isBatch ? BATCH_FILE_ENTRIES : FILE_ENTRIES;
    let [count, lines, size] = [document.entries.length, document.lineCount, document.source.length];
    while (next < entries.length && count++ < most && lines < FILE_LINES && size < FILE_CHARACTERS) {
      const { text } = entries[next++] as ArchivedEntry;
      lines += text.split("\n").length;
      size += text.length;
    }
    const isLast = next === entries.length;
    if (next > first || isLast) grown.push(appendEntries(document, entries.slice(first, next), language));
    if (isLast) return grown;
  }
}
