const MAX_QUOTED = 300;
const MAX_NOTICES = 50;

/** `text` on one line. A long one is cut between words, since half a secret would not be recognised and masked. */
export function quote(text: string): string {
  const shown = text.length <= MAX_QUOTED ? text : `${text.slice(0, 60).replace(/[!-~]+$/, "")}…`;
  return shown.replace(/\s+/g, " ").trim();
}

/** Each notice once, and no more than a person would read. */
export function limitNotices(notices: readonly string[]): string[] {
  const distinct = [...new Set(notices)];
  if (distinct.length <= MAX_NOTICES) return distinct;
  return [...distinct.slice(0, MAX_NOTICES), `There are ${distinct.length - MAX_NOTICES} more notices like these.`];
}

export const leftOut = (text: string, reason: string): string => `Left out, since ${reason}: ${quote(text)}`;
