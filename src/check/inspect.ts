import { areRivals, listContradictions } from "../core/contradictions/pairs.js";
import { type PlacedEntry, shortId } from "../core/entry.js";
import { entryId } from "../core/id.js";
import { LINE_THRESHOLD } from "../core/limits.js";
import { factKey } from "../core/normalize.js";
import { ARCHIVE_FOLDER, MEMORY_FILE } from "../core/store.js";
import { isLong, printable } from "../core/text.js";
import { parseArchive } from "../format/archive-file.js";
import { linkedFiles } from "../format/archive-index.js";
import type { MemoryDocument } from "../format/document.js";
import { splitLines } from "../format/lines.js";
import { say as sayOfChanges } from "../messages/changes.js";
import { say } from "../messages/check.js";
import { describeSecret } from "../secrets/kinds.js";
import { SEPARATOR, secretsByText } from "../secrets/secrets.js";
import { withoutId } from "../store/archive-documents.js";
import { locateSecrets, typedTexts } from "../store/masks.js";
import { type ComparedDocument, maskedFindings } from "../store/scan-document.js";
import { type Report, toOneLine } from "./findings.js";

export async function inspectSecrets(report: Report, source: string, entries: PlacedEntry[] = []): Promise<void> {
  const found = await locateSecrets({ source: printable(source), entries });
  // Masks come from each text without its indent, bullet and comment, where a secret may be plainer than in the file.
  const texts = entries.map((entry) => typedTexts({ ...entry, group: undefined }).map(printable));
  for (const [index, { kind, start }] of await secretsByText(texts.map((own) => own.join(SEPARATOR)))) {
    const entry = entries[index] as PlacedEntry;
    const at = entry.span.start + printable(entry.text).slice(0, start).split("\n").length - 1;
    if (!found.some(({ first, last }) => first <= at && at <= last))
      found.push({ kind, first: at, last: at, holders: [entry] });
  }
  for (const { kind, first, holders } of new Map(found.map((secret) => [secret.first, secret])).values()) {
    const ids = holders.map(({ id, section, text }) => id || entryId(section, text));
    const values = { kind: describeSecret(kind), ids: ids.join(" ") };
    if (ids.length > 0) report(first + 1, "secret", say.secretInEntry(values), { kind, ids });
    else report(first + 1, "secret", say.secret(values));
  }
}

export async function inspectArchive(report: Report, file: string, source: string): Promise<void> {
  const { findings, entries } = parseArchive(file, source, withoutId);
  for (const { line, code, explanation } of findings) report(line, code, toOneLine(explanation));
  await inspectSecrets(report, source, entries);
}

/** What is wrong with memory.md itself, apart from what its entries say. */
export async function inspectMemory(report: Report, document: MemoryDocument, archive: ArchiveFiles): Promise<void> {
  const findings = await maskedFindings(document);
  for (const { line, code, explanation } of findings) report(line, code, toOneLine(explanation));
  await inspectSecrets(report, document.source, document.entries);
  if (findings.length > 0) return;
  inspectIndex(report, document, archive);
  const { lineCount } = document;
  if (lineCount > LINE_THRESHOLD)
    report(LINE_THRESHOLD + 1, "length", say.length({ lineCount, limit: LINE_THRESHOLD }));
}

/** The archive's files, and those of them that hold anything for the index to list. */
export interface ArchiveFiles {
  files: string[];
  listIndexed(): string[];
}

export function inspectIndex(report: Report, document: MemoryDocument, { files, listIndexed }: ArchiveFiles): void {
  const { source, index, lineCount } = document;
  const lines = splitLines(source);
  const folder = `${ARCHIVE_FOLDER}/`;
  const existing = new Set(files.length > 0 ? [folder, ...files] : []);
  const linked = new Set<string>();
  for (const { start } of index?.links ?? []) {
    for (const path of linkedFiles(lines[start] ?? "")) {
      linked.add(path);
      if (!existing.has(path)) report(start + 1, "broken-link", say.brokenLink({ path }));
    }
  }
  const isWhole = linked.has(folder) || files.every((file) => linked.has(file));
  const path = isWhole ? undefined : listIndexed().find((file) => !linked.has(file));
  if (path) report(index ? index.heading.start + 1 : lineCount, "unindexed", say.unindexed({ path }));
}

const placeOf = ({ origin, span }: PlacedEntry): string =>
  origin ? `${origin.file}:${origin.line}` : `${MEMORY_FILE}:${span.start + 1}`;

export function inspectEntries(report: Report, document: ComparedDocument): void {
  const { entries, findings, pairs } = document;
  if (findings.length > 0) return;
  const firsts = new Map<string, PlacedEntry>();
  for (const entry of entries) {
    const { id, text, section, span, date, note } = entry;
    const [line, key] = [span.start + 1, factKey(text)];
    const first = firsts.get(key);
    if (!first) firsts.set(key, entry);
    else if (first.origin)
      report(line, "duplicate", sayOfChanges.duplicate({ place: placeOf(first), id: shortId(id) }));
    else report(line, "duplicate", say.duplicate({ line: first.span.start + 1, id: shortId(id) }));
    if (entry.unmatched) report(line, "rival", sayOfChanges.unmatched({ id: shortId(id) }));
    if (section !== "summary" && isLong(text)) report(line, "long-entry", say.longEntry());
    const unread = date ? undefined : note?.match(/\d+[-/.]\d+[-/.]\d+/)?.[0];
    if (unread) report(line, "bad-date", say.badDate({ text: unread }));
  }
  for (const pair of listContradictions({ entries, pairs })) {
    const { older, newer } = pair;
    const [line, id, place] = [newer.span.start + 1, shortId(older.id), placeOf(older)];
    if (areRivals(pair)) report(line, "rival", sayOfChanges.rival({ place, id, ids: [shortId(newer.id), id] }));
    else if (older.origin) report(line, "contradiction", sayOfChanges.contradiction({ place, id }));
    else report(line, "contradiction", say.contradiction({ line: older.span.start + 1, id }));
  }
}
