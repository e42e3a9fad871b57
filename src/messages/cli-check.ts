import { catalogue, localized } from "./catalogue.js";
import { zh } from "./zh/cli-check.js";

const en = {
  description: "Check the memory's structure, secrets and links, and what the code has outdated",
  files: "Markdown files to check in place, such as CLAUDE.md",
  filesAlone:
    "Files are only read, so they do not go with --fix, --staged or --global.\nLeave out the option or the files.",
  filesValid: "Nothing was found.",
  filesWithoutHistory:
    "No secret was found. Nothing else was checked: that takes git's whole history. In a shallow clone, run `git fetch --unshallow`.",
  fileSkipped: "There is no {name} here, so it was skipped.",
  moreDoubts: "And {count} more. Run `claude-mem check` to see them.",
  staged: "check what the next commit holds, as the pre-commit hook does",
  fix: "repair what is unambiguous, dropping no text",
  strict: "fail on warnings too",
  error: "error:",
  warning: "warning:",
  note: "note:",
  finding: "{file}:{line}: {label} {message}",
  counts: "{errors|error|errors}, {warnings|warning|warnings}",
  countsWithNotes: "{errors|error|errors}, {warnings|warning|warnings}, {notes|note|notes}",
  reading: "Comparing with git's history… {seconds} s",
  valid: "The memory is valid.",
} as const;

export const words = catalogue(en, zh);
export const say = localized(words);
