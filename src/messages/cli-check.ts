import { catalogue, localized } from "./catalogue.js";
import { zh } from "./zh/cli-check.js";

const en = {
  description: "Check the memory's structure, secrets, links and paths",
  staged: "check what the next commit holds, as the pre-commit hook does",
  fix: "repair what is unambiguous, dropping no text",
  strict: "fail on warnings too",
  error: "error:",
  warning: "warning:",
  finding: "{file}:{line}: {label} {message}",
  counts: "{errors|error|errors}, {warnings|warning|warnings}",
  valid: "The memory is valid.",
} as const;

export const say = localized(catalogue(en, zh));
