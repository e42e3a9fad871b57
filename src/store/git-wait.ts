// How long a hook, or a quick look at history, may wait for git.

const QUICK_WAIT_MS = 2000;
/** Of the 150 ms that a hook may wait, some go to starting the process that catches up. */
const HOOK_WAIT_MS = 130;

/** All the git calls of one hook share its time. */
let hookWait: number | undefined;

export function limitGitWait(): void {
  hookWait = HOOK_WAIT_MS;
}

/** Nothing outside a hook. */
export const hookWaitLeft = (): number | undefined => hookWait;

export const isHookWaitOver = (): boolean => hookWait !== undefined && hookWait <= 0;

export const allowedWait = (): number => hookWait ?? QUICK_WAIT_MS;

/** For a reading with a deadline, which counts as a whole. Any other git call notes its own time. */
export function noteWait(milliseconds: number): void {
  if (hookWait !== undefined) hookWait -= milliseconds;
}
