// An entry's baseline is the commit that brought its wording, or its last confirmation, into the memory's folder.
// It is found from the lines that each commit added and removed there, so no commit id is stored that a rebase could
// outdate, and a line that only moves to another file or gets another comment keeps its baseline.
import type { Entry } from "../core/entry.js";
import { CHANGES_FOLDER, MEMORY_FILE, type Store } from "../core/store.js";
import { readCache, withoutCaches, writeCache } from "./cache.js";
import { type GitQuery, git, gitFolder, isAncestor } from "./run-git.js";

export type Wording = Pick<Entry, "text" | "confirmed" | "baseline">;

interface Arrivals {
  head: string;
  /** The commits that changed the folder, the oldest first. */
  commits: string[];
  /** For each line or stamp, the commit in which it last arrived, and how many copies the folder has. */
  keys: Record<string, [commit: number, copies: number]>;
}

export interface Baselines {
  /** Nothing for an entry or a stamp that is not committed. */
  find(entry: Wording): string | undefined;
  /** The `baseline` field with which `text` has the baseline of `entry`. It holds only for that very text. */
  carry(entry: Wording, text: string): string | undefined;
}

/** Thousands of lines are hashed, for which SHA-256 is too slow. */
function toKey(text: string): string {
  let [high, low] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < text.length; at++) {
    high = Math.imul(high ^ text.charCodeAt(at), 0x01000193);
    low = Math.imul(low ^ (low >>> 15) ^ text.charCodeAt(at), 0x85ebca6b);
  }
  return ((high >>> 0) * 2 ** 16 + (low >>> 16)).toString(36);
}

const BULLETS = /^(?:(?:[-*+•●◦▪]|\d+[.)])(?:\s+|$))+/;
const UNUSUAL_SPACE = /\s\s+|[^\S ]/g;

/** The key of a line without its bullet, spacing and comment, unless that leaves nothing. */
function lineKeys(line: string): string[] {
  const comment = line.indexOf("<!--");
  const words = (comment < 0 ? line : line.slice(0, comment)).trim().replace(BULLETS, "");
  return words ? [toKey(words.replace(UNUSUAL_SPACE, " "))] : [];
}

function wordingKeys({ text, baseline }: Wording): string[] {
  const [carried, forText] = baseline?.split("-") ?? [];
  return carried && forText === toKey(text) ? [carried] : text.split("\n").flatMap(lineKeys);
}

interface BaselineOptions {
  /** A line that came back from the archive then seems to have arrived with its return. */
  skipsArchive?: boolean;
  /** True only if `start` is an ancestor of `head`, and no commit since has changed the memory. */
  isUnchangedSince?(start: string): boolean;
}

export function readBaselines(store: Store, top: string, head: string, options: BaselineOptions = {}): Baselines {
  const read = (): Arrivals => readArrivals(store, top, head, options);
  const { commits, keys } = options.skipsArchive ? withoutCaches(read) : read();
  const arrivalOf = (key: string): number => keys[key]?.[0] ?? Infinity;
  const findLatest = (own: string[]): string =>
    own.reduce((a, b) => (arrivalOf(b) > arrivalOf(a) ? b : a), own[0] ?? "");
  return {
    find(entry) {
      const stamp = entry.confirmed ? [toKey(entry.confirmed)] : [];
      return commits[arrivalOf(findLatest([...wordingKeys(entry), ...stamp]))];
    },
    carry: (entry, text) => `${findLatest(wordingKeys(entry))}-${toKey(text)}`,
  };
}

const toPathspec = (store: Store, top: string, part = ""): string => `:(literal)${gitFolder(top, store.folder)}${part}`;

/** Lists the commits in `range` that changed the memory's folder, the oldest first. */
export const queryMemoryCommits = (store: Store, top: string, range: string): GitQuery => ({
  args: ["rev-list", "--topo-order", "--reverse", range, "--", toPathspec(store, top)],
});

function readArrivals(store: Store, top: string, head: string, options: BaselineOptions): Arrivals {
  const { current, earlier } = readCache<Arrivals>(store, "baselines", head);
  if (current) return current;
  const parts = options.skipsArchive ? [MEMORY_FILE, CHANGES_FOLDER] : [""];
  const paths = parts.map((part) => toPathspec(store, top, part));
  const list = (range: string): string => git(top, queryMemoryCommits(store, top, range).args);
  let arrivals: Arrivals = { head, commits: [], keys: {} };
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
  for (let at = 0; at < ids.length; at += 500) {
    const patches = git(top, diff, { input: `${ids.slice(at, at + 500).join("\n")}\n` });
    for (const patch of patches.split(/\n(?=[0-9a-f]{40,64}\n)/).filter(Boolean)) countLines(arrivals, patch);
  }
  writeCache(store, "baselines", head, arrivals);
  return arrivals;
}

/** Adds one commit, whose id is the first line of `patch`. A merge counts for what differs from all its parents. */
function countLines({ commits, keys }: Arrivals, patch: string): void {
  const [id = "", ...lines] = patch.split("\n");
  const gains = new Map<string, number>();
  let parents = 0;
  for (const line of lines) {
    if (line.startsWith("diff ")) parents = 0;
    if (line.startsWith("@@")) parents = line.indexOf(" ") - 1;
    const signs = line.slice(0, parents);
    if (!/^(?:\++|-+)$/.test(signs)) continue;
    const stamp = /\bconfirmed:"?([^\s"]+)/i.exec(line)?.[1];
    for (const key of [...lineKeys(line.slice(parents)), ...(stamp ? [toKey(stamp)] : [])])
      gains.set(key, (gains.get(key) ?? 0) + (signs.startsWith("+") ? 1 : -1));
  }
  for (const [key, gain] of gains) {
    const [commit, copies] = keys[key] ?? [commits.length, 0];
    keys[key] = [copies === 0 && gain > 0 ? commits.length : commit, Math.max(0, copies + gain)];
  }
  commits.push(id);
}
