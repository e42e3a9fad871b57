import { homedir } from "node:os";
import { join, sep } from "node:path";
import { say } from "../../messages/setup.js";
import type { Setup } from "../assistant.js";
import { commonSetup } from "../common-setup.js";
import { findProgram } from "../find-program.js";

// The shared file serves teammates, but only the local one is read in a subfolder. Identical commands run once.
const [SHARED, LOCAL] = [".claude/settings.json", ".claude/settings.local.json"];

/** The `bash` on Windows' PATH is usually WSL's. */
function findGitBash(): string | undefined {
  const git = findProgram("git");
  return git && join(git, "../../bin/bash.exe");
}

export const describeSetup = (userFolder: string): Setup => ({
  ...commonSetup(10),
  programs: ["claude"],
  shells: process.platform === "win32" ? [process.env.CLAUDE_CODE_GIT_BASH_PATH, findGitBash()] : [],
  userFolder,
  userFiles: {
    hooks: [join(userFolder, "settings.json")],
    mcp: join(process.env.CLAUDE_CONFIG_DIR || homedir(), ".claude.json"),
  },
  projectFiles: (root) => ({
    hooks: [join(root, SHARED), join(root, LOCAL)],
    mcp: join(root, ".mcp.json"),
    unshared: LOCAL,
  }),
  rejectsComments: true,
  nextSteps: { user: [say.startAnywhere({ program: "claude" })], project: [say.claude.start()] },
  async listApprovals({ root, servers }) {
    const { removeApprovals } = await import("./approvals.js");
    const { hooks } = root ? this.projectFiles(root) : this.userFiles;
    const approvals = hooks.map((path) => ({ path, remove: (text: string) => removeApprovals(text, servers) }));
    if (!root) return approvals;
    // Earlier releases kept the answer in the user's file.
    const project = ["projects", root.replaceAll(sep, "/")];
    return [...approvals, { path: this.userFiles.mcp, remove: (text) => removeApprovals(text, servers, project) }];
  },
  findObstacle(root, hookFiles, read) {
    const files = [join(root, LOCAL), join(root, SHARED), ...this.userFiles.hooks];
    const file = files.find((file) => "disableAllHooks" in read(file));
    if (file && read(file).disableAllHooks === true) return say.claude.off({ file });
    const isOnlyShared = hookFiles.every((file) => file === join(root, SHARED));
    return isOnlyShared ? { ...say.claude.onlyShared(), condition: say.ifAtTop() } : undefined;
  },
});
