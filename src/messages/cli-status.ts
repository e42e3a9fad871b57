import { catalogue, localized } from "./catalogue.js";
import { zh } from "./zh/cli-status.js";

const en = {
  description: "Show how full the memory is, what each assistant receives, and what to do next",
  lines: "lines",
  archive: "archive",
  linesUsed: "{count} of {limit}",
  receivers: "A chat starts with",
  received: "{entries|entry|entries}, {bytes} of {maxBytes} bytes",
  loaded: "{count|entry|entries} not sent, since it loads {files} itself",
  cut: "{count|entry|entries} cut for lack of room",
  nothingCut: "nothing is cut",
  pasted: "about {tokens} tokens",
  entries: "{count|entry|entries}",
  archived: "{entries|entry|entries} in {files|file|files}",
  empty: "empty",
  shortOmits: "The short block (inject --short) leaves out {count|entry|entries}:",
  shortIsWhole: "The short block has all of overview and conventions.",
  more: "… and {count} more",
  next: "Next",
  changeFiles: "changes",
  unfolded: "{count|file|files} not folded",
} as const;

export const say = localized(catalogue(en, zh));
