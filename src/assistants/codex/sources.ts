import { statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { AssistantSources } from "../../import/discover.js";

export const userFolder = (): string => process.env.CODEX_HOME || join(homedir(), ".codex");

export const sources: AssistantSources = {
  instructions: ["AGENTS.md"],
  rules: ["AGENTS.override.md"],
  personalInstructions() {
    const override = join(userFolder(), "AGENTS.override.md");
    return [statSync(override, { throwIfNoEntry: false })?.size ? override : join(userFolder(), "AGENTS.md")];
  },
};
