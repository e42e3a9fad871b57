import { dirname, relative, sep } from "node:path";
import { errorCode, MemoryError } from "../core/errors.js";
import { say } from "../messages/git-run.js";
import { readGitState } from "./git-state.js";
import { hookWaitLeft, isHookWaitOver, noteWait } from "./git-wait.js";
import { workTreeTop } from "./locate.js";

// Every call runs at the top of the work tree with the caller's environment: in a hook, GIT_INDEX_FILE names the index
// being committed, and GIT_DIR makes git take the working directory for the top.

interface GitOptions {
  input?: string;
  /** The arguments of another git, whose output is the input. */
  inputFrom?: readonly string[];
  /** Exit codes that are answers, not failures. */
  accept?: (status: number) => boolean;
  /** In a hook or a reading with a deadline, the time that is left counts instead. */
  timeout?: number;
}

export const isYesOrNo = (status: number): boolean => status <= 1;

/** The limits of a reading of history, which may take many calls. */
export interface Reading {
  /** When to give up, as `Date.now()` counts. */
  deadline?: number;
  /** Called between its steps. */
  onStep?(): void;
}

let reading: Reading | undefined;
/** Keeps a partial clone from fetching what it lacks. A git from before 2024 knows only the second. */
const OFFLINE = { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" };
/** Git would write to a pipe once for each commit. */
const BUFFERED = { GIT_FLUSH: "0" };

/** Runs `action`, in which git fetches nothing. @throws {MemoryError} `git-timeout` past the deadline. */
export function readOffline<T>(limits: Reading, action: () => T): T {
  const outer = reading;
  reading = limits;
  try {
    return action();
  } finally {
    reading = outer;
  }
}

/** Marks a step of a reading, and gives the milliseconds that it has left. @throws {MemoryError} `git-timeout` */
export function noteStep(): number | undefined {
  reading?.onStep?.();
  if (reading?.deadline === undefined) return undefined;
  const left = reading.deadline - Date.now();
  if (left <= 0) throw new MemoryError("git-timeout", say.slowHistory());
  return left;
}

export interface GitQuery extends Pick<GitOptions, "inputFrom"> {
  args: readonly string[];
}

export const keyOfQuery = (top: string, { args, inputFrom }: GitQuery): string =>
  JSON.stringify([top, args, inputFrom]);

/** What git has answered ahead of the question, by the key of the query. */
export const readyOutputs = new Map<string, Buffer>();

export const describeProcess = (isReading: boolean): { cwd: string; env: NodeJS.ProcessEnv } => ({
  // Windows looks for a program in the working folder first, where a cloned repository could have put one.
  cwd: dirname(process.execPath),
  env: isReading ? { ...process.env, ...OFFLINE, ...BUFFERED } : process.env,
});

/** @throws {MemoryError} `git`, with git's own words; `git-timeout` past a reading's deadline or a hook's time. */
function gitBytes(top: string, args: readonly string[], options: GitOptions = {}): Buffer {
  const { inputFrom, accept = (status) => status === 0 } = options;
  const ready = readyOutputs.get(keyOfQuery(top, { args, inputFrom }));
  if (ready) return ready;
  const input = inputFrom ? gitBytes(top, inputFrom) : (options.input ?? "");
  const untilDeadline = noteStep();
  if (untilDeadline === undefined && isHookWaitOver()) throw new MemoryError("git-timeout", say.slowHistory());
  // Most who import this never start git, and the module takes 3 ms to load.
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const began = Date.now();
  const { status, stdout, stderr, error } = spawnSync("git", ["-C", top, ...args], {
    ...describeProcess(reading !== undefined),
    input,
    timeout: untilDeadline ?? hookWaitLeft() ?? options.timeout,
    maxBuffer: Infinity,
  });
  if (untilDeadline === undefined) noteWait(Date.now() - began);
  reading?.onStep?.();
  // Git may have ended just as the time ran out, before all of its output was read.
  const isLate = errorCode(error) === "ETIMEDOUT";
  if (!isLate && status !== null && accept(status)) return stdout;
  if (errorCode(error) === "ENOENT") throw new MemoryError("git", say.notFound());
  const cause = stderr?.toString().trim().split("\n", 1)[0] || String(error?.message);
  throw new MemoryError(isLate ? "git-timeout" : "git", say.failed({ command: args[0] as string, cause }));
}

export const git = (top: string, args: readonly string[], options?: GitOptions): string =>
  gitBytes(top, args, options).toString().replace(/\n$/, "");

/** The records of a command that was given -z. */
export const gitRecords = (top: string, args: readonly string[], options?: GitOptions): string[] =>
  git(top, args, options).split("\0").filter(Boolean);

/** What `action` returns, or nothing where git is missing or refuses. For results that only improve another. */
export function unlessGitFails<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    // A reading that is out of time has learned nothing, and must not save that as an answer.
    if (error instanceof MemoryError && !(reading && error.code === "git-timeout")) return undefined;
    throw error;
  }
}

