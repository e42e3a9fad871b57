import { groupBy } from "../core/collections.js";
import { attempt } from "../core/errors.js";
import { MAX_MEMORY_BYTES } from "../core/limits.js";
import {
  ARCHIVE_FOLDER,
  CHANGES_FOLDER,
  CONFIG_FILE,
  labelOf,
  MEMORY_FILE,
  RULE_FILE,
  type Store,
} from "../core/store.js";
import { quote } from "../core/text.js";
import { parseMemory } from "../format/document.js";
import { say } from "../messages/check.js";
import { maskSecrets } from "../secrets/secrets.js";
import { openArchiveQuickly } from "../store/archive.js";
import { cachedPerArchiveFile, listArchiveFiles } from "../store/archive-files.js";
import { pinStamps, readArchiveKey } from "../store/archive-listing.js";
import { cached } from "../store/cache.js";
import { readStoreFile } from "../store/files.js";
import { readDocument, type ScannedDocument } from "../store/memory-file.js";
import { readMemoryFiles } from "../store/memory-source.js";
import { type ConfigFile, readProjectConfig, readUserConfig, userConfigPath } from "../store/settings.js";
import { checkChanges, relocate } from "./check-changes.js";
import { type DoubtOptions, findDoubts, withHistoryAhead } from "./doubts/doubts.js";
import { collectFindings, type FileFinding, type Report, refusalAsFinding } from "./findings.js";
import { inspectArchive, inspectEntries, inspectMemory, inspectSecrets } from "./inspect.js";
import { checkPurged } from "./purged-copies.js";
import { reportDoubts } from "./report-doubts.js";
import { reportRetired } from "./retired-entries.js";
import { nameSecretCopies } from "./secret-copies.js";

export type { FileFinding };

/** Everything that is wrong with the memory's files as they are on disk. */
export const check = async (store: Store, options: DoubtOptions = {}): Promise<FileFinding[]> =>
  nameSecretCopies(store, await checkEachFile(pinStamps(store), options));

const checkEachFile = async (store: Store, options: DoubtOptions): Promise<FileFinding[]> => [
  ...(await withHistoryAhead(store, () => checkMemory(store, options))),
  ...(await collectFindings(labelOf(store, RULE_FILE), (report) =>
    inspectSecrets(report, readStoreFile(store, RULE_FILE, MAX_MEMORY_BYTES) ?? ""),
  )),
  ...(await collectFindings(labelOf(store, CONFIG_FILE), async (report) => {
    await reportIgnored(report, readProjectConfig(store));
    await inspectSecrets(report, readStoreFile(store, CONFIG_FILE) ?? "");
  })),
  ...(await collectFindings(userConfigPath(), (report) => reportIgnored(report, readUserConfig()))),
  ...(await cachedWithArchive(store, "archive-findings", "", () => checkArchive(store)).catch((error: unknown) => [
    refusalAsFinding(labelOf(store, ARCHIVE_FOLDER), error),
  ])),
  ...(await checkPurged(store).catch(() => [])),
];

/** memory.md and the change files, each on its own, and then what their entries say together. */
async function checkMemory(store: Store, options: DoubtOptions): Promise<FileFinding[]> {
  const file = labelOf(store, MEMORY_FILE);
  const ofChanges = await checkChanges(store).catch((error: unknown) => [refusalAsFinding(file, error)]);
  let read: { view: ScannedDocument; key: string } | undefined;
  const ofDoubts = await collectFindings(file, async (report) => {
    const files = readMemoryFiles(store);
    const view = await readDocument(store, files);
    read = { view, key: files.key };
    if (view.findings.length > 0) return;
    const onShallow = (count: number): void => report(1, "shallow-clone", say.shallow({ count }));
    reportDoubts(report, view.entries, await findDoubts(store, view.entries, { ...options, onShallow }));
  });
  const view = read?.view;
  const inspect = (): Promise<TextFindings> => inspectText(store, view);
  const known = read && (await cachedWithArchive(store, "memory-findings", read.key, inspect));
  // An archive that could not be opened may open now.
  const { ofFile, ofEntries } = known?.hasArchive ? known : await inspect();
  const inView = [...ofEntries, ...ofDoubts];
  const located = view?.stored ? relocate(inView, view.entries, (name) => labelOf(store, name)) : inView;
  // A file that cannot be read is met more than once.
  const distinct = new Map([...ofFile, ...ofChanges, ...located].map((found) => [JSON.stringify(found), found]));
  const byFile = groupBy(distinct.values(), (found) => found.file);
  return [...byFile.values()].flatMap((own) => own.sort((a, b) => a.line - b.line));
}

interface TextFindings {
  /** By the lines of memory.md. */
  ofFile: FileFinding[];
  /** By the lines of the view. */
  ofEntries: FileFinding[];
  hasArchive: boolean;
}

/** What is wrong with memory.md and with the entries of `view`, whatever the code is like. */
async function inspectText(store: Store, view?: ScannedDocument): Promise<TextFindings> {
  const file = labelOf(store, MEMORY_FILE);
  const findText = (wanted: string): string | undefined => view?.entries.find(({ id }) => id === wanted)?.text;
  // What is wrong with the archive is reported apart.
  const archive = await openArchiveQuickly(store, findText).catch(() => undefined);
  const ofEntries = await collectFindings(file, (report) => {
    if (view) inspectEntries(report, view);
    if (view?.findings.length === 0 && archive) reportRetired(report, view.entries, archive);
  });
  const ofFile = await collectFindings(file, async (report) => {
    const document =
      view && !view.stored ? view : parseMemory(view?.stored?.source ?? readMemoryFiles(store).source, view);
    const listIndexed = (): string[] => archive?.summaries().map(({ file }) => file) ?? [];
    await inspectMemory(report, document, { files: listArchiveFiles(store), listIndexed });
  });
  return { ofFile, ofEntries, hasArchive: archive !== undefined };
}

/** `cached`, for a value that depends on the archive too. Nothing is cached while that cannot be listed. */
function cachedWithArchive<T>(store: Store, name: string, key: string, compute: () => Promise<T>): Promise<T> {
  const whole = attempt(() => `${readArchiveKey(store)}\n${key}`);
  return whole === undefined ? compute() : cached(store, name, whole, compute);
}

async function checkArchive(store: Store): Promise<FileFinding[]> {
  const files = await cachedPerArchiveFile(store, "findings", async (file, source) => {
    const inspect = (report: Report): Promise<void> => inspectArchive(report, file, source);
    const findings = file === CHANGES_FOLDER ? [] : await collectFindings(labelOf(store, file), inspect);
    return { data: Buffer.from(JSON.stringify(findings)) };
  });
  return files.flatMap(({ data }) => JSON.parse(data.toString()) as FileFinding[]);
}

async function reportIgnored(report: Report, { ignored }: ConfigFile): Promise<void> {
  for (const key of ignored) report(1, "ignored-setting", say.ignoredSetting({ key: quote(await maskSecrets(key)) }));
}
