import { posix } from "node:path";
import { groupBy } from "../core/collections.js";
import type { ArchivedEntry, Entry } from "../core/entry.js";
import { attempt } from "../core/errors.js";
import { ARCHIVE_FOLDER } from "../format/archive-index.js";
import { formatMetadata } from "../format/comment.js";
import { decode } from "../format/decode.js";
import { type MemoryDocument, parseMemory } from "../format/document.js";
import { pathChanges, readBlobs, unlessGitFails } from "../store/run-git.js";
import { readBranchArchives } from "./branch-archives.js";
import { findEdits, Lineage } from "./edits.js";
import { findCommits } from "./find-commits.js";
import type { Branches } from "./merge-files.js";
import type { Step } from "./past.js";
import type { Sides } from "./three-way.js";

/** How many of a side's latest commits to the memory are read. Before those, git's base has to do. */
const READ_COMMITS = 300;

/** What the repository knows of the three versions of the memory.md at `path`. Nothing if no commit has them. */
export function readBranches(top: string, path: string, sources: Sides<string>): Branches | undefined {
  return unlessGitFails(() => {
    const commits = findCommits(top, path, sources);
    if (!commits) return undefined;
    const { ours, theirs, bases } = commits;
    const { records, purged, files, summaries, ...news } = readBranchArchives(top, posix.dirname(path), commits);
    const read = makeStepReader(top, path, records);
    // A rebase has already copied these to our side, where they must not pass for later than the base.
    const earlier = read(bases, [ours]);
    const copied = new Set(earlier.map(nameStep));
    const [ourSteps, theirSteps] = [read([ours], [theirs, ...bases]), read([theirs], [ours, ...bases])];
    const edited = [...earlier, ...ourSteps, ...theirSteps].flatMap(({ before, after }) =>
      before && after ? { ...after, replaces: before.id } : [],
    );
    const past = {
      ours: { ...news.ours, steps: ourSteps.filter((step) => !copied.has(nameStep(step))) },
      theirs: { ...news.theirs, steps: theirSteps },
      versions: [...edited, ...records],
      purged,
    };
    return { past, files, summaries };
  });
}

/** Leaves out the fields that a rebase may have merged with those of another side. */
const nameStep = ({ before, after }: Step): string =>
  JSON.stringify([before?.text, after?.text, before && after && before.pinned !== after.pinned && after.pinned]);

const describe = (entry: Entry): string => `${entry.section} ${formatMetadata(entry)} ${entry.text}`;

/** Gives what the commits that lead to `tips`, and not to `excluded`, did to the entries. */
function makeStepReader(
  top: string,
  path: string,
  records: readonly ArchivedEntry[],
): (tips: readonly string[], excluded: readonly string[]) => Step[] {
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
    if (tips.length === 0) return [];
    const log = ["log", `-${READ_COMMITS}`, "--format=%H", "--no-show-signature", "--no-merges", "--full-history"];
    const range = [...tips, ...excluded.map((commit) => `^${commit}`)];
    const changes = pathChanges(top, [...log, "--no-renames", ...range, "--", ...pathspecs]);
    const commits = changes
      .filter((change) => change.path === path && change.status === "M")
      .map(({ commit }) => commit);
    const names = (commit: string): string[] => [`${commit}:${path}`, `${commit}^:${path}`];
    const bytes = readBlobs(top, commits.flatMap(names));
    const byCommit = groupBy(changes, ({ commit }) => commit);
    return commits.flatMap((commit) => {
      const [after, before] = names(commit).map((name) => parse(bytes.get(name)));
      const archived = byCommit.get(commit)?.flatMap((change) => recordsByPath.get(change.path) ?? []) ?? [];
      return before && after ? listSteps(before, after, archived, lineage) : [];
    });
  };
}

function listSteps(before: Entry[], after: Entry[], archived: readonly ArchivedEntry[], lineage: Lineage): Step[] {
  const lacking = (entries: Entry[], others: Entry[]): Entry[] => {
    const known = new Set(others.map(describe));
    return entries.filter((entry) => !known.has(describe(entry)));
  };
  const [gone, fresh] = [lacking(before, after), lacking(after, before)];
  const edits = findEdits(gone, fresh, archived, lineage);
  const edited = new Set(edits.values());
  return [
    ...fresh.map((entry) => ({ before: edits.get(entry), after: entry })),
    ...gone.flatMap((entry) => (edited.has(entry) ? [] : { before: entry })),
  ];
}
