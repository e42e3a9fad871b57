// The operations word their next steps for a terminal. Where the page has a way of its own, it names that.

import type { ErrorCode } from "../core/error-codes.js";
import type { MemoryError } from "../core/errors.js";
import type { Explanation, Message } from "../messages/catalogue.js";
import { say } from "../messages/web.js";
import type { Notice } from "../write/notice.js";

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
  // This hint gives the id of the entry that has taken its place.
  if ("present" in explanation.values) return explanation.hint;
  return HINTS[code]?.() ?? explanation.hint;
}

/** A notice that names no command for what the page has a control for. */
export function rewordNotice(notice: Notice & Partial<Explanation>): Message {
  if (notice.topic === "cut") return say.firstCut();
  if (notice.cause && /claude-mem (?:update|remove|restore) /.test(notice.hint?.en ?? "")) return notice.cause;
  // Masking secrets leaves a notice about a reply nothing but its text.
  const [command, control] = [say.applyAlone.inTerminal(), say.applyAlone.inPage()];
  return { en: notice.en.replace(command.en, control.en), zh: notice.zh.replace(command.zh, control.zh) };
}
