/** From 1 for what a single entry has towards 0 for what all have. A few entries say little, so 50 are assumed. */
export function rateRarity(count: number, total: number): number {
  return 1 - Math.log(Math.max(1, count)) / Math.log(Math.max(50, total + 1));
}
