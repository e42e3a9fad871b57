// What the reply hook may say. The rest is in reply-rewrite.ts.
import { catalogue } from "./catalogue.js";
import { zh } from "./zh/reply.js";

const en = {
  cutOff: {
    inBlock: "The reply is cut off inside the memory block.",
    inOperation: "The reply is cut off in the middle of an operation.",
    inOperations: "The reply is cut off before the end of its operations.",
    inThinking: "The reply is cut off while the model was still thinking.",
    inTag: "The reply is cut off before </{tag}>.",
    inFence: "The reply is cut off before its closing fence.",
    inEntry: "The reply is cut off in the middle of an entry.",
    byWindow: "The reply is cut off where the chat window stopped it.",
  },
  copyAgain: "Copy the whole reply, or ask for it again.",
  notJson: "This line of the reply is not a valid JSON operation.\nCorrect it, or ask for the block again.",
  mendedJson: "Mended JSON that was not valid: {text}",
  keptBackslashes: "Read single backslashes as written, not as JSON escapes: {text}",
  readEscapes:
    "Read \\n, \\t, \\b, \\f or \\r inside a word or code as a JSON escape. If a backslash was meant, double it: {text}",
  emptyReport: "Left out, since it only says that there is nothing to report: {text}",
  removedCitations: "Removed citation marks: {text}",
  removedEcho: "Removed the id, date, paths or mark that was copied from the memory block: {text}",
  removedId: "Removed the entry's own id {id} from the front of its text: {text}",
  notApplied: "Not applied, since {reason}: {text} (to apply it, give that operation alone to claude-mem apply)",
  reasons: {
    outsideBlock: "it is outside the memory block",
    mentioned: "the reply only mentions it",
    unasked: "it would retire an entry, and the words beside it do not plainly ask for that",
    declined: "the reply declines it or gives it as an example",
  },
  moreNotices: "There are {count} more notices like these.",
  heldBack: "Held back, since it seems to repeat your personal memory. If it belongs in the project's: {command}",
} as const;

export const say = catalogue(en, zh);
