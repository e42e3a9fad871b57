import { homedir } from "node:os";
import { join } from "node:path";
import type { AssistantSources } from "../../import/discover.js";

/** The same on every system. */
export const userFolder = (): string =>
  process.env.OPENCODE_CONFIG_DIR || join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "opencode");

// In a project it reads the files of Codex and Claude Code.
export const sources: AssistantSources = {
  instructions: [],
  rules: [],
  personalInstructions: () => [join(userFolder(), "AGENTS.md")],
};
