import { catalogue, localized } from "./catalogue.js";
import { zh } from "./zh/cli-tidy.js";

const en = {
  help: "Have a model go over doubtful entries, for review\nIt sends those entries and parts of the diffs behind them, with secrets masked; --dry-run does too.",
  with: "who answers (default: the first assistant that is installed)",
  nothing: "Nothing needs tidying, so no model was asked.",
  waiting: "Left out {count|entry|entries} with an answer in the inbox already. Decide with: claude-mem review",
  asking: "Asking {provider} about {count|entry|entries}",
  left: "{count|entry|entries} did not fit in the request. Run `claude-mem tidy` again for more.",
} as const;

export const say = localized(catalogue(en, zh));
