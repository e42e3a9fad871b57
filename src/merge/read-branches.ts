import { posix } from "node:path";
import { groupBy } from "../core/collections.js";
import type { ArchivedEntry, Entry } from "../core/entry.js";
import { attempt } from "../core/errors.js";
import { ARCHIVE_FOLDER } from "../core/store.js";
import { formatMetadata } from "../format/comment.js";
import { decode } from "../format/decode.js";
import { type MemoryDocument, parseMemory } from "../format/document.js";
import { pathChanges, readBlobs, unlessGitFails } from "../store/run-git.js";
import { readBranchArchives } from "./branch-archives.js";
import { findEdits, Lineage } from "./edits.js";
import { type Commits, findCommits } from "./find-commits.js";
import type { Branches } from "./merge-files.js";
import type { ArchiveNews, Step } from "./past.js";
import type { Side, Sides } from "./three-way.js";

/** How many of a side's latest commits to the memory are read. Before those, git's base has to do. */
const READ_COMMITS = 300;

/** What some commits did to the entries, and the archive files that they deleted. */
interface History {
  steps: Step[];
  deleted: Set<string>;
}

/** What the repository knows of the three versions of the memory.md at `path`. Nothing if no commit has them. */
export function readBranches(top: string, path: string, sources: Sides<string>): Branches | undefined {
  const commits = unlessGitFails(() => findCommits(top, path, sources));
  return commits && readBranchesAt(top, path, commits);
}

export function readBranchesAt(top: string, path: string, commits: Commits): Branches | undefined {
  return unlessGitFails(() => {
    const { ours, theirs, bases } = commits;
    const { records, purged, files, summaries, ...news } = readBranchArchives(top, posix.dirname(path), commits);
    const read = makeHistoryReader(top, path, records);
    // A rebase has already copied these to our side, where they must not pass for later than the base.
    const earlier = read(bases, [ours]);
    const copied = new Set(earlier.steps.map(stepKey));
    const histories = { ours: read([ours], [theirs, ...bases]), theirs: read([theirs], [ours, ...bases]) };
    const edited = [...earlier.steps, ...histories.ours.steps, ...histories.theirs.steps].flatMap(
      ({ before, after }) => (before && after ? { ...after, replaces: before.id } : []),
    );
    // To revert the commit that archived an entry is to restore it, also where the other side has a copy of that commit.
    const isReverted = ({ file = "" }: ArchivedEntry, { deleted }: History): boolean =>
      deleted.has(file) && !earlier.deleted.has(file);
    const findNews = (side: Side, other: Side): ArchiveNews => ({
      archived: news[side].archived,
      left: news[side].left.filter((record) => !isReverted(record, histories[other])),
      returned: [...news[side].returned, ...news[other].left.filter((record) => isReverted(record, histories[side]))],
    });
    const ourSteps = histories.ours.steps.filter((step) => !copied.has(stepKey(step)));
    const past = {
      ours: { ...findNews("ours", "theirs"), steps: ourSteps },
      theirs: { ...findNews("theirs", "ours"), steps: histories.theirs.steps },
      versions: [...edited, ...records],
      purged,
    };
    return { past, files, summaries };
  });
}

/** Leaves out the fields that a rebase may have merged with those of another side. */
const stepKey = ({ before, after }: Step): string =>
  JSON.stringify([before?.text, after?.text, before && after && before.pinned !== after.pinned && after.pinned]);

const entryKey = (entry: Entry): string => `${entry.section} ${formatMetadata(entry)} ${entry.text}`;

/** Reads the commits that lead to `tips`, and not to `excluded`. */
function makeHistoryReader(
  top: string,
  path: string,
  records: readonly ArchivedEntry[],
): (tips: readonly string[], excluded: readonly string[]) => History {
  const folder = posix.dirname(path);
  const pathspecs = [path, posix.join(folder, ARCHIVE_FOLDER)].map((own) => `:(literal)${own}`);
  const recordsByPath = groupBy(records, ({ file = "" }) => posix.join(folder, file));
  const lineage = new Lineage(records);
  let latest: MemoryDocument | undefined;
  const parse = (bytes: Buffer | undefined): Entry[] | undefined => {
    const source = attempt(() => decode(bytes as Buffer));
    if (source !== latest?.source) latest = source ? attempt(() => parseMemory(source, latest)) : undefined;
    return latest?.findings.length === 0 ? latest.entries : undefined;
  };

  return (tips, excluded) => {
    if (tips.length === 0) return { steps: [], deleted: new Set() };
    const log = ["log", `-${READ_COMMITS}`, "--format=%H", "--no-show-signature", "--no-merges", "--full-history"];
    const range = [...tips, ...excluded.map((commit) => `^${commit}`)];
    const changes = pathChanges(top, [...log, "--no-renames", ...range, "--", ...pathspecs]);
    const commits = changes
      .filter((change) => change.path === path && change.status === "M")
      .map(({ commit }) => commit);
    const names = (commit: string): string[] => [`${commit}:${path}`, `${commit}^:${path}`];
    const bytes = readBlobs(top, commits.flatMap(names));
    const byCommit = groupBy(changes, ({ commit }) => commit);
    const steps = commits.flatMap((commit) => {
      const [after, before] = names(commit).map((name) => parse(bytes.get(name)));
      const archived = byCommit.get(commit)?.flatMap((change) => recordsByPath.get(change.path) ?? []) ?? [];
      return before && after ? listSteps(before, after, archived, lineage) : [];
    });
    const deleted = changes.flatMap((change) => (change.status === "D" ? posix.relative(folder, change.path) : []));
    return { steps, deleted: new Set(deleted) };
  };
}

function listSteps(before: Entry[], after: Entry[], archived: readonly ArchivedEntry[], lineage: Lineage): Step[] {
  const lacking = (entries: Entry[], others: Entry[]): Entry[] => {
    const known = new Set(others.map(entryKey));
    return entries.filter((entry) => !known.has(entryKey(entry)));
  };
  const [gone, fresh] = [lacking(before, after), lacking(after, before)];
  const edits = findEdits(gone, fresh, archived, lineage);
  const edited = new Set(edits.values());
  return [
    ...fresh.map((entry) => ({ before: edits.get(entry), after: entry })),
    ...gone.flatMap((entry) => (edited.has(entry) ? [] : { before: entry })),
  ];
}
