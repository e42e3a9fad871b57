import { posix, relative, sep } from "node:path";
import { attempt, located, MemoryError } from "../core/errors.js";
import { labelOf, MEMORY_FILE, type Store } from "../core/store.js";
import { renderIndex } from "../format/archive-index.js";
import { decode } from "../format/decode.js";
import { parseMemory } from "../format/document.js";
import { hasConflictMarker, lineEnding, splitLines } from "../format/lines.js";
import { renderMemory } from "../format/render-memory.js";
import { say } from "../messages/merge.js";
import { parseValidArchive, summarizeAll } from "../store/archive-documents.js";
import { isArchiveFile, listArchiveFiles, sortArchiveFiles } from "../store/archive-files.js";
import { currentText, type FileChange } from "../store/commit.js";
import { commitRecorded } from "../store/history.js";
import { readPurgedIds } from "../store/purge-markers.js";
import { git, indexFiles, readBlobs, requireWorkTree, unlessGitFails } from "../store/run-git.js";
import { exclusively } from "../write/write.js";
import { findCommits } from "./find-commits.js";
import { mergeBases } from "./merge-bases.js";
import { mergeArchive, mergeMemory } from "./merge-files.js";
import type { MergedFile } from "./print.js";
import { readBranchesAt } from "./read-branches.js";
import type { Sides } from "./three-way.js";

/** `conflicts` counts the entries that both sides edited. A file without any is staged. */
type Resolved = { file: string; conflicts: number; contradictions?: string[][] };
type Resolution = FileChange & Omit<Resolved, "file">;

/** Merges the memory's conflicted files entry by entry, from the versions in git's index. */
export async function resolve(store: Store, { dryRun = false } = {}): Promise<Resolved[]> {
  const top = requireWorkTree(store.folder);
  const folder = relative(top, store.folder).replaceAll(sep, "/") || ".";
  const files = dryRun
    ? planResolution(store, top, folder)
    : await exclusively(store, async (lock) => {
        const planned = planResolution(store, top, folder);
        const files = planned.filter(({ before, after }) => before !== after);
        const record = { time: new Date().toISOString(), command: "resolve", changes: [], files };
        if (files.length > 0) commitRecorded(store, lock, files, record);
        return planned;
      });
  const clean = files.filter(({ conflicts }) => conflicts === 0).map(({ name }) => posix.join(folder, name));
  if (!dryRun && clean.length > 0) git(top, ["update-index", "--add", "--remove", "--", ...clean]);
  return files.map(({ name, conflicts, contradictions }) => ({
    file: labelOf(store, name),
    conflicts,
    contradictions,
  }));
}

/** The three versions of each of the memory's files that git could not merge. A side that lacks one has no text. */
function readUnmergedFiles(store: Store, top: string, folder: string): Map<string, Sides<string>> {
  const staged = indexFiles(top, `:(literal)${folder}`).filter(({ stage }) => stage > 0);
  const blobs = staged.map(({ blob }) => blob);
  const bytes = readBlobs(top, blobs);
  const files = new Map<string, Sides<string>>();
  for (const { path, blob, stage } of staged) {
    const name = posix.relative(folder, path);
    if (name !== MEMORY_FILE && !isArchiveFile(name)) continue;
    const side = ["base", "ours", "theirs"][stage - 1] as string;
    const text = decode(bytes.get(blob) as Buffer, labelOf(store, name));
    files.set(name, { base: "", ours: "", theirs: "", ...files.get(name), [side]: text });
  }
  return files;
}

function planResolution(store: Store, top: string, folder: string): Resolution[] {
  const unmerged = readUnmergedFiles(store, top, folder);
  const current = currentText(store, MEMORY_FILE) ?? "";
  const file = labelOf(store);
  if (unmerged.size === 0 && hasConflictMarker(current))
    throw new MemoryError("no-conflict", say.noVersions({ file }), { file });
  if (unmerged.size === 0) return [];

  const archives = [...unmerged]
    .filter(([name]) => name !== MEMORY_FILE)
    .map(([name, sides]) => resolveFile(store, name, sides, () => mergeArchive(sides)));
  const sides = unmerged.get(MEMORY_FILE);
  if (sides) {
    if (!sides.ours || !sides.theirs) throw new MemoryError("deleted-memory", say.deleted(), { file });
    const path = posix.join(folder, MEMORY_FILE);
    return [resolveFile(store, MEMORY_FILE, sides, () => mergeAsDriver(top, path, sides)), ...archives];
  }
  const document = parseMemory(current);
  if (document.findings.length > 0) return archives;
  const merged = new Map(archives.map(({ name, after }) => [name, after]));
  const files = sortArchiveFiles([...new Set([...listArchiveFiles(store), ...merged.keys()])]).flatMap((name) => {
    const source = merged.has(name) ? merged.get(name) : currentText(store, name);
    return source ? parseValidArchive(store, name, source) : [];
  });
  const index = renderIndex(summarizeAll(files, new Set(readPurgedIds(store))), document.language);
  const after = renderMemory(document, document.entries, index).source;
  if (after === current) return archives;
  return [{ name: MEMORY_FILE, before: current, during: null, after, conflicts: 0 }, ...archives];
}

function mergeAsDriver(top: string, path: string, sides: Sides<string>): MergedFile {
  const commits = unlessGitFails(() => findCommits(top, path, sides));
  if (!commits) return mergeMemory(sides);
  const base = commits.bases.length > 1 ? attempt(() => mergeBases(top, path, commits.bases)) : undefined;
  return mergeMemory({ ...sides, base: base ?? sides.base }, readBranchesAt(top, path, commits));
}

function resolveFile(store: Store, name: string, sides: Sides<string>, merge: () => MergedFile): Resolution {
  const { source, conflicts, contradictions: found } = located({ file: labelOf(store, name) }, merge);
  const before = currentText(store, name);
  // The index holds LF where git checks out CRLF.
  const after =
    before && lineEnding(before) === "\r\n" && !source.includes("\r") ? source.replaceAll("\n", "\r\n") : source;
  if (before !== null) refuseHandEdits(labelOf(store, name), before, sides, source);
  const contradictions = found?.length ? found : undefined;
  return { name, before, during: after || before, after: after || null, conflicts, contradictions };
}

/** Merging again must not throw away what someone has typed since the conflict. */
function refuseHandEdits(file: string, current: string, sides: Sides<string>, merged: string): void {
  const versions = [...Object.values(sides), merged].map(splitLines);
  const known = new Set(["", "=======", ...versions.flat()]);
  const lines = splitLines(current);
  const typed = lines.findIndex((line) => !known.has(line) && !hasConflictMarker(line));
  const isOneVersion = versions.some((version) => version.join("\n") === lines.join("\n"));
  if (typed < 0 && (hasConflictMarker(current) || isOneVersion)) return;
  throw new MemoryError("edited-since", say.editedSince({ file }), { file, line: typed < 0 ? undefined : typed + 1 });
}
