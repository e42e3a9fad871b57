import { join, posix } from "node:path";
import { updatePairs } from "../core/contradictions/contradictions.js";
import type { Entry } from "../core/entry.js";
import { attempt, tooLarge } from "../core/errors.js";
import { MAX_ARCHIVE_FILE_BYTES } from "../core/limits.js";
import { CHANGES_FOLDER, CONFIG_FILE, MEMORY_FILE, MEMORY_FOLDER, RULE_FILE } from "../core/store.js";
import { parseArchive } from "../format/archive-file.js";
import { listChanged, parseChange } from "../format/change-file.js";
import { decode } from "../format/decode.js";
import { type MemoryDocument, parseMemory } from "../format/document.js";
import { say } from "../messages/check.js";
import { summarizeAll } from "../store/archive-documents.js";
import { isArchiveFile } from "../store/archive-files.js";
import { isFoldRecord } from "../store/change-listing.js";
import { projectStore } from "../store/locate.js";
import { type ComparedDocument, readEarlierDocument } from "../store/memory-file.js";
import { isPurgeMarker } from "../store/purge-markers.js";
import {
  git,
  gitRecords,
  indexFiles,
  type PathChange,
  readBlobs,
  requireWorkTree,
  stagedChanges,
  unlessGitFails,
} from "../store/run-git.js";
import type { View } from "../store/view.js";
import { inspectChange, relocate } from "./check-changes.js";
import { DOUBT_CODES } from "./doubts/doubt.js";
import { findStagedDoubts } from "./doubts/staged-doubts.js";
import { collectFindings, type FileFinding, type Report } from "./findings.js";
import {
  type ArchiveFiles,
  inspectArchive,
  inspectEntries,
  inspectIndex,
  inspectMemory,
  inspectSecrets,
} from "./inspect.js";
import { describePurgedCopy } from "./purged-copies.js";
import { reportDoubts } from "./report-doubts.js";
import { buildStagedView, listPurgedIds, type StagedFile } from "./staged-changes.js";

interface StagedCheck {
  /** The commit changes a file of some memory. If not, nothing may stand in its way. */
  touchesMemory: boolean;
  findings: FileFinding[];
  /** Archive, change and purge files that git neither tracks nor ignores, so that the commit leaves them out. */
  untracked: string[];
}

interface NextCommit {
  top: string;
  changes: readonly PathChange[];
  /** The paths of the memories' files that it changes. */
  touched: ReadonlySet<string | undefined>;
  changesCode: boolean;
}

interface CheckedFile {
  /** From the top of the work tree. */
  path: string;
  project: string;
  /** From the memory's folder. */
  name: string;
  read(): string;
  /** All the files of its memory. */
  own: readonly (StagedFile & { path: string })[];
  archive: ArchiveFiles;
  /** For memory.md, the version that was last read, which is usually what is staged. */
  earlier?: ComparedDocument;
}

const isInChanges = (name: string): boolean => name.startsWith(`${CHANGES_FOLDER}/`) && name.endsWith(".md");
const KINDS = [isArchiveFile, isPurgeMarker, isInChanges, isFoldRecord];

/** The project and the name of a memory's file, from its path in the repository. */
function memoryFileAt(path = ""): { project: string; name: string } | undefined {
  const at = `/${path}`.lastIndexOf(`/${MEMORY_FOLDER}/`);
  const name = path.slice(at + MEMORY_FOLDER.length + 1);
  const isOurs = [MEMORY_FILE, RULE_FILE, CONFIG_FILE].includes(name) || KINDS.some((isKind) => isKind(name));
  return at >= 0 && isOurs ? { project: path.slice(0, at), name } : undefined;
}