export function requireWorkTree(folder: string): string {
  const top = workTreeTop(folder);
  if (top) return top;
  throw new MemoryError("no-git", say.noRepository());
}

interface TrackedFile {
  path: string;
  blob: string;
  /** 0, or in a conflict 1 for the base, 2 for ours and 3 for theirs. */
  stage: number;
}

/** The regular files in a listing by `ls-files --stage` or `ls-tree`. */
const listFiles = (top: string, args: readonly string[]): TrackedFile[] =>
  gitRecords(top, args).flatMap((record) => {
    const [, blob = "", stage = 0, path] = /^100\d+ (?:blob )?(\w+)(?: (\d))?\t(.*)$/s.exec(record) ?? [];
    return path ? { path, blob, stage: Number(stage) } : [];
  });

export const indexFiles = (top: string, pathspec: string): TrackedFile[] =>
  listFiles(top, ["ls-files", "--stage", "-z", "--", pathspec]);
export const commitFiles = (top: string, commit: string): TrackedFile[] =>
  listFiles(top, ["ls-tree", "-r", "-z", commit]);
export const treeFiles = (top: string, commit: string, folder: string): TrackedFile[] =>
  listFiles(top, ["ls-tree", "-z", commit, "--", `:(literal)${folder}/`]);

/** The bytes of each blob, by id. */
export function readBlobs(top: string, blobs: readonly string[]): Map<string, Buffer> {
  const found = readPresentBlobs(top, blobs);
  const id = blobs.find((blob) => !found.has(blob));
  if (id !== undefined) throw new MemoryError("git", say.lacksObject({ id }));
  return found;
}

/** The bytes of each of `blobs` that the repository has. */
export function readPresentBlobs(top: string, blobs: readonly string[]): Map<string, Buffer> {
  const ids = [...new Set(blobs)];
  const found = new Map<string, Buffer>();
  if (ids.length === 0) return found;
  const output = gitBytes(top, ["cat-file", "--batch", "--buffer"], { input: `${ids.join("\n")}\n` });
  let at = 0;
  for (const id of ids) {
    const start = output.indexOf("\n", at) + 1;
    const size = Number(output.toString("latin1", at, start).split(" ")[2]);
    if (!Number.isNaN(size)) found.set(id, output.subarray(start, start + size));
    at = Number.isNaN(size) ? start : start + size + 1;
  }
  return found;
}

export interface PathChange {
  /** Empty for a change that is only staged. */
  commit: string;
  /** A, M, D, R and so on. */
  status: string;
  path: string;
  /** The new path of a rename. */
  to?: string;
}

export const FIND_RENAMES = ["-M", "--no-rename-empty"];

export const withNameStatus = (args: readonly string[]): string[] => args.toSpliced(1, 0, "--name-status", "-z");

/** Runs a command of the diff family, which may print commit ids between the changes. */
export function pathChanges(top: string, args: readonly string[], options?: GitOptions): PathChange[] {
  const records = gitRecords(top, withNameStatus(args), options);
  const changes: PathChange[] = [];
  let commit = "";
  for (let at = 0; at < records.length; ) {
    const word = (records[at++] as string).trim();
    if (word.length >= 40) commit = word;
    else {
      const path = records[at++] as string;
      changes.push({ commit, status: word.charAt(0), path, to: word.startsWith("R") ? records[at++] : undefined });
    }
  }
  return changes;
}

export const stagedChanges = (top: string): PathChange[] => pathChanges(top, ["diff", "--cached", ...FIND_RENAMES]);

/** Nothing before the first commit. */
export function readHead(top: string): string | undefined {
  const head = readGitState(top)?.head ?? "";
  if (/^[0-9a-f]+$/.test(head)) return head;
  return git(top, ["rev-parse", "--verify", "--quiet", "HEAD"], { accept: isYesOrNo }) || undefined;
}

/** The question last answered with yes. After a commit, each cache of a reading asks the same. */
let knownAncestry: { reading?: Reading; question: string } | undefined;

/** False also for a commit that git no longer has. */
export function isAncestor(top: string, commit: string, of: string): boolean {
  const question = `${commit} ${of} ${top}`;
  if (commit === of || (reading && knownAncestry?.reading === reading && knownAncestry.question === question))
    return true;
  if (unlessGitFails(() => git(top, ["merge-base", "--is-ancestor", commit, of])) === undefined) return false;
  knownAncestry = { reading, question };
  return true;
}

/** `folder` as git names it: from the top, with a final slash; or empty for the top itself. */
export function gitFolder(top: string, folder: string): string {
  const path = relative(top, folder).replaceAll(sep, "/");
  return path && `${path}/`;
}
