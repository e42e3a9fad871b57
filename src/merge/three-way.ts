import { fewest } from "../core/ageing.js";

export type Side = "ours" | "theirs";
/** The common ancestor, and the two versions that came from it. */
export type Sides<T> = Record<"base" | Side, T>;

export const mapSides = <T, U>({ base, ours, theirs }: Sides<T>, map: (value: T) => U): Sides<U> => ({
  base: map(base),
  ours: map(ours),
  theirs: map(theirs),
});

/** The value of whichever side changed it. If both did, the greater, so that swapping the sides changes nothing. */
export function pickChanged<T>({ base, ours, theirs }: Sides<T>): T {
  if (ours === base) return theirs;
  if (theirs === base) return ours;
  return String(ours ?? "") >= String(theirs ?? "") ? ours : theirs;
}

export const bothChanged = <T>({ base, ours, theirs }: Sides<T>): boolean =>
  ours !== base && theirs !== base && ours !== theirs;

/** Numbers each name by how often it has come, so that equal ones can be told apart. */
export function numberRepeats(): (name: string) => string {
  const counts = new Map<string, number>();
  return (name) => {
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return `${name} ${counts.get(name)}`;
  };
}

/**
 * The keys of both sides in one order. What a side added or moved stays behind what it followed there, even if the
 * other side took that away. Where both put keys in one place, ours come first.
 */
export function mergeOrder({ base, ours, theirs }: Sides<readonly string[]>): string[] {
  const places = new Map(base.map((key, at) => [key, at]));
  const placed = new Set<string>();
  const runs = Array.from({ length: base.length + 1 }, (): string[] => []);
  for (const side of [ours, theirs]) {
    const unmoved = longestRising(side.flatMap((key) => places.get(key) ?? []));
    let gap = 0;
    for (const key of side) {
      const place = places.get(key) ?? -1;
      if (unmoved.has(place)) gap = place + 1;
      else if (!placed.has(key)) {
        placed.add(key);
        runs[gap]?.push(key);
      }
    }
  }
  return runs.flatMap((run, gap) =>
    gap === base.length || placed.has(base[gap] as string) ? run : [...run, base[gap] as string],
  );
}

/** A longest rising subsequence of distinct numbers. */
function longestRising(numbers: readonly number[]): Set<number> {
  const tails: number[] = [];
  const before = new Map<number, number | undefined>();
  for (const number of numbers) {
    const at = fewest(tails.length, (count) => (tails[count] as number) >= number);
    before.set(number, tails[at - 1]);
    tails[at] = number;
  }
  const found = new Set<number>();
  for (let number = tails.at(-1); number !== undefined; number = before.get(number)) found.add(number);
  return found;
}
