import { homedir } from "node:os";
import { join } from "node:path";
import type { Assistant } from "../assistant.js";
import { COMMON_HOOKS } from "../common-hooks.js";

const userFolder = (): string => process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude");
/** Where it keeps a project's transcripts and notes. */
const projectFolder = (root: string): string => join(userFolder(), "projects", root.replace(/[^A-Za-z0-9]/g, "-"));

export const claude: Assistant = {
  ...COMMON_HOOKS,
  name: "claude",
  title: "Claude Code",
  sources: {
    instructions: ["CLAUDE.md", ".claude/CLAUDE.md"],
    rules: [".claude/rules"],
    personalInstructions: () => [join(userFolder(), "CLAUDE.md")],
    autoMemory: (root) => join(projectFolder(root), "memory"),
  },
  loadSetup: async () => (await import("./setup.js")).describeSetup(userFolder()),
  loadExtract: async () => (await import("./extract.js")).describeExtract(projectFolder),
  // Nothing in its input is its alone, so it is first in the list, and is asked last.
  recognises: () => true,
};
