import { join } from "node:path";
import { asObject } from "../../core/json.js";
import { say } from "../../messages/setup.js";
import type { SettingsFiles, Setup } from "../assistant.js";
import { commonSetup } from "../common-setup.js";

const listFiles = (folder: string): SettingsFiles => ({
  hooks: [join(folder, "hooks.json")],
  mcp: join(folder, "config.toml"),
});
const STEPS = [say.codex.start(), say.codex.skipsUntrusted()];

export const describeSetup = (userFolder: string): Setup => ({
  ...commonSetup(10, { transcript_path: "rollout-doctor.jsonl" }),
  programs: ["codex"],
  // The user's own shell, if it is one that Codex knows.
  shells: process.platform === "win32" ? [] : [process.env.SHELL?.match(/.*\/(?:zsh|bash|sh|pwsh)$/)?.[0], "bash"],
  userFolder,
  userFiles: listFiles(userFolder),
  projectFiles: (root) => listFiles(join(root, ".codex")),
  rejectsComments: true,
  nextSteps: { user: STEPS, project: STEPS, upgrade: [say.codex.reviewAgain(), say.codex.skipsUntrusted()] },
  findObstacle(root, hookFiles, read, event) {
    const [project, user] = [this.projectFiles(root).mcp, this.userFiles.mcp];
    const file = [project, user].find((file) => "hooks" in asObject(read(file).features));
    if (file && asObject(read(file).features).hooks === false) return say.codex.off({ file });
    const key = event.replace(/\B[A-Z]/g, "_$&").toLowerCase();
    const isTrusted = Object.entries(asObject(asObject(read(user).hooks).state))
      .filter(([name]) => hookFiles.some((file) => name.startsWith(`${file}:${key}:`)))
      .some(([, state]) => asObject(state).trusted_hash && asObject(state).enabled !== false);
    return isTrusted ? undefined : { ...say.codex.untrusted(), condition: say.codex.onceTrusted() };
  },
});
