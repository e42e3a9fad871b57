import { catalogue, localized } from "./catalogue.js";
import { zh } from "./zh/cli-status.js";

const en = {
  description: "Show how full the memory is, and what to do next",
  lines: "lines",
  tokens: "tokens",
  archive: "archive",
  linesUsed: "{count} of {limit}",
  tokensUsed: "{count} of {limit} advised",
  entries: "{count|entry|entries}",
  archived: "{entries|entry|entries} in {files|file|files}",
  empty: "empty",
  shortOmits: "The short block leaves out {count|entry|entries}:",
  shortIsWhole: "The short block has all of overview and conventions.",
  more: "… and {count} more",
  next: "Next",
} as const;

export const say = localized(catalogue(en, zh));
