import { afterAll } from "vitest";

/** `npm run test:faults` sets this; without it, the same tests take a seeded sample. */
export const IS_LONG = Boolean(process.env.CMEM_LONG);
export const SEED = Number(process.env.CMEM_SEED ?? 4217);
export const TIMEOUT = IS_LONG ? 3_600_000 : 300_000;

export function seeded(seed = SEED) {
  let state = seed;
  /** A whole number below `limit`. */
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  return { below, pick: (list) => list[below(list.length)] };
}

export const report = (text) => process.stdout.write(`${text}\n`);

/** Counts a test file's cases by kind, and prints the totals at its end, for the table in docs/benchmarks.md. */
export function makeTally(title: string) {
  const counts: Record<string, number> = {};
  afterAll(() => report(`TOTAL ${title}: ${JSON.stringify(counts)}`));
  return (kind: string, count = 1) => {
    counts[kind] = (counts[kind] ?? 0) + count;
  };
}
