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
