import { posix } from "node:path";
import { tooLarge } from "../core/errors.js";
import { CONFIG_FILE, MEMORY_FILE, MEMORY_FOLDER, RULE_FILE } from "../core/store.js";
import { decode } from "../format/decode.js";
import { type MemoryDocument, parseMemory } from "../format/document.js";
import { isArchiveFile, MAX_ARCHIVE_FILE_BYTES } from "../store/archive-files.js";
import {
  gitRecords,
  indexFiles,
  type PathChange,
  readBlobs,
  requireWorkTree,
  stagedChanges,
} from "../store/run-git.js";
import { collectFindings, type FileFinding, type Report } from "./findings.js";
import { inspectArchive, inspectIndex, inspectMemory, inspectSecrets, reportStalePaths } from "./inspect.js";
import { placeTraces, type StalePath } from "./stale-paths.js";
import { leavesItsPath, tracePaths } from "./trace-paths.js";

interface StagedCheck {
  /** The commit changes a file of some memory. If not, nothing may stand in its way. */
  touchesMemory: boolean;
  findings: FileFinding[];
}

/** The project and the name of a memory's file, from its path in the repository. */
function memoryFileAt(path = ""): { project: string; name: string } | undefined {
  const at = `/${path}`.lastIndexOf(`/${MEMORY_FOLDER}/`);
  const name = path.slice(at + MEMORY_FOLDER.length + 1);
  const isOurs = [MEMORY_FILE, RULE_FILE, CONFIG_FILE].includes(name) || isArchiveFile(name);
  return at >= 0 && isOurs ? { project: path.slice(0, at), name } : undefined;
}

/** Checks what the next commit would hold, in every memory of the repository. The work tree plays no part. */
export async function checkStaged(folder: string): Promise<StagedCheck> {
  const top = requireWorkTree(folder);
  const changes = stagedChanges(top);
  const touched = new Set(changes.flatMap(({ path, to }) => [path, to]).filter(memoryFileAt));
  const moves = changes.filter(leavesItsPath);
  if (touched.size === 0 && moves.length === 0) return { touchesMemory: false, findings: [] };

  const files = indexFiles(top, `*${MEMORY_FOLDER}/*`).flatMap((file) => {
    const place = file.stage === 0 && memoryFileAt(file.path);
    return place ? { ...file, ...place } : [];
  });
  const wanted = files.filter(({ path, name }) => touched.has(path) || name === MEMORY_FILE);
  const blobs = wanted.map(({ blob }) => blob);
  const bytes = readBlobs(top, blobs);
  const findings: FileFinding[] = [];
  for (const { path, blob, project, name } of wanted) {
    const read = (): string => {
      const content = bytes.get(blob) as Buffer;
      if (content.length > MAX_ARCHIVE_FILE_BYTES) throw tooLarge(MAX_ARCHIVE_FILE_BYTES);
      return decode(content);
    };
    const archive = files.flatMap((file) => (file.project === project && isArchiveFile(file.name) ? file.name : []));
    const inspect = (report: Report): Promise<void> => {
      if (name === MEMORY_FILE) return inspectMemory(report, parseMemory(read()), archive);
      return isArchiveFile(name) ? inspectArchive(report, name, read()) : inspectSecrets(report, read());
    };
    if (touched.has(path)) findings.push(...(await collectFindings(path, inspect)));
    if (name !== MEMORY_FILE) continue;

    const touchesArchive = [...touched].some((other) => other?.startsWith(posix.join(path, "../archive/")));
    const effects = await collectFindings(path, (report) => {
      const document = parseMemory(read());
      if (touchesArchive && !touched.has(path)) inspectIndex(report, document, archive);
      reportStalePaths(report, findMovedPaths(top, project, document, moves));
    });
    // What was wrong with an untouched memory before is not this commit's doing.
    findings.push(...effects.filter(({ code }) => ["broken-link", "unindexed", "stale-path"].includes(code)));
  }
  return { touchesMemory: touched.size > 0, findings };
}

function findMovedPaths(top: string, project: string, document: MemoryDocument, moves: PathChange[]): StalePath[] {
  const tracked = (): string[] => gitRecords(top, ["ls-files", "-z"]);
  const repository = { top, project, tracked, deletions: () => moves, renames: () => moves };
  const texts = document.entries.map(({ text }) => text);
  return placeTraces(document, tracePaths(texts, repository));
}
