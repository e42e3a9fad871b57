import { homedir } from "node:os";
import { join } from "node:path";
import type { AssistantSources } from "../../import/discover.js";

export const userFolder = (): string => join(process.env.GEMINI_CLI_HOME || homedir(), ".gemini");

export const sources: AssistantSources = {
  instructions: ["GEMINI.md"],
  rules: [],
  personalInstructions: () => [join(userFolder(), "GEMINI.md")],
};
