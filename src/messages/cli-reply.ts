import { catalogue, localized } from "./catalogue.js";
import { zh } from "./zh/cli-reply.js";

const en = {
  help: {
    apply: "Save the memory update in a model's reply",
    file: "the reply (default: standard input)",
    yes: "apply without a preview",
    prune: "archive the entries that a rewritten file omits",
    partial: "take a rewritten file that has only some sections",
    clipboard: "read the reply from the clipboard",
  },
  twoSources: "error: give a file or --clipboard, not both",
  paste: "Paste the reply, then press Ctrl-D on an empty line (on Windows, Ctrl-Z and Enter).",
  askApply: "Apply these changes?",
  yes: "Yes",
  no: "No",
  split: "Split an update: add the new entry and keep the old",
  askKeep: "Keep this entry too? {text}",
  askPrune: "Archive the {count|entry|entries} that the rewrite dropped?",
  declined: "Nothing was applied.\nRun it again when the reply is right.",
} as const;

export const say = catalogue(en, zh);
export const words = localized(say);
