import type { Message } from "../messages/catalogue.js";
import { say } from "../messages/reply.js";

const MAX_QUOTED = 300;
const MAX_NOTICES = 50;

/** `text` on one line. A long one is cut between words, since half a secret would not be recognised and masked. */
export function quoteInNotice(text: string): string {
  const shown = text.length <= MAX_QUOTED ? text : `${text.slice(0, 60).replace(/[!-~]+$/, "")}…`;
  return shown.replace(/\s+/g, " ").trim();
}

/** Each notice once, and no more than a person would read. */
export function limitNotices(notices: readonly Message[]): Message[] {
  const distinct = [...new Map(notices.map((notice) => [notice.en, notice])).values()];
  const count = distinct.length - MAX_NOTICES;
  return count > 0 ? [...distinct.slice(0, MAX_NOTICES), say.moreNotices({ count })] : distinct;
}
