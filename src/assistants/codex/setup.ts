import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { asObject } from "../../core/json.js";
import { say } from "../../messages/setup.js";
import { findMainRoot } from "../../store/main-work-tree.js";
import type { SettingsFiles, Setup } from "../assistant.js";
import { commonSetup } from "../common-setup.js";
import { buildTrustKeyPrefix, readTrust } from "./trust.js";

const listFiles = (folder: string): SettingsFiles => ({
  hooks: [join(folder, "hooks.json")],
  mcp: join(folder, "config.toml"),
});
/** In a linked work tree it takes the hooks from the main one, and the rest from the linked one. */
function listProjectFiles(root: string): SettingsFiles {
  const own = listFiles(join(root, ".codex"));
  const main = findMainRoot(root);
  return main === root ? own : { ...own, hooks: listFiles(join(main, ".codex")).hooks, unreadHooks: own.hooks[0] };
}

const STEPS = [say.codex.start(), say.codex.skipsUntrusted()];

export const describeSetup = (userFolder: string): Setup => ({
  ...commonSetup(10, { transcript_path: "rollout-doctor.jsonl" }),
  programs: ["codex"],
  // The user's own shell, if it is one that Codex knows.
  shells: process.platform === "win32" ? [] : [process.env.SHELL?.match(/.*\/(?:zsh|bash|sh|pwsh)$/)?.[0], "bash"],
  userFolder,
  userFiles: listFiles(userFolder),
  projectFiles: listProjectFiles,
  async listApprovals({ hookFiles }) {
    const { removeTrust } = await import("./approvals.js");
    return [{ path: listFiles(userFolder).mcp, remove: (text) => removeTrust(text, hookFiles) }];
  },
  rejectsComments: true,
  nextSteps: { user: STEPS, project: STEPS, upgrade: [say.codex.reviewAgain(), say.codex.skipsUntrusted()] },
  findObstacle(root, hookFiles, read, event) {
    const [project, user] = [this.projectFiles(root).mcp, this.userFiles.mcp];
    const file = [project, user].find((file) => "hooks" in asObject(read(file).features));
    if (file && asObject(read(file).features).hooks === false) return say.codex.off({ file });
    const isOnlyInMain =
      !hookFiles.some((file) => this.userFiles.hooks.includes(file)) && !existsSync(dirname(project));
    if (isOnlyInMain) return say.codex.noFolder();
    const isTrusted = Object.entries(readTrust(read(user)))
      .filter(([name]) => hookFiles.some((file) => name.startsWith(buildTrustKeyPrefix(file, event))))
      .some(([, state]) => asObject(state).trusted_hash && asObject(state).enabled !== false);
    return isTrusted ? undefined : { ...say.codex.untrusted(), condition: say.codex.onceTrusted() };
  },
});
