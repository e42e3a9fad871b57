import { basename, dirname, posix } from "node:path";
import { MemoryError, tooLarge } from "../core/errors.js";
import { MAX_INPUT_BYTES } from "../core/limits.js";
import { fieldTexts } from "../core/metadata.js";
import { partNamed, SECTIONS } from "../core/section.js";
import { MEMORY_FILE } from "../core/store.js";
import { printable } from "../core/text.js";
import { type MemoryDocument, parseMemory, parseMerged } from "../format/document.js";
import { headingOf, splitLines } from "../format/lines.js";
import { say } from "../messages/import.js";
import { opensOurBlock } from "../reply/split-reply.js";
import { describeSecret, type SecretKind } from "../secrets/kinds.js";
import { findSecrets, secretsByText } from "../secrets/secrets.js";
import { readText } from "../store/files.js";
import { storeAt } from "../store/locate.js";
import { readOtherMemory } from "../store/other-memory.js";
import { type ImportItem, MAX_JSON_BYTES, type SourceContent } from "./content.js";
import { findExport } from "./export-block.js";
import { exportedEntry } from "./export-json.js";
import { readFrontMatter } from "./front-matter.js";
import { readPassages } from "./passages.js";
import type { Backup } from "./read-json.js";
import { readMemoryFile, toImportItem } from "./read-memory.js";
import { indexTarget, readNotes, type SourceContext } from "./read-notes.js";
import { packageOf } from "./scope.js";
import type { Source } from "./source.js";

export type ParsedSource = SourceContent & { source: Source };

/** What each source holds, without secrets and without private notes about the user. */
export async function readSources(sources: readonly Source[]): Promise<ParsedSource[]> {
  const siblings = new Set(sources.map(({ name }) => posix.basename(name)));
  const parsed: ParsedSource[] = [];
  for (const source of sources) {
    const folder = source.origin ? "" : packageOf(source.name);
    const content = await readSource(source, { name: source.name, folder, siblings }).catch((error) => {
      throw error instanceof MemoryError ? error.at({ file: source.name }) : error;
    });
    parsed.push({ ...(await withoutSecrets(content)), source });
  }
  // An index repeats the gist of the notes that it lists.
  const withheld = new Set(parsed.flatMap(({ source, isWithheld }) => (isWithheld ? posix.basename(source.name) : [])));
  const isShared = ({ entry }: ImportItem): boolean => !withheld.has(indexTarget(entry.text) ?? "");
  return parsed.map((content) => ({ ...content, items: content.items.filter(isShared) }));
}

async function readSource(source: Source, origin: SourceContext): Promise<SourceContent> {
  const { path, name } = source;
  const limit = /\.(?:md|mdc)$/i.test(name) ? MAX_INPUT_BYTES : MAX_JSON_BYTES;
  const text = source.text ?? readText(path ?? "", { label: name, limit }) ?? "";
  if (/^\s*\{\s*"/.test(text) || (/\.jsonl?$/i.test(name) && text.trim())) {
    const read = (await import("./read-json.js")).readJson(text, name);
    return "items" in read ? read : { ...(await readExport(read, origin)), isExport: true };
  }
  if (Buffer.byteLength(text) > MAX_INPUT_BYTES) throw tooLarge(MAX_INPUT_BYTES, name);
  let lines = splitLines(text).map(printable);
  const isStored = path && basename(path) === MEMORY_FILE && parseIfMemory(lines);
  const other = isStored ? readOtherMemory(storeAt(dirname(path)), text) : undefined;
  if (other) lines = splitLines(other.source).map(printable);
  // A block may hold personal memory, and has no dates or tags.
  if (lines.some((_, row) => opensOurBlock(lines, row))) throw new MemoryError("bad-source", say.injected());
  const exported = findExport(lines);
  if (exported) lines.fill("", exported.start, exported.end);
  const passages = readPassages(lines, await findSecretLines(lines));
  if (source.isPrivate && readFrontMatter(passages.frontMatter).type === "user") {
    const message = say.aboutUser({ path: JSON.stringify(path) });
    return { items: [], notices: [{ message }], isWithheld: true };
  }
  if (exported && passages.passages.every(({ kind }) => kind === "aside" || kind === "front-matter"))
    return { items: [], notices: [], hasExport: true };
  const document = other ? parseMerged(lines.join("\n")) : parseIfMemory(lines);
  if (!document) return { ...readNotes(passages, origin), hasExport: exported !== undefined };
  const content = readMemoryFile(document, passages, origin);
  const archived = (other?.archived ?? []).map((entry) => toImportItem({ ...entry, span: undefined }));
  return { ...content, items: [...content.items, ...archived] };
}

function parseIfMemory(lines: readonly string[]): MemoryDocument | undefined {
  const parts = new Set(lines.map((line) => line.startsWith("##") && partNamed(headingOf(line)?.title ?? "")));
  const document = SECTIONS.every((section) => parts.has(section)) ? parseMemory(lines.join("\n")) : undefined;
  return document?.findings.length === 0 ? document : undefined;
}

async function readExport({ entries, archive, markdown }: Backup, origin: SourceContext): Promise<SourceContent> {
  const serialize = (list: ImportItem["entry"][]): string =>
    JSON.stringify(list.map((entry) => exportedEntry({ ...entry, id: "" })));
  const document = markdown === undefined ? undefined : parseMerged(markdown);
  // If a script has changed the entries, they are what counts.
  if (!document || document.findings.length > 0 || serialize(document.entries) !== serialize(entries))
    return { items: [...entries, ...archive].map(toImportItem), notices: [], isMemory: true };
  const lines = splitLines(document.source);
  const secrets = await findSecretLines(lines);
  const content = readMemoryFile(document, readPassages(lines, secrets), origin);
  const wholeMemory = secrets.size > 0 ? undefined : document;
  return { ...content, items: [...content.items, ...archive.map(toImportItem)], wholeMemory };
}

/** The kind of secret on each zero-based line that has one. */
async function findSecretLines(lines: readonly string[]): Promise<Map<number, SecretKind>> {
  const found = new Map<number, SecretKind>();
  let [row, rowStart] = [0, 0];
  for (const { kind, start, end } of await findSecrets(lines.join("\n"))) {
    for (; rowStart < end; rowStart += (lines[row++] as string).length + 1) {
      if (rowStart + (lines[row] as string).length > start) found.set(row, kind);
    }
  }
  return found;
}

async function withoutSecrets(content: SourceContent): Promise<SourceContent> {
  const { items, notices } = content;
  // After a label such as "key:", a date or an id would pass for its value.
  const textsOf = ({ entry }: ImportItem): string =>
    [entry.text, ...fieldTexts({ ...entry, date: null, replaces: "", imported: "" }), entry.group]
      .filter(Boolean)
      .join("\n");
  const secrets = await secretsByText(items.map(textsOf).map(printable));
  const skipped = Array.from(secrets, ([index, { kind }]) => ({
    line: items[index]?.line,
    message: say.secret({ kind: describeSecret(kind) }),
  }));
  return { ...content, items: items.filter((_, index) => !secrets.has(index)), notices: [...notices, ...skipped] };
}
