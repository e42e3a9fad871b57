import { resemblances } from "../core/contradictions.js";
import { type PlacedEntry, shortId } from "../core/entry.js";
import { MemoryError } from "../core/errors.js";
import { LINE_THRESHOLD, MAX_MEMORY_BYTES } from "../core/limits.js";
import { factKey } from "../core/normalize.js";
import { CONFIG_FILE, labelOf, MEMORY_FILE, RULE_FILE, type Store } from "../core/store.js";
import { isLong } from "../core/text.js";
import { parseArchive } from "../format/archive-file.js";
import { ARCHIVE_FOLDER, linkedFiles } from "../format/archive-index.js";
import { type MemoryDocument, parseMemory } from "../format/document.js";
import type { Finding } from "../format/finding.js";
import { splitLines } from "../format/lines.js";
import { localize, mapMessage, type Said } from "../messages/catalogue.js";
import { SECRET_WORDS } from "../secrets/kinds.js";
import { findSecrets, maskSecrets } from "../secrets/secrets.js";
import { deriveFromArchive, listArchiveFiles } from "../store/archive-files.js";
import { readStoreFile } from "../store/files.js";
import { findMasks } from "../store/masks.js";
import { maskedFindings, readDocument } from "../store/memory-file.js";
import { readProjectConfig, readUserConfig, userConfigPath } from "../store/settings.js";
import { staleFlaws, stalePaths } from "./stale-paths.js";

export interface FileFinding {
  file: string;
  line: number;
  severity: "error" | "warning";
  code: string;
  message: Said;
}

/** A finding in a file that the caller names. */
export type Flaw = Omit<FileFinding, "file">;

const asError = ({ line, code, explanation }: Finding): Flaw => ({
  line,
  severity: "error",
  code,
  message: mapMessage(explanation, (text) => text.replace("\n", " ")),
});
const warning = (line: number, code: string, message: string): Flaw => ({ line, severity: "warning", code, message });

/** The findings of `inspect` in `file`. A refusal to read it is one too. */
export async function findingsIn(file: string, inspect: () => Flaw[] | Promise<Flaw[]>): Promise<FileFinding[]> {
  try {
    const flaws = (await inspect()).sort((a, b) => a.line - b.line);
    // A message may quote a link or a path from the file.
    const masked = new Map(
      await findMasks(flaws.flatMap(({ message }) => [localize(message, "en"), localize(message, "zh")])),
    );
    return flaws.map((flaw) => ({
      file,
      ...flaw,
      message: mapMessage(flaw.message, (text) => masked.get(text) ?? text),
    }));
  } catch (error) {
    if (!(error instanceof MemoryError)) throw error;
    const { code, explanation, details } = error;
    return [{ file: details.file ?? file, ...asError({ line: details.line ?? 1, code, explanation }) }];
  }
}

/** Everything that is wrong with the memory's files as they are on disk. */
export async function check(store: Store): Promise<FileFinding[]> {
  const inFile = (name: string, inspect: () => Flaw[] | Promise<Flaw[]>): Promise<FileFinding[]> =>
    findingsIn(labelOf(store, name), inspect);
  return [
    ...(await inFile(MEMORY_FILE, async () => {
      const document = await readDocument(store);
      const stale = document.findings.length === 0 ? await stalePaths(store, document) : [];
      return [...(await memoryFlaws(document, listArchiveFiles(store))), ...staleFlaws(stale)];
    })),
    ...(await inFile(RULE_FILE, () => secretFlaws(readStoreFile(store, RULE_FILE, MAX_MEMORY_BYTES) ?? ""))),
    ...(await inFile(CONFIG_FILE, async () => [
      ...(await ignoredSettings(readProjectConfig(store).ignored)),
      ...(await secretFlaws(readStoreFile(store, CONFIG_FILE) ?? "")),
    ])),
    ...(await findingsIn(userConfigPath(), () => ignoredSettings(readUserConfig().ignored))),
    ...(await archiveFindings(store).catch((error: unknown) => inFile(ARCHIVE_FOLDER, () => Promise.reject(error)))),
  ];
}

async function archiveFindings(store: Store): Promise<FileFinding[]> {
  const derived = await deriveFromArchive(store, "findings", async (file, source) =>
    Buffer.from(JSON.stringify(await findingsIn(labelOf(store, file), () => archiveFlaws(file, source)))),
  );
  return derived.flatMap(({ data }) => JSON.parse(data.toString()) as FileFinding[]);
}

