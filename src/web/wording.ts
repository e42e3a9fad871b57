// The operations word their next steps for a terminal. Where the page has a way of its own, it names that.

import type { ErrorCode } from "../core/error-codes.js";
import type { MemoryError } from "../core/errors.js";
import type { Explanation, Message } from "../messages/catalogue.js";
import { say } from "../messages/web.js";

const { nextSteps } = say;
const HINTS: Partial<Record<ErrorCode, () => Message>> = {
  "archived-id": nextSteps.restore,
  "edited-since": nextSteps.reverse,
  "no-update": nextSteps.paste,
  "nothing-to-undo": nextSteps.history,
  "unknown-candidate": nextSteps.inbox,
  "unknown-id": nextSteps.find,
  unstorable: nextSteps.reword,
};

export function chooseHint({ code, explanation, details }: MemoryError): Message {
  // With a file it is memory.md that lacks the section, and not a reply.
  if (code === "missing-section" && !details.file) return nextSteps.wholeReply();
  return HINTS[code]?.() ?? explanation.hint;
}

/** A notice without its next step, if that is a command which the page has a button for. */
export const withoutCommand = (notice: Message & Partial<Explanation>): Message =>
  notice.cause && /claude-mem (?:update|remove|restore) /.test(notice.hint?.en ?? "") ? notice.cause : notice;
