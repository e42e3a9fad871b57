import { basename, dirname, posix } from "node:path";
import { MemoryError, tooLarge } from "../core/errors.js";
import { MAX_INPUT_BYTES } from "../core/limits.js";
import { partNamed, SECTIONS } from "../core/section.js";
import { MEMORY_FILE } from "../core/store.js";
import { printable } from "../core/text.js";
import { type MemoryDocument, parseMemory } from "../format/document.js";
import { headingOf, splitLines } from "../format/lines.js";
import { opensOurBlock } from "../reply/split-reply.js";
import { SECRET_WORDS } from "../secrets/kinds.js";
import { findSecrets, secretsByText } from "../secrets/secrets.js";
import { readArchivedEntries } from "../store/archive.js";
import { readText } from "../store/files.js";
import { storeAt } from "../store/locate.js";
import { readTemplate } from "../store/templates.js";
import type { Source } from "./discover.js";
import { exportedEntry } from "./export.js";
import { findExport } from "./export-block.js";
import { type Find, type Reading, secretRemark } from "./find.js";
import { readFrontMatter } from "./front-matter.js";
import { MAX_JSON_BYTES } from "./limits.js";
import { readPassages } from "./passages.js";
import type { Backup } from "./read-json.js";
import { asFind, readMemoryFile } from "./read-memory.js";
import { indexTarget, type Origin, readNotes } from "./read-notes.js";

export interface SourceReading extends Reading {
  source: Source;
  /** The memory.md of an export, which an empty memory can become byte for byte. */
  layout?: MemoryDocument;
  /** It is the output of `export --json`. */
  isExport?: boolean;
  /** It is a private note about the user, and was left out. */
  isWithheld?: boolean;
}

export const templateText = (): string => readTemplate("en", MEMORY_FILE) + readTemplate("zh", MEMORY_FILE);

/** What each source holds, without secrets and without private notes about the user. */
export async function readSources(sources: readonly Source[]): Promise<SourceReading[]> {
  const siblings = new Set(sources.map(({ name }) => posix.basename(name)));
  const readings: SourceReading[] = [];
  for (const source of sources) {
    const reading = await readSource(source, { name: source.name, scope: scopeOf(source), siblings }).catch((error) => {
      throw error instanceof MemoryError ? error.at({ file: source.name }) : error;
    });
    readings.push(await withoutSecrets({ ...reading, source }));
  }
  // An index repeats the gist of the notes that it lists.
  const withheld = new Set(
    readings.flatMap(({ source, isWithheld }) => (isWithheld ? posix.basename(source.name) : [])),
  );
  const isShared = ({ entry }: Find): boolean => !withheld.has(indexTarget(entry.text) ?? "");
  return readings.map((reading) => ({ ...reading, finds: reading.finds.filter(isShared) }));
}

/** The instructions in a subfolder's CLAUDE.md are for that folder. */
const scopeOf = ({ name }: Source): string | undefined => /^([^.].*\/)(?:CLAUDE|AGENTS|GEMINI)\.md$/.exec(name)?.[1];

async function readSource(source: Source, origin: Origin): Promise<Omit<SourceReading, "source">> {
  const { path, name } = source;
  const limit = /\.(?:md|mdc)$/i.test(name) ? MAX_INPUT_BYTES : MAX_JSON_BYTES;
  const text = source.text ?? readText(path ?? "", { label: name, limit }) ?? "";
  if (/^\s*\{\s*"/.test(text) || (/\.jsonl?$/i.test(name) && text.trim())) {
    const read = (await import("./read-json.js")).readJson(text, name);
    return "finds" in read ? read : { ...(await readBackup(read, origin)), isExport: true };
  }
  if (Buffer.byteLength(text) > MAX_INPUT_BYTES) throw tooLarge(MAX_INPUT_BYTES, name);
  const lines = splitLines(text).map(printable);
  if (lines.some((_, row) => opensOurBlock(lines, row))) {
    // It may hold personal memory, and has no dates or tags.
    throw new MemoryError("bad-source", "This is a block that `claude-mem inject` printed.", {
      hint: "Import that project's .claude-mem/memory.md instead.",
    });
  }
  const exported = findExport(lines);
  if (exported) lines.fill("", exported.start, exported.end);
  const passages = readPassages(lines, await secretLines(lines));
  if (source.isPrivate && readFrontMatter(passages.frontMatter).type === "user") {
    const message = `Skipped, since it is about you and the project's memory is shared. Keep it with \`claude-mem import --global ${JSON.stringify(path)}\`.`;
    return { finds: [], remarks: [{ message }], isWithheld: true };
  }
  if (exported && passages.passages.every(({ kind }) => kind === "aside")) return { finds: [], remarks: [] };
  const document = asMemory(lines);
  if (!document) return readNotes(passages, origin);
  const reading = readMemoryFile(document, passages, origin, templateText());
  const archive = path && basename(path) === MEMORY_FILE ? readArchivedEntries(storeAt(dirname(path))) : [];
  const archived = archive.map((entry) => asFind({ ...entry, span: undefined }));
  return { ...reading, finds: [...reading.finds, ...archived] };
}

function asMemory(lines: readonly string[]): MemoryDocument | undefined {
  const parts = new Set(lines.map((line) => line.startsWith("##") && partNamed(headingOf(line)?.title ?? "")));
  const document = SECTIONS.every((section) => parts.has(section)) ? parseMemory(lines.join("\n")) : undefined;
  return document?.findings.length === 0 ? document : undefined;
}

async function readBackup(
  { entries, archive, markdown }: Backup,
  origin: Origin,
): Promise<Omit<SourceReading, "source">> {
  const finds = (list: Backup["entries"]): Find[] => list.map((entry) => asFind({ ...entry, id: "" }));
  const content = (list: Backup["entries"]): string =>
    JSON.stringify(list.map((entry) => exportedEntry({ ...entry, id: "" })));
  const document = markdown === undefined ? undefined : parseMemory(markdown);
  // If a script has changed the entries, they are what counts.
  if (!document || document.findings.length > 0 || content(document.entries) !== content(entries))
    return { finds: finds([...entries, ...archive]), remarks: [], isMemory: true };
  const lines = splitLines(document.source);
  const secrets = await secretLines(lines);
  const reading = readMemoryFile(document, readPassages(lines, secrets), origin, templateText());
  return { ...reading, finds: [...reading.finds, ...finds(archive)], layout: secrets.size > 0 ? undefined : document };
}

/** The kind of secret on each zero-based line that has one. */
async function secretLines(lines: readonly string[]): Promise<Map<number, string>> {
  const found = new Map<number, string>();
  let [row, rowStart] = [0, 0];
  for (const { kind, start, end } of await findSecrets(lines.join("\n"))) {
    for (; rowStart < end; rowStart += (lines[row++] as string).length + 1) {
      if (rowStart + (lines[row] as string).length > start) found.set(row, SECRET_WORDS[kind]);
    }
  }
  return found;
}

async function withoutSecrets(reading: SourceReading): Promise<SourceReading> {
  const { finds, remarks } = reading;
  const secrets = await secretsByText(
    finds.map(({ entry: { text, tags, source, group, note } }) =>
      printable([text, ...tags, source, group, note].filter(Boolean).join("\n")),
    ),
  );
  return {
    ...reading,
    finds: finds.filter((_, index) => !secrets.has(index)),
    remarks: [
      ...remarks,
      ...Array.from(secrets, ([index, { kind }]) => secretRemark(SECRET_WORDS[kind], finds[index]?.line)),
    ],
  };
}
