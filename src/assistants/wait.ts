const STEP_MS = 10;

/** Resolves once `isDone`, or else after `limitMs`. */
export async function waitUntil(isDone: () => boolean, limitMs: number): Promise<void> {
  const end = performance.now() + limitMs;
  while (!isDone() && performance.now() < end) await new Promise((resolve) => setTimeout(resolve, STEP_MS));
}
