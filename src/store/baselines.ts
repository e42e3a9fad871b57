// An entry's baseline is the commit that brought its wording, or its last confirmation, into the memory's folder.
// It is found from the lines that each commit added and removed there, so no commit id is stored that a rebase could
// outdate, and a line that only moves to another file or gets another comment keeps its baseline.
import type { Entry } from "../core/entry.js";
import { CHANGES_FOLDER, MEMORY_FILE, type Store } from "../core/store.js";
import { hasCache, readCache, withoutCaches, writeCache } from "./cache.js";
import { AS_PACK } from "./packs.js";
import { type GitQuery, git, gitFolder, isAncestor } from "./run-git.js";

export type Wording = Pick<Entry, "text" | "confirmed" | "baseline">;

const CACHE = "baselines";

/** The commit in which a line or stamp last arrived, and how many copies the folder has. */
type Arrival = [commit: number, copies: number];

interface Arrivals {
  head: string;
  /** The commits that changed the folder, the oldest first. */
  commits: string[];
  /** Every key, then the commit of each, then its copies. Most commits leave these as they are, unparsed. */
  data: Buffer;
}

/** A copy, since a view would have to start on an 8-byte boundary. */
function readColumns({ data }: Arrivals): [keys: Float64Array, commits: Float64Array, copies: Float64Array] {
  const all = new Float64Array(new Uint8Array(data).buffer);
  const size = all.length / 3;
  return [all.subarray(0, size), all.subarray(size, 2 * size), all.subarray(2 * size)];
}

export interface Baselines {
  /** Nothing for an entry or a stamp that is not committed. */
  find(entry: Wording): string | undefined;
  /** The `baseline` field with which `text` has the baseline of `entry`. It holds only for that very text. */
  carry(entry: Wording, text: string): string | undefined;
}

/** Thousands of lines are hashed, for which SHA-256 is too slow. */
function toKey(text: string): number {
  let [high, low] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < text.length; at++) {
    high = Math.imul(high ^ text.charCodeAt(at), 0x01000193);
    low = Math.imul(low ^ (low >>> 15) ^ text.charCodeAt(at), 0x85ebca6b);
  }
  return (high >>> 0) * 2 ** 16 + (low >>> 16);
}

/** Of a key in the `baseline` field. */
const RADIX = 36;

const BULLETS = /^(?:(?:[-*+•●◦▪]|\d+[.)])(?:\s+|$))+/;
const UNUSUAL_SPACE = /\s\s+|[^\S ]/g;

/** The key of a line without its bullet, spacing and comment, unless that leaves nothing. */
function lineKey(line: string): number | undefined {
  const comment = line.indexOf("<!--");
  const words = (comment < 0 ? line : line.slice(0, comment)).trim().replace(BULLETS, "");
  return words ? toKey(words.replace(UNUSUAL_SPACE, " ")) : undefined;
}

function wordingKeys({ text, baseline }: Wording): number[] {
  const [carried, forText] = baseline?.split("-") ?? [];
  if (carried && forText === toKey(text).toString(RADIX)) return [Number.parseInt(carried, RADIX)];
  return text.split("\n").flatMap((line) => lineKey(line) ?? []);
}

interface BaselineOptions {
  /** The only archive files to read. A line that came back from another then seems to have arrived with its return. */
  archiveFiles?: readonly string[];
  /** True only if `start` is an ancestor of `head`, and no commit since has changed the memory. */
  isUnchangedSince?(start: string): boolean;
}

export const hasCachedBaselines = (store: Store): boolean => hasCache(store, CACHE);

export function readBaselines(store: Store, top: string, head: string, options: BaselineOptions = {}): Baselines {
  const read = (): Arrivals => readArrivals(store, top, head, options);
  const arrivals = options.archiveFiles ? withoutCaches(read) : read();
  const [keys, commits] = readColumns(arrivals);
  const arrivalOf = (key?: number): number => commits[keys.indexOf(key as number)] ?? Infinity;
  const findLatest = (own: number[]): number | undefined =>
    own.reduce((a, b) => (arrivalOf(b) > arrivalOf(a) ? b : a), own[0]);
  return {
    find(entry) {
      const stamp = entry.confirmed ? [toKey(entry.confirmed)] : [];
      return arrivals.commits[arrivalOf(findLatest([...wordingKeys(entry), ...stamp]))];
    },
    carry: (entry, text) => [findLatest(wordingKeys(entry)), toKey(text)].map((key) => key?.toString(RADIX)).join("-"),
  };
}

