import { MemoryError } from "../errors.js";
import { parseArchive } from "../markdown/archive-file.js";
import { ARCHIVE_FOLDER, linkedFiles } from "../markdown/archive-index.js";
import { type MemoryDocument, parseMemory } from "../markdown/document.js";
import { splitLines } from "../markdown/lines.js";
import type { Problem } from "../markdown/problem.js";
import { type PlacedEntry, shortId } from "../memory/entry.js";
import { LINE_THRESHOLD, MAX_MEMORY_BYTES } from "../memory/limits.js";
import { factKey } from "../memory/normalize.js";
import { isLong } from "../memory/text.js";
import { resemblances } from "../recall/contradictions.js";
import { SECRET_WORDS } from "../secrets/kinds.js";
import { findSecrets, maskSecrets } from "../secrets/secrets.js";
import { deriveFromArchive, listArchiveFiles } from "../store/archive-files.js";
import { readStoreFile } from "../store/files.js";
import { findMasks } from "../store/masks.js";
import { maskedProblems, readDocument } from "../store/memory-file.js";
import { CONFIG_FILE, readProjectConfig, readUserConfig, userConfigPath } from "../store/settings.js";
import { labelOf, MEMORY_FILE, RULE_FILE, type Store } from "../store/store.js";
import { staleFlaws, stalePaths } from "./stale-paths.js";

export interface Finding {
  file: string;
  line: number;
  severity: "error" | "warning";
  code: string;
  message: string;
}

/** A finding in a file that the caller names. */
export type Flaw = Omit<Finding, "file">;

const asError = ({ line, code, message, hint }: Problem): Flaw => ({
  line,
  severity: "error",
  code,
  message: `${message} ${hint}`,
});
const warning = (line: number, code: string, message: string): Flaw => ({ line, severity: "warning", code, message });

/** The findings of `inspect` in `file`. A refusal to read it is one too. */
export async function findingsIn(file: string, inspect: () => Flaw[] | Promise<Flaw[]>): Promise<Finding[]> {
  try {
    const flaws = (await inspect()).sort((a, b) => a.line - b.line);
    // A message may quote a link or a path from the file.
    const masked = new Map(await findMasks(flaws.map(({ message }) => message)));
    return flaws.map((flaw) => ({ file, ...flaw, message: masked.get(flaw.message) ?? flaw.message }));
  } catch (error) {
    if (!(error instanceof MemoryError)) throw error;
    const { code, message, details } = error;
    return [{ file: details.file ?? file, ...asError({ line: details.line ?? 1, code, message, hint: details.hint }) }];
  }
}

/** Everything that is wrong with the memory's files as they are on disk. */
export async function check(store: Store): Promise<Finding[]> {
  const inFile = (name: string, inspect: () => Flaw[] | Promise<Flaw[]>): Promise<Finding[]> =>
    findingsIn(labelOf(store, name), inspect);
  return [
    ...(await inFile(MEMORY_FILE, async () => {
      const document = await readDocument(store);
      const stale = document.problems.length === 0 ? await stalePaths(store, document) : [];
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

async function archiveFindings(store: Store): Promise<Finding[]> {
  const derived = await deriveFromArchive(store, "findings", async (file, source) =>
    Buffer.from(JSON.stringify(await findingsIn(labelOf(store, file), () => archiveFlaws(file, source)))),
  );
  return derived.flatMap(({ data }) => JSON.parse(data.toString()) as Finding[]);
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
    return asError({
      line,
      code: "secret",
      message: `A secret is here (${SECRET_WORDS[kind]}).`,
      hint: `${step}, and replace the secret if it was ever pushed.`,
    });
  });
}

export async function archiveFlaws(file: string, source: string): Promise<Flaw[]> {
  const { problems, entries } = parseArchive(file, source);
  return [...problems.map(asError), ...(await secretFlaws(source, entries))];
}

export async function memoryFlaws(given: MemoryDocument | string, archiveFiles: readonly string[]): Promise<Flaw[]> {
  const document = typeof given === "string" ? parseMemory(given) : given;
  const errors = [
    ...(await maskedProblems(document)).map(asError),
    ...(await secretFlaws(document.source, document.entries)),
  ];
  return document.problems.length > 0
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
      .map(({ path, line }) =>
        asError({ line, code: "broken-link", message: `The index links to ${path}, which is missing.`, hint }),
      ),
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
