import { homedir } from "node:os";
import { join } from "node:path";
import type { AssistantSources } from "../../import/discover.js";
import { listRules } from "../instructions.js";

export const userFolder = (): string => process.env.COPILOT_HOME || join(homedir(), ".copilot");

/** The files of rules in `parent`, which is `.github` or the user's folder. */
export const listInstructions = (parent: string): string[] =>
  listRules(join(parent, "instructions"), ".instructions.md");

export const sources: AssistantSources = {
  instructions: [],
  rules: [".github/copilot-instructions.md", ".github/instructions"],
  personalInstructions: () => [join(userFolder(), "copilot-instructions.md"), ...listInstructions(userFolder())],
};