/** Searches only the folders of the memories in the index, since a whole work tree may be slow to walk. */
function listUntracked(top: string, tracked: readonly { project: string }[]): string[] {
  const folders = new Set(tracked.map(({ project }) => `:(literal)${project}${MEMORY_FOLDER}/`));
  if (folders.size === 0) return [];
  const paths = unlessGitFails(() =>
    gitRecords(top, ["ls-files", "-z", "--others", "--exclude-standard", "--", ...folders]),
  );
  return (paths ?? []).filter((path) => KINDS.some((isKind) => isKind(memoryFileAt(path)?.name ?? "")));
}

/** Checks what the next commit would hold, in every memory of the repository. No finding rests on the work tree. */
export async function checkStaged(folder: string): Promise<StagedCheck> {
  const top = requireWorkTree(folder);
  const changes = stagedChanges(top);
  const touched = new Set(changes.flatMap(({ path, to }) => [path, to]).filter(memoryFileAt));
  const changesCode = changes.some(({ status, path }) => status !== "A" && !memoryFileAt(path));
  const files = indexFiles(top, `*${MEMORY_FOLDER}/*`).flatMap((file) => {
    const place = file.stage === 0 && memoryFileAt(file.path);
    return place ? { ...file, ...place } : [];
  });
  const untracked = listUntracked(top, files);
  if (touched.size === 0 && !changesCode) return { touchesMemory: false, findings: [], untracked };

  const wanted = files.filter(({ path, name }) => touched.has(path) || name === MEMORY_FILE);
  const blobs = wanted.map(({ blob }) => blob);
  const bytes = readBlobs(top, blobs);
  const commit: NextCommit = { top, changes, touched, changesCode };
  const findings: FileFinding[] = [];
  for (const { path, blob, project, name } of wanted) {
    const read = (): string => {
      const content = bytes.get(blob) as Buffer;
      if (content.length > MAX_ARCHIVE_FILE_BYTES) throw tooLarge(MAX_ARCHIVE_FILE_BYTES);
      return decode(content);
    };
    const own = files.filter((file) => file.project === project);
    const earlier =
      name === MEMORY_FILE ? attempt(() => readEarlierDocument(projectStore(join(top, project)))) : undefined;
    const file: CheckedFile = { path, project, name, read, own, archive: describeArchive(top, own), earlier };
    const found = touched.has(path) ? await checkFile(file) : [];
    const view = name === MEMORY_FILE ? attempt(() => buildStagedView(top, read(), own, earlier)) : undefined;
    if (!view) findings.push(...found);
    else findings.push(...(await checkEntries(commit, file, view, found)), ...(await checkEffects(commit, file, view)));
  }
  return { touchesMemory: touched.size > 0, findings, untracked };
}

/** What is wrong with one file on its own. */
async function checkFile(file: CheckedFile): Promise<FileFinding[]> {
  const { path, name, read, archive, earlier } = file;
  const inspect = (report: Report): Promise<void> => {
    if (name === MEMORY_FILE) return inspectMemory(report, parseMemory(read(), earlier), archive);
    if (isInChanges(name)) return inspectChange(report, name, read());
    return isArchiveFile(name) ? inspectArchive(report, name, read()) : inspectSecrets(report, read());
  };
  return [...findPurged(file), ...(await collectFindings(path, inspect))];
}

/** Moves findings about the view of the memory.md at `path` to the files that hold their entries. */
const relocateInView = (findings: FileFinding[], view: View, path: string): FileFinding[] =>
  view.stored ? relocate(findings, view.entries, (name) => posix.join(path, "..", name)) : findings;

/** `found`, and what is wrong with the entries in the files that the commit changes. */
async function checkEntries(
  { top, changes, touched }: NextCommit,
  { path, own, earlier }: CheckedFile,
  view: View,
  found: FileFinding[],
): Promise<FileFinding[]> {
  if (!touched.has(path) && !own.some((file) => isInChanges(file.name) && touched.has(file.path))) return [];
  const isTouched = ({ file }: FileFinding): boolean => touched.has(file);
  const all = await collectFindings(path, (report) =>
    inspectEntries(report, { ...view, ...updatePairs(view.entries, earlier) }),
  );
  const long = all.filter(({ code }) => code === "long-entry");
  const others = all.filter(({ code }) => code !== "long-entry");
  const findings = [...found, ...relocateInView(others, view, path)].filter(isTouched).sort((a, b) => a.line - b.line);
  if (long.length === 0) return findings;
  const earlierPath = changes.find(({ to }) => to === path)?.path ?? path;
  const added = keepAdded(long, view, readCommittedTexts(top, earlierPath));
  return [...findings, ...joinLong(relocateInView(added, view, path).filter(isTouched))];
}