const ignoredSettings = async (keys: readonly string[]): Promise<Flaw[]> =>
  (await Promise.all(keys.map(maskSecrets))).map((key) =>
    warning(
      1,
      "ignored-setting",
      `The setting ${JSON.stringify(key.slice(0, 40))} is ignored: it is unknown, or only the user's own config may set it.`,
    ),
  );

export async function secretFlaws(source: string, entries: readonly PlacedEntry[] = []): Promise<Flaw[]> {
  let [line, counted] = [1, 0];
  return (await findSecrets(source)).map(({ kind, start, end }) => {
    for (; counted < start; counted++) if (source[counted] === "\n") line++;
    const last = line + source.slice(start, end).split("\n").length - 1;
    const ids = entries.filter(({ span }) => span.start < last && line <= span.end).map(({ id }) => id);
    const step = ids.length > 0 ? `Erase the entry with \`claude-mem purge ${ids.join(" ")}\`` : "Delete it";
    return {
      line,
      severity: "error",
      code: "secret",
      message: [
        `A secret is here (${SECRET_WORDS[kind]}).`,
        `${step}, and replace the secret if it was ever pushed.`,
      ].join(" "),
    };
  });
}

export async function archiveFlaws(file: string, source: string): Promise<Flaw[]> {
  const { findings, entries } = parseArchive(file, source);
  return [...findings.map(asError), ...(await secretFlaws(source, entries))];
}

export async function memoryFlaws(given: MemoryDocument | string, archiveFiles: readonly string[]): Promise<Flaw[]> {
  const document = typeof given === "string" ? parseMemory(given) : given;
  const errors = [
    ...(await maskedFindings(document)).map(asError),
    ...(await secretFlaws(document.source, document.entries)),
  ];
  return document.findings.length > 0
    ? errors
    : [...errors, ...indexFlaws(document, archiveFiles), ...entryFlaws(document)];
}

export function indexFlaws({ source, index, lineCount }: MemoryDocument, archiveFiles: readonly string[]): Flaw[] {
  const lines = splitLines(source);
  const links = (index?.links ?? []).flatMap(({ start }) =>
    linkedFiles(lines[start] ?? "").map((path) => ({ path, line: start + 1 })),
  );
  const folder = `${ARCHIVE_FOLDER}/`;
  const existing = new Set(archiveFiles.length > 0 ? [folder, ...archiveFiles] : []);
  const linked = new Set(links.map(({ path }) => path));
  const unlinked = linked.has(folder) ? undefined : archiveFiles.find((file) => !linked.has(file));
  const hint = "Restore and stage the file, or rebuild the index with `claude-mem check --fix`.";
  return [
    ...links
      .filter(({ path }) => !existing.has(path))
      .map(({ path, line }) => ({
        line,
        severity: "error" as const,
        code: "broken-link",
        message: `The index links to ${path}, which is missing. ${hint}`,
      })),
    ...(unlinked
      ? [
          warning(
            index ? index.heading.start + 1 : lineCount,
            "unindexed",
            `The index lacks ${unlinked}. Run \`claude-mem check --fix\`.`,
          ),
        ]
      : []),
  ];
}

function entryFlaws({ entries, lineCount }: MemoryDocument): Flaw[] {
  const flaws =
    lineCount > LINE_THRESHOLD
      ? [
          warning(
            LINE_THRESHOLD + 1,
            "length",
            `The file is ${lineCount} lines, over ${LINE_THRESHOLD}. Shorten it, or run \`claude-mem archive\`.`,
          ),
        ]
      : [];
  const firstLines = new Map<string, number>();
  for (const { id, text, section, span, date, note } of entries) {
    const [line, key] = [span.start + 1, factKey(text)];
    const first = firstLines.get(key);
    if (first)
      flaws.push(warning(line, "duplicate", `This repeats line ${first}. Run \`claude-mem remove ${shortId(id)}\`.`));
    else firstLines.set(key, line);
    if (section !== "summary" && isLong(text))
      flaws.push(
        warning(
          line,
          "long-entry",
          "This entry is over 30 words or 50 Chinese characters. Shorter ones are easier to keep true.",
        ),
      );
    const unread = date ? undefined : note?.match(/\d+[-/.]\d+[-/.]\d+/)?.[0];
    if (unread)
      flaws.push(
        warning(
          line,
          "bad-date",
          `${unread} is no date, or can be read two ways, so the entry counts as undated. Write it as YYYY-MM-DD.`,
        ),
      );
  }
  for (const { older, newer } of resemblances(entries)) {
    const message = `This may outdate line ${(older.span?.start ?? 0) + 1}. If so, run \`claude-mem remove ${shortId(older.id)}\`.`;
    flaws.push(warning((newer.span?.start ?? 0) + 1, "contradiction", message));
  }
  return flaws;
}
