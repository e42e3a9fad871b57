import { MemoryError } from "../core/errors.js";
import { MAX_MEMORY_BYTES } from "../core/limits.js";
import { CONFIG_FILE, labelOf, MEMORY_FILE, RULE_FILE, type Store } from "../core/store.js";
import { quote } from "../core/text.js";
import { ARCHIVE_FOLDER } from "../format/archive-index.js";
import type { Finding } from "../format/finding.js";
import { type Message, mapMessage } from "../messages/catalogue.js";
import { say } from "../messages/check.js";
import { maskSecrets } from "../secrets/secrets.js";
import { cachedPerArchiveFile, listArchiveFiles } from "../store/archive-files.js";
import { readStoreFile } from "../store/files.js";
import { findMasks } from "../store/masks.js";
import { readDocument } from "../store/memory-file.js";
import { type ConfigFile, readProjectConfig, readUserConfig, userConfigPath } from "../store/settings.js";
import {
  type FindingCode,
  inspectArchive,
  inspectMemory,
  inspectSecrets,
  type Report,
  reportStalePaths,
  toOneLine,
  WARNINGS,
} from "./inspect.js";
import { findStalePaths } from "./stale-paths.js";

/** A finding as `check` gives it: in a file, on one line, and perhaps only a warning. */
export interface FileFinding extends Pick<Finding, "line"> {
  file: string;
  severity: "error" | "warning";
  code: FindingCode;
  message: Message;
}

/** What `look` reports about `file`, in order of lines. A refusal to read the file is a finding too. */
export async function collectFindings(file: string, look: (report: Report) => unknown): Promise<FileFinding[]> {
  const findings: FileFinding[] = [];
  try {
    await look((line, code, message) => {
      const severity = WARNINGS.some((warning) => warning === code) ? "warning" : "error";
      findings.push({ file, line, severity, code, message });
    });
  } catch (error) {
    return [refusalAsFinding(file, error)];
  }
  // A message may quote a link or a path from the file.
  const masked = new Map(await findMasks(findings.flatMap(({ message }) => [message.en, message.zh])));
  for (const finding of findings) finding.message = mapMessage(finding.message, (text) => masked.get(text) ?? text);
  return findings.sort((a, b) => a.line - b.line);
}

function refusalAsFinding(file: string, error: unknown): FileFinding {
  if (!(error instanceof MemoryError)) throw error;
  const { code, explanation, details } = error;
  const message = toOneLine(explanation);
  return { file: details.file ?? file, line: details.line ?? 1, severity: "error", code, message };
}

/** Everything that is wrong with the memory's files as they are on disk. */
export const check = async (store: Store): Promise<FileFinding[]> => [
  ...(await collectFindings(labelOf(store, MEMORY_FILE), async (report) => {
    const document = await readDocument(store);
    await inspectMemory(report, document, listArchiveFiles(store));
    if (document.findings.length === 0) reportStalePaths(report, await findStalePaths(store, document));
  })),
  ...(await collectFindings(labelOf(store, RULE_FILE), (report) =>
    inspectSecrets(report, readStoreFile(store, RULE_FILE, MAX_MEMORY_BYTES) ?? ""),
  )),
  ...(await collectFindings(labelOf(store, CONFIG_FILE), async (report) => {
    await reportIgnored(report, readProjectConfig(store));
    await inspectSecrets(report, readStoreFile(store, CONFIG_FILE) ?? "");
  })),
  ...(await collectFindings(userConfigPath(), (report) => reportIgnored(report, readUserConfig()))),
  ...(await checkArchive(store).catch((error: unknown) => [refusalAsFinding(labelOf(store, ARCHIVE_FOLDER), error)])),
];

async function checkArchive(store: Store): Promise<FileFinding[]> {
  const files = await cachedPerArchiveFile(store, "findings", async (file, source) => {
    const findings = await collectFindings(labelOf(store, file), (report) => inspectArchive(report, file, source));
    return { data: Buffer.from(JSON.stringify(findings)) };
  });
  return files.flatMap(({ data }) => JSON.parse(data.toString()) as FileFinding[]);
}

async function reportIgnored(report: Report, { ignored }: ConfigFile): Promise<void> {
  for (const key of ignored) report(1, "ignored-setting", say.ignoredSetting({ key: quote(await maskSecrets(key)) }));
}