/** What the commit's changes to the archive and to the code do to a memory.md. */
async function checkEffects(
  { top, touched, changesCode }: NextCommit,
  { path, project, read, archive }: CheckedFile,
  view: View,
): Promise<FileFinding[]> {
  const touchesArchive = [...touched].some((other) => other?.startsWith(posix.join(path, "../archive/")));
  const ofIndex = await collectFindings(path, (report) => {
    if (touchesArchive && !touched.has(path)) inspectIndex(report, parseMemory(read()), archive);
  });
  const doubts = await collectFindings(path, async (report) => {
    if (changesCode) reportDoubts(report, view.entries, await findStagedDoubts(top, project, view.entries));
  });
  // What was wrong with an untouched memory before is not this commit's doing.
  const isEffect = ({ code }: FileFinding): boolean => ["broken-link", "unindexed", ...DOUBT_CODES].includes(code);
  return [...ofIndex, ...relocateInView(doubts, view, path)].filter(isEffect);
}

function describeArchive(top: string, own: readonly StagedFile[]): ArchiveFiles {
  const files = own.filter(({ name }) => isArchiveFile(name));
  const listIndexed = (): string[] => {
    const bytes = readBlobs(
      top,
      files.map(({ blob }) => blob),
    );
    const documents = files.flatMap(
      ({ name, blob }) => attempt(() => parseArchive(name, decode(bytes.get(blob) as Buffer))) ?? [],
    );
    return summarizeAll(documents, new Set(listPurgedIds(own))).map(({ file }) => file);
  };
  return { files: files.map(({ name }) => name), listIndexed };
}

function findPurged({ path, name, read, own }: CheckedFile): FileFinding[] {
  const ids = new Set(listPurgedIds(own));
  if (ids.size === 0) return [];
  const parse = (): Entry[] => {
    if (name === MEMORY_FILE) return parseMemory(read()).entries;
    if (isInChanges(name)) return listChanged(parseChange(name, read()));
    return isArchiveFile(name) ? parseArchive(name, read()).entries : [];
  };
  return (attempt(parse) ?? []).filter(({ id }) => ids.has(id)).map((entry) => describePurgedCopy(path, entry));
}

/** The entries of a memory in the commit's parents. A first commit has none, and only a merge has two. */
function readCommittedTexts(top: string, path: string): Set<string> {
  const sources = ["HEAD", "MERGE_HEAD"].map((parent) =>
    unlessGitFails(() => git(top, ["cat-file", "blob", `${parent}:${path}`])),
  );
  const entries = sources.flatMap((source) => attempt(() => parseMemory(source ?? "").entries) ?? []);
  return new Set(entries.map(({ text }) => text));
}

const MOST_NAMED = 5;

function keepAdded(long: FileFinding[], { entries }: MemoryDocument, committed: ReadonlySet<string>): FileFinding[] {
  const oldLines = new Set(entries.filter(({ text }) => committed.has(text)).map(({ span }) => span.start + 1));
  return long.filter(({ line }) => !oldLines.has(line));
}

/** One finding for all the long entries that the commit adds. */
function joinLong(added: FileFinding[]): FileFinding[] {
  const [first] = added;
  if (!first || added.length === 1) return added;
  const lines = added.slice(0, MOST_NAMED).map(({ line }) => String(line));
  const message = say.longEntries({ count: added.length, lines, more: added.length > MOST_NAMED ? "…" : "" });
  return [{ ...first, message }];
}
