import { homedir } from "node:os";
import { join } from "node:path";
import type { AssistantSources } from "../../import/discover.js";

export const userFolder = (): string => process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude");
/** Where it keeps a project's transcripts and notes. */
export const projectFolder = (root: string): string =>
  join(userFolder(), "projects", root.replace(/[^A-Za-z0-9]/g, "-"));

export const sources: AssistantSources = {
  instructions: ["CLAUDE.md", ".claude/CLAUDE.md"],
  rules: [".claude/rules"],
  personalInstructions: () => [join(userFolder(), "CLAUDE.md")],
  autoMemory: (root) => join(projectFolder(root), "memory"),
};
