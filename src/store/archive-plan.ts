import type { Plan } from "../core/draft.js";
import type { ArchivedEntry } from "../core/entry.js";
import { type ArchiveDocument, appendEntries, dropEntries, emptyArchive } from "../format/archive-file.js";
import { ARCHIVE_FOLDER, renderIndex } from "../format/archive-index.js";
import type { Language } from "../messages/language.js";
import { type Archive, summarize } from "./archive.js";
import { sortArchiveFiles } from "./archive-files.js";
import type { FileChange } from "./commit.js";

/** A write parses the file that it adds to, so files stay small. */
const FILE_ENTRIES = 300;
/** No later write adds to the files that one batch fills, and every write looks at each file's times. */
const BATCH_FILE_ENTRIES = 1000;
const FILE_LINES = 2000;
const FILE_CHARACTERS = 128 * 1024;

export interface ArchivePlan {
  files: FileChange[];
  /** The lines of the index afterwards. */
  index: string[];
}

const fileName = (day: string, part: number): string =>
  `${ARCHIVE_FOLDER}/${day}-archive${part > 1 ? `-${part}` : ""}.md`;

/** The archive's files once `archived` have entered and `unarchived` have left. Writes nothing. */
export function planArchive(
  archive: Archive,
  { archived, unarchived }: Pick<Plan, "archived" | "unarchived">,
  today: string,
  language: Language,
): ArchivePlan {
  const summaries = new Map(archive.summaries().map((summary) => [summary.file, summary]));
  const existing = new Set(summaries.keys());
  const grown = appendToFiles(archive, existing, archived, today, language);
  const leaving = new Set(unarchived.map(({ file, span }) => `${file} ${span?.start}`));
  const names = new Set([...grown.keys(), ...unarchived.flatMap(({ file }) => file ?? [])]);
  const files = Array.from(names, (name): FileChange => {
    const before = existing.has(name) ? archive.document(name) : undefined;
    const during = grown.get(name) ?? (before as ArchiveDocument);
    const after = dropEntries(during, ({ span }) => leaving.has(`${name} ${span.start}`));
    const isEmpty = after.entries.length === 0 && /^\uFEFF?(?:# .*)?\s*$/.test(after.source);
    if (isEmpty) summaries.delete(name);
    else summaries.set(name, summarize(after));
    return { name, before: before?.source ?? null, during: during.source, after: isEmpty ? null : after.source };
  });
  const sorted = sortArchiveFiles([...summaries.keys()]).flatMap((file) => summaries.get(file) ?? []);
  return { files, index: renderIndex(sorted, language) };
}

/** Fills today's latest file, then new ones. */
function appendToFiles(
  archive: Archive,
  existing: ReadonlySet<string>,
  entries: readonly ArchivedEntry[],
  today: string,
  language: Language,
): Map<string, ArchiveDocument> {
  const grown = new Map<string, ArchiveDocument>();
  let part = 1;
  while (existing.has(fileName(today, part + 1))) part++;
  for (let next = 0; next < entries.length; part++) {
    const file = fileName(today, part);
    const document = existing.has(file) ? archive.document(file) : emptyArchive(file, today, language);
    const first = next;
    const most = !existing.has(file) && entries.length - next > BATCH_FILE_ENTRIES ? BATCH_FILE_ENTRIES : FILE_ENTRIES;
    let [count, lines, size] = [document.entries.length, document.lineCount, document.source.length];
    while (next < entries.length && count++ < most && lines < FILE_LINES && size < FILE_CHARACTERS) {
      const { text } = entries[next++] as ArchivedEntry;
      lines += text.split("\n").length;
      size += text.length;
    }
    if (next > first) grown.set(file, appendEntries(document, entries.slice(first, next), language));
  }
  return grown;
}
