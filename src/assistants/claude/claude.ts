import { homedir } from "node:os";
import { join } from "node:path";
import type { Host } from "../assistant.js";
import { COMMON_PROTOCOL } from "../common-protocol.js";
import { claudeFolder, claudeSlug } from "../folders.js";

export const claude: Host = {
  ...COMMON_PROTOCOL,
  name: "claude",
  title: "Claude Code",
  programs: ["claude"],
  userFolder: claudeFolder,
  // The shared file serves teammates, but only the local one is read in a subfolder. Identical commands run once.
  projectFiles: (root) => ({
    hooks: [join(root, ".claude/settings.json"), join(root, ".claude/settings.local.json")],
    mcp: join(root, ".mcp.json"),
    unshared: ".claude/settings.local.json",
  }),
  userFiles: () => ({
    hooks: [join(claude.userFolder(), "settings.json")],
    mcp: join(process.env.CLAUDE_CONFIG_DIR || homedir(), ".claude.json"),
  }),
  sources: {
    instructions: ["CLAUDE.md", ".claude/CLAUDE.md"],
    rules: [".claude/rules"],
    personalInstructions: () => [join(claudeFolder(), "CLAUDE.md")],
    autoMemory: (project) => [join(claudeFolder(), "projects", claudeSlug(project), "memory")],
  },
  rejectsComments: true,
  nextSteps: (scope) =>
    scope === "user"
      ? ["Start `claude`. In a folder that is new to it, it asks whether you trust the folder."]
      : ['Start `claude`. It asks whether you trust the folder, then about the MCP server, where the default is "no".'],
  obstacles({ root, hookFiles, read }) {
    const [shared, local] = claude.projectFiles(root).hooks as [string, string];
    const decides = [local, shared, ...claude.userFiles().hooks].find((file) => "disableAllHooks" in read(file));
    if (decides && read(decides).disableAllHooks === true)
      return [{ message: `"disableAllHooks" is on in ${decides}.`, fix: "Take that setting out." }];
    const message = "The hooks are only in .claude/settings.json, which is skipped when you start in a subfolder.";
    return hookFiles.every((file) => file === shared)
      ? [{ message, fix: "Run `claude-mem setup claude`.", condition: "if started at the top of the project" }]
      : [];
  },
  // Its input has no mark of its own, so it is asked last.
  recognises: () => true,
};
