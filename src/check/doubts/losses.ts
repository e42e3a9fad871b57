// Finds the commit in which a name or a line left its file, and follows it if that commit put it in another.
import { groupBy } from "../../core/collections.js";
import type { FileChange } from "./history.js";
import type { Target } from "./target.js";

/** Where a name or line was last seen. */
export interface Sighting {
  file: string;
  commit: string;
}

export interface Search extends Sighting {
  test(content: string, path: string): boolean;
  /** The files that it may have moved to. */
  mayHold(path: string): boolean;
}

/** The file that has it last, and the commit that took it from there: empty if that is only staged, none if it is still there. */
export interface Fate {
  file: string;
  lostIn?: string;
}

const MAX_MOVES = 5;
/** A commit with more files than this is searched only in the files that it adds. */
const MANY_FILES = 300;

/** Each of `searches` is for something that its file no longer has. */
export function traceLosses(target: Target, searches: readonly Search[]): Map<Search, Fate> {
  const { history, blobs, blobOf } = target;
  const fates = new Map<Search, Fate>();
  history.reach(searches.map(({ commit }) => commit));
  let open = new Map(searches.map((search) => [search, search]));
  for (let moves = 0; open.size > 0 && moves <= MAX_MOVES; moves++) {
    const removals = findRemovals(target, [...open.values()]);
    const arrivals = findArrivals(target, removals);
    blobs.load(Array.from(arrivals.values(), ({ path }) => blobOf(path)));
    const next = new Map<Search, Search>();
    for (const [first, search] of open) {
      const [removal, arrival] = [removals.get(search), arrivals.get(search)];
      if (removal) fates.set(first, { file: search.file, lostIn: removal.commit });
      if (!arrival) continue;
      if (search.test(blobs.textOf(blobOf(arrival.path)) ?? "", arrival.path)) fates.set(first, { file: arrival.path });
      else if (arrival.commit) next.set(first, { ...search, file: arrival.path, commit: arrival.commit });
    }
    open = next;
  }
  return fates;
}

/** Halves each file's changes, all files at once, since a busy file has hundreds. */
function findRemovals({ history, blobs }: Target, searches: readonly Search[]): Map<Search, FileChange> {
  const files = new Set(searches.map(({ file }) => file));
  const starts = new Set(searches.map(({ commit }) => commit));
  const byStart = new Map(Array.from(starts, (start) => [start, history.changesSince(start, files)]));
  const ranges = searches.map((search) => {
    const changes = byStart.get(search.commit)?.get(search.file) ?? [];
    return { search, changes, low: 0, high: changes.length - 1 };
  });
  // A few versions are quicker read at once.
  blobs.load(
    ranges.flatMap(({ changes }) =>
      changes.length <= 8 ? changes.flatMap(({ before, after }) => [...before, after]) : [],
    ),
  );
  const holds = ({ test, file }: Search, blob: string): boolean => test(blobs.textOf(blob) ?? "", file);
  for (let open = ranges; open.length > 0; ) {
    open = open.filter(({ low, high }) => low < high);
    blobs.load(open.map(({ changes, low, high }) => changes[(low + high) >> 1]?.after ?? ""));
    for (const range of open) {
      const middle = (range.low + range.high) >> 1;
      if (holds(range.search, range.changes[middle]?.after ?? "")) range.low = middle + 1;
      else range.high = middle;
    }
  }
  blobs.load(ranges.flatMap(({ changes, high }) => changes[high]?.before ?? []));
  const removals = new Map<Search, FileChange>();
  for (const { search, changes, high } of ranges) {
    const hadIt = ({ before }: FileChange): boolean => before.every((blob) => holds(search, blob));
    let removal = changes[high];
    // Among branches, the first version without it may be one that never had it.
    if (removal && !hadIt(removal)) {
      blobs.load(changes.flatMap(({ before, after }) => [...before, after]));
      removal = changes.findLast((change) => hadIt(change) && !holds(search, change.after)) ?? removal;
    }
    if (removal) removals.set(search, removal);
  }
  return removals;
}

/** For each removal, another file that gained the same thing in that commit. */
function findArrivals({ history, blobs }: Target, removals: Map<Search, FileChange>): Map<Search, FileChange> {
  const candidates = [...removals].flatMap(([search, { commit }]) => {
    const all = history
      .changesIn([commit])
      .filter(({ path, after }) => after && path !== search.file && search.mayHold(path));
    const likely = all.length > MANY_FILES ? all.filter(({ before }) => !before[0]) : all;
    return likely.map((change) => ({ search, change }));
  });
  type Candidate = (typeof candidates)[number];
  const findHolding = (some: Candidate[], blobOf: (change: FileChange) => string): Set<Candidate> => {
    const [byBlob, holding] = [groupBy(some, ({ change }) => blobOf(change)), new Set<Candidate>()];
    blobs.visit(byBlob.keys(), (blob, bytes) => {
      const content = bytes.toString();
      for (const own of byBlob.get(blob) ?? []) if (own.search.test(content, own.change.path)) holding.add(own);
    });
    return holding;
  };
  const after = [...findHolding(candidates, (change) => change.after)];
  const before = findHolding(after, (change) => change.before[0] ?? "");
  return new Map(after.filter((own) => !before.has(own)).map(({ search, change }) => [search, change]));
}
