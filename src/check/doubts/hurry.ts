// How long a quick look for doubts may wait for git.

const QUICK_WAIT_MS = 2000;
/** Of the 150 ms that a hook may wait, some go to starting the process that catches up. */
const HOOK_WAIT_MS = 130;

/** All the looks of one hook share its time. */
let hookWait: number | undefined;

export function hurryDoubts(): void {
  hookWait = HOOK_WAIT_MS;
}

export const allowedWait = (): number => hookWait ?? QUICK_WAIT_MS;

export function noteWait(milliseconds: number): void {
  if (hookWait !== undefined) hookWait -= milliseconds;
}

let isLate = false;

export function noteLateAnswer(): void {
  isLate = true;
}

/** Whether a look of this process has run out of time, so that some doubts are not known yet. */
export const isAnswerLate = (): boolean => isLate;
