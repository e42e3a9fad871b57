import { catalogue, localized } from "./catalogue.js";
import { zh } from "./zh/cli-inject.js";

const en = {
  about: "Print the memory as a block to paste into a chat",
  short: "only overview and conventions, in 300 tokens and without the update rule, for a system prompt",
  for: "the short block, the summary and up to five entries relevant to this",
  path: "a file being worked on, whose entries are recalled first; repeatable",
  budget: "leave out the oldest progress, then issues, to fit",
  noRules: "leave out the update rule",
  noPersonal: "leave out your personal memory",
  copy: "copy it to the clipboard instead",
  printed: "{entries}, {size}",
  copied: "Copied {entries}, {size}",
  all: "{count|entry|entries}",
  some: "{count|entry|entries}, {omitted} left out",
  nothingRecalled:
    "Nothing was recalled: no other entry is a close match. `claude-mem search` finds looser ones, and plain `claude-mem inject` gives the whole memory.",
  size: "about {tokens} tokens",
  sizeWithoutRule: "about {tokens} tokens; no update rule, so the model will not write a memory block",
  sizeWithRule: "about {tokens} tokens, plus {rule} for the rule",
} as const;

export const say = localized(catalogue(en, zh));
