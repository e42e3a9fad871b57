import { homedir } from "node:os";
import { join } from "node:path";
import type { AssistantSources } from "../../import/discover.js";

export const userFolder = (): string => process.env.CODEX_HOME || join(homedir(), ".codex");

export const sources: AssistantSources = {
  instructions: ["AGENTS.md"],
  rules: [],
  personalInstructions: () => [join(userFolder(), "AGENTS.md")],
};
