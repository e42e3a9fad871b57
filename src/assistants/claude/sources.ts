import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { attempt } from "../../core/errors.js";
import type { AssistantSources } from "../../import/discover.js";

export const userFolder = (): string => process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude");
/** Where it keeps a project's transcripts and notes. */
export const projectFolder = (root: string): string =>
  join(userFolder(), "projects", root.replace(/[^A-Za-z0-9]/g, "-"));

/** Only the user's settings count: a cloned repository could bring either of the project's files, and name any folder. */
function readAutoMemorySetting(): string | undefined {
  const given: unknown = attempt(
    () => JSON.parse(readFileSync(join(userFolder(), "settings.json"), "utf8").trim()).autoMemoryDirectory,
  );
  if (typeof given !== "string") return undefined;
  if (given.startsWith("~/")) return join(homedir(), given.slice(2));
  return isAbsolute(given) ? given : undefined;
}

export const sources: AssistantSources = {
  instructions: ["CLAUDE.md", ".claude/CLAUDE.md"],
  rules: [".claude/rules"],
  personalInstructions: () => [join(userFolder(), "CLAUDE.md")],
  autoMemory: (root) => readAutoMemorySetting() ?? join(projectFolder(root), "memory"),
};
