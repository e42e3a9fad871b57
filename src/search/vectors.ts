/** A vector's direction in a byte for each dimension, which is all that a cosine needs. */
export function quantize(vector: readonly number[]): Int8Array {
  const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  return Int8Array.from(vector, (value) => Math.round((value / largest) * 127));
}

export function cosine(a: Int8Array, b: Int8Array): number {
  let [product, aSquared, bSquared] = [0, 0, 0];
  for (let at = 0; at < a.length; at++) {
    const x = a[at] as number;
    const y = b[at] as number;
    product += x * y;
    aSquared += x * x;
    bSquared += y * y;
  }
  return product / (Math.sqrt(aSquared * bSquared) || 1);
}

/**
 * Cosines as closeness from 0 to 1. Models differ in what unrelated texts score, so the average entry counts as 0,
 * and being half way from there to identical as 1.
 */
export function toCloseness(cosines: readonly number[]): number[] {
  const best = cosines.reduce((most, value) => Math.max(most, value), 0);
  const average =
    cosines.length > 1 ? (cosines.reduce((sum, value) => sum + value, 0) - best) / (cosines.length - 1) : 0;
  const span = Math.max(best - average, (1 - average) / 2, 0.01);
  return cosines.map((value) => (value - average > span / 10 ? (value - average) / span : 0));
}
