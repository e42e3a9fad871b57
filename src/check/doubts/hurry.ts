// Whether git was too slow for a quick look for doubts.

let isLate = false;

export function noteLateAnswer(): void {
  isLate = true;
}

/** Whether a look of this process has run out of time, so that some doubts are not known yet. */
export const isAnswerLate = (): boolean => isLate;
