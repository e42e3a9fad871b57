import { catalogue, localized } from "./catalogue.js";
import { zh } from "./zh/cli-inbox.js";

const en = {
  help: {
    inbox: "List what assistants have proposed",
    review: "Accept, edit, reject or skip what assistants have proposed",
    cronExample: "claude-mem -C ~/shop review --accept-all    as a daily cron job",
    acceptAll: "accept all of this branch that still apply, without asking",
    accept: "accept these, without asking",
    reject: "reject these, without asking",
  },
  empty: "The inbox is empty.",
  foreign: "Ignoring {count|proposal|proposals} that git tracks, since anyone may have committed them.",
  waiting: "{count|proposal|proposals}. Decide with: claude-mem review",
  verbs: { add: "add", update: "update", remove: "remove", confirm: "confirm", summary: "summary" },
  pinned: "pinned",
  from: "from {source}",
  was: "was: {text}",
  clearsPaths: "Clears its paths: {paths}",
  noLongerApplies: "No longer applies: {cause}",
  captured: "{count|proposal|proposals}",
  capturedForReview: "{count|proposal|proposals} for `claude-mem review`",
  capturedAndApplied: "{count|proposal|proposals} (autoApply is on)",
  outcome: "{captured}.",
  outcomeWithSkipped: "{captured}; left out {skipped}.",
  skipped: {
    duplicate: "{count} already known",
    rejected: "{count} rejected before",
    secret: "{count} holding a secret",
    personal: "{count} from your personal memory",
    empty: "{count} empty",
  },
  position: "{number} of {total}",
  choices: { accept: "accept", edit: "edit, then accept", reject: "reject", skip: "skip", quit: "quit" },
  reword: "Reword it",
  steppedOver: "Stepped over {count|proposal|proposals}:",
  tally: "{accepted} accepted, {rejected} rejected, {waiting} waiting.",
  dryRunTally: "Would be {accepted} accepted, {rejected} rejected, {waiting} waiting.",
  noTerminal:
    "There is no terminal on which to ask about {count|proposal|proposals}.\nUse --accept-all, or --accept and --reject with the ids that `claude-mem inbox` lists.",
  onBranch: "on {branch}",
  onOtherBranch: "on {branch} (another branch)",
  rivals: "About the same entry: {ids}",
  passedOver:
    "Passed over {count|proposal|proposals} from other branches that git does not show as merged. To take one here, use --accept with its id:",
  compare: "For comparison:",
  decideOn: "To decide on now:",
} as const;

export const say = catalogue(en, zh);
export const words = localized(say);