const toPathspec = (store: Store, top: string, part = ""): string => `:(literal)${gitFolder(top, store.folder)}${part}`;

/** Lists the commits in `range` that changed the memory's folder, the oldest first. */
export const queryMemoryCommits = (store: Store, top: string, range: string): GitQuery => ({
  args: ["rev-list", "--topo-order", "--reverse", range, "--", toPathspec(store, top)],
});

function readArrivals(store: Store, top: string, head: string, options: BaselineOptions): Arrivals {
  const earlier = readCache<Arrivals[]>(store, CACHE, "", AS_PACK).current?.[0];
  if (earlier?.head === head) return earlier;
  const parts = options.archiveFiles ? [MEMORY_FILE, CHANGES_FOLDER, ...options.archiveFiles] : [""];
  const paths = parts.map((part) => toPathspec(store, top, part));
  const list = (range: string): string => git(top, queryMemoryCommits(store, top, range).args);
  let arrivals: Arrivals = { head, commits: [], data: Buffer.alloc(0) };
  let commits: string | undefined;
  if (earlier && options.isUnchangedSince?.(earlier.head)) {
    arrivals = { ...earlier, head };
    commits = "";
  } else if (earlier && isAncestor(top, earlier.head, head)) {
    const range = `${earlier.head}..${head}`;
    commits = list(range);
    // A merge may change the order of earlier commits, and a fresh clone must come to the same answer.
    if (commits && git(top, ["rev-list", "--merges", "-1", range, "--"])) commits = undefined;
    else arrivals = { ...earlier, head };
  }
  const ids = (commits ?? list(head)).split("\n").filter(Boolean);
  const diff = ["diff-tree", "--stdin", "--root", "-c", "-p", "-U0", "--text", "--no-renames", "--", ...paths];
  function* readPatches(): Generator<string> {
    for (let at = 0; at < ids.length; at += 500) {
      const patches = git(top, diff, { input: `${ids.slice(at, at + 500).join("\n")}\n` });
      yield* patches.split(/\n(?=[0-9a-f]{40,64}\n)/).filter(Boolean);
    }
  }
  if (ids.length > 0) arrivals = addCommits(arrivals, readPatches());
  writeCache(store, CACHE, "", [arrivals], AS_PACK);
  return arrivals;
}

function addCommits(earlier: Arrivals, patches: Iterable<string>): Arrivals {
  const [keys, arrived, copies] = readColumns(earlier);
  const [byKey, commits] = [new Map<number, Arrival>(), [...earlier.commits]];
  for (let at = 0; at < keys.length; at++) byKey.set(keys[at] as number, [arrived[at], copies[at]] as Arrival);
  for (const patch of patches) countLines(commits, byKey, patch);
  const all = new Float64Array(3 * byKey.size);
  let at = 0;
  byKey.forEach((arrival, key) => {
    all[at] = key;
    all[byKey.size + at] = arrival[0];
    all[2 * byKey.size + at++] = arrival[1];
  });
  return { head: earlier.head, commits, data: Buffer.from(all.buffer) };
}

const STAMP = /\bconfirmed:"?([^\s"]+)/i;

/** Adds one commit, whose id is the first line of `patch`. A merge counts for what differs from all its parents. */
function countLines(commits: string[], keys: Map<number, Arrival>, patch: string): void {
  const lines = patch.split("\n");
  const gains = new Map<number, number>();
  const count = (key: number | undefined, gain: number): unknown =>
    key !== undefined && gains.set(key, (gains.get(key) ?? 0) + gain);
  let parents = 0;
  // A first commit may bring thousands of lines, for which iterators and patterns would take twice as long.
  for (let at = 1; at < lines.length; at++) {
    const line = lines[at] as string;
    const sign = line[0];
    if (sign === "d" && line.startsWith("diff ")) parents = 0;
    if (sign === "@") parents = line.indexOf(" ") - 1;
    if (parents === 0 || (sign !== "+" && sign !== "-") || (parents > 1 && !line.startsWith(sign.repeat(parents))))
      continue;
    const [stamp, gain] = [STAMP.exec(line)?.[1], sign === "+" ? 1 : -1];
    count(lineKey(line.slice(parents)), gain);
    if (stamp) count(toKey(stamp), gain);
  }
  gains.forEach((gain, key) => {
    const known = keys.get(key);
    const copies = known?.[1] ?? 0;
    keys.set(key, [known && (copies > 0 || gain <= 0) ? known[0] : commits.length, Math.max(0, copies + gain)]);
  });
  commits.push(lines[0] as string);
}
