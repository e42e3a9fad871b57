import { MAX_MEMORY_BYTES } from "../core/limits.js";
import { CONFIG_FILE, labelOf, MEMORY_FILE, RULE_FILE, type Store } from "../core/store.js";
import { quote } from "../core/text.js";
import { ARCHIVE_FOLDER } from "../format/archive-index.js";
import { parseMemory } from "../format/document.js";
import { say } from "../messages/check.js";
import { maskSecrets } from "../secrets/secrets.js";
import { openArchive } from "../store/archive.js";
import { cachedPerArchiveFile, listArchiveFiles } from "../store/archive-files.js";
import { readStoreFile } from "../store/files.js";
import { readDocument } from "../store/memory-file.js";
import { type ConfigFile, readProjectConfig, readUserConfig, userConfigPath } from "../store/settings.js";
import { type DoubtOptions, findDoubts } from "./doubts.js";
import { collectFindings, type FileFinding, type Report, refusalAsFinding } from "./findings.js";
import { inspectArchive, inspectMemory, inspectSecrets } from "./inspect.js";
import { checkPurged } from "./purged-copies.js";
import { reportDoubts } from "./report-doubts.js";
import { reportRetired } from "./retired-entries.js";

export type { FileFinding };

/** Everything that is wrong with the memory's files as they are on disk. */
export const check = async (store: Store, options: DoubtOptions = {}): Promise<FileFinding[]> => [
  ...(await collectFindings(labelOf(store, MEMORY_FILE), async (report) => {
    const view = await readDocument(store);
    // Findings name lines of the file, so they are about the file as it stands.
    const document = view.stored ? parseMemory(view.stored.source) : view;
    // What is wrong with the archive is reported below.
    const archive = await openArchive(store).catch(() => undefined);
    const listIndexed = (): string[] => archive?.summaries().map(({ file }) => file) ?? [];
    await inspectMemory(report, document, { files: listArchiveFiles(store), listIndexed });
    const { entries, findings } = document;
    if (findings.length === 0 && archive) reportRetired(report, entries, archive);
    if (findings.length === 0) reportDoubts(report, entries, await findDoubts(store, entries, options));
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
  ...(await checkPurged(store).catch(() => [])),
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
