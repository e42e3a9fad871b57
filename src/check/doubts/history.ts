// Everything here is git's plumbing, which no setting of the user's changes.
import { groupBy } from "../../core/collections.js";
import { git, gitRecords, isYesOrNo } from "../../store/run-git.js";

export interface FileChange {
  /** Empty for a change that is only staged. */
  commit: string;
  path: string;
  /** Its blob in each parent, and afterwards. Empty where there was no regular file. */
  before: string[];
  after: string;
}

/** Runs diff-tree or diff-index. With `lines`, they are the commits to compare, each with its parents or a second one. */
export function readChanges(
  top: string,
  [command, ...args]: readonly string[],
  lines?: readonly string[],
): FileChange[] {
  if (lines?.length === 0) return [];
  const options = ["-r", "-z", "--raw", "--no-abbrev", "--no-renames", ...(lines ? ["--stdin"] : [])];
  const records = gitRecords(top, [command as string, ...options, ...args], {
    input: lines && `${lines.join("\n")}\n`,
  });
  const changes: FileChange[] = [];
  let commit = "";
  for (let at = 0; at < records.length; at++) {
    const record = records[at] as string;
    if (!record.startsWith(":")) commit = record.trim();
    else {
      const fields = record.replace(/^:+/, "").split(" ");
      const sides = (fields.length - 1) / 2;
      const blobs = fields.slice(sides, -1).map((blob, side) => (fields[side]?.startsWith("100") ? blob : ""));
      const path = records[++at] as string;
      // A file in conflict has not been deleted.
      if (fields.at(-1) !== "U")
        changes.push({ commit, path, before: blobs.slice(0, -1), after: blobs.at(-1) as string });
    }
  }
  return changes;
}

export interface Commit {
  id: string;
  parents: string[];
  /** A commit comes after its parents. */
  position: number;
  /** In seconds. */
  time: number;
}

function listCommits(top: string, args: readonly string[]): Commit[] {
  const lines = git(top, ["rev-list", "--parents", "--timestamp", ...args, "--"]).split("\n");
  return lines.filter(Boolean).map((line, position) => {
    const [time, id = "", ...parents] = line.split(" ");
    return { id, parents, position, time: Number(time) };
  });
}

const COMMITS_PER_CALL = 1000;

/** The commits that lead to `head`, read no further back than is asked for. `staged` follows them as a commit without id. */
export class History {
  private commits = new Map<string, Commit>();
  private readonly reached = new Set<string>();
  private readonly ranges = new Map<string, Commit[]>();
  private readonly changes = new Map<string, FileChange[]>();
  private last?: Commit[];
  private readonly top: string;
  private readonly head: string;

  constructor(top: string, head: string, staged: FileChange[] = []) {
    this.top = top;
    this.head = head;
    this.changes.set("", staged);
  }

  /** Reads the commits since all of `starts` in one go. */
  reach(starts: readonly string[]): void {
    if (starts.every((start) => start === this.head || this.reached.has(start))) return;
    for (const start of starts) this.reached.add(start);
    const [first = "", ...others] = this.reached;
    let base = first;
    // A command line has a limit.
    for (let at = 0; at < others.length && base; at += 200)
      base = git(this.top, ["merge-base", "--octopus", base, ...others.slice(at, at + 200)], { accept: isYesOrNo });
    const range = base ? `${base}..${this.head}` : this.head;
    this.commits = new Map(listCommits(this.top, ["--topo-order", "--reverse", range]).map((own) => [own.id, own]));
  }

  /** What `head` changed, if `start` is its only parent. That is how most caches were left, and it takes few calls. */
  changesAfter(start: string): FileChange[] | undefined {
    this.last ??= listCommits(this.top, ["-1", this.head]);
    if (this.last[0]?.parents.join() !== start) return undefined;
    this.ranges.set(start, this.last);
    return this.changesIn([this.head]);
  }

  /** The commits that `start` lacks, the oldest first. */
  since(start: string): Commit[] {
    if (start === this.head) return [];
    let range = this.ranges.get(start);
    if (!range) {
      this.reach([start]);
      const ancestors = new Set([start]);
      for (const id of ancestors) for (const parent of this.commits.get(id)?.parents ?? []) ancestors.add(parent);
      range = [...this.commits.values()].filter(({ id }) => !ancestors.has(id));
      this.ranges.set(start, range);
    }
    return range;
  }

  /** Where a commit stands among those that have been read. What is staged comes last. */
  position(commit: string): number {
    return commit ? (this.commits.get(commit)?.position ?? -1) : this.commits.size;
  }

  /** The child of `start`, its child, and so on. */
  descendants(start: string, limit: number): Commit[] {
    const line: Commit[] = [];
    for (const commit of this.since(start))
      if (line.length < limit && commit.parents.includes(line.at(-1)?.id ?? start)) line.push(commit);
    return line;
  }

  /** What `commits` changed, in their order. For a merge, that is the files that differ from all its parents. */
  changesIn(commits: readonly string[]): FileChange[] {
    const unread = [...new Set(commits)].filter((id) => !this.changes.has(id));
    for (let at = 0; at < unread.length; at += COMMITS_PER_CALL) {
      const ids = unread.slice(at, at + COMMITS_PER_CALL);
      const byCommit = groupBy(readChanges(this.top, ["diff-tree", "-c"], ids), ({ commit }) => commit);
      for (const id of ids) this.changes.set(id, byCommit.get(id) ?? []);
    }
    return commits.flatMap((id) => this.changes.get(id) ?? []);
  }

  /** The changes to each file since `start`, the oldest first, and last any that is staged. */
  changesSince(start: string, paths: ReadonlySet<string>): Map<string, FileChange[]> {
    const all = this.changesIn([...this.since(start).map(({ id }) => id), ""]);
    return groupBy(
      all.filter(({ path }) => paths.has(path)),
      ({ path }) => path,
    );
  }
}

export interface DatedCommit extends Pick<Commit, "id" | "time"> {
  /** The first, or empty. */
  parent: string;
  /** The committer's local day, as YYYY-MM-DD. */
  day: string;
  authored: number;
}

/** The commits that lead to `head` and were made at or after `time`, by id. */
export function readCommitsSince(top: string, head: string, time: number): Map<string, DatedCommit> {
  const age = `--max-age=${Math.min(2 ** 32, Math.max(1, Math.floor(time)))}`;
  const lines = git(top, ["rev-list", age, "--format=%H %ct %at %ci %P", head, "--"]).split("\n");
  return new Map(
    lines.map((line) => {
      const [id = "", committed, authored, day = "", , , parent = ""] = line.split(" ");
      return [id, { id, parent, day, time: Number(committed), authored: Number(authored) }];
    }),
  );
}

/** The times and subject of each commit. */
export function describeCommits(
  top: string,
  commits: readonly string[],
): Map<string, { time: number; authored: number; subject: string }> {
  if (commits.length === 0) return new Map();
  const args = ["rev-list", "--no-walk", "--stdin", "--encoding=UTF-8", "--format=%H %ct %at %s"];
  const lines = git(top, args, { input: `${[...new Set(commits)].join("\n")}\n` }).split("\n");
  return new Map(
    lines.map((line) => {
      const [id = "", time, authored, ...words] = line.split(" ");
      return [id, { time: Number(time), authored: Number(authored), subject: words.join(" ") }];
    }),
  );
}
