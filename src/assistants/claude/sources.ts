import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import type { AssistantSources } from "../../import/discover.js";
import { readJsonSettings } from "../instructions.js";

export const userFolder = (): string => process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude");

/** Where it keeps a project's transcripts and notes. */
export function projectFolder(root: string): string {
  const { CLAUDE_CONFIG_DIR: configFolder, CLAUDE_CODE_PROJECT_DIR_NAME: name = "" } = process.env;
  const isNamed = configFolder && /^[\w-]{1,64}$/.test(name);
  return join(userFolder(), "projects", isNamed ? name : root.replace(/[^A-Za-z0-9]/g, "-"));
}

/** Only the user's settings count: a cloned repository could bring either of the project's files, and name any folder. */
function readAutoMemorySetting(): string | undefined {
  const given = readJsonSettings(join(userFolder(), "settings.json"))?.autoMemoryDirectory;
  if (typeof given !== "string") return undefined;
  if (given.startsWith("~/")) return join(homedir(), given.slice(2));
  return isAbsolute(given) ? given : undefined;
}

export const sources: AssistantSources = {
  instructions: ["CLAUDE.md", ".claude/CLAUDE.md"],
  rules: [".claude/rules"],
  personalInstructions: () => [join(userFolder(), "CLAUDE.md")],
  autoMemory(root) {
    const chosen = readAutoMemorySetting();
    return { folder: chosen ?? join(projectFolder(root), "memory"), servesAllProjects: chosen !== undefined };
  },
};
