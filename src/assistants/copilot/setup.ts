import { existsSync } from "node:fs";
import { join } from "node:path";
import { asText, type JsonObject } from "../../core/json.js";
import { say } from "../../messages/setup.js";
import { BIN_NAME, HOOK_COMMAND, type SettingsFiles, type Setup } from "../assistant.js";
import { readJsonSettings } from "../instructions.js";

const HOOKS_FILE = `hooks/${BIN_NAME}.json`;
const SETTINGS = [".github/copilot", ".claude"].flatMap((folder) => [
  `${folder}/settings.local.json`,
  `${folder}/settings.json`,
]);

function listProjectFiles(root: string): SettingsFiles {
  const hooks = [join(root, ".github", HOOKS_FILE)];
  // It reads the second only if the first is missing, so creating the first would hide the project's servers.
  const [first, second] = [join(root, ".mcp.json"), join(root, ".github/mcp.json")];
  if (!existsSync(second)) return { hooks, mcp: first };
  return existsSync(first) ? { hooks, mcp: first, hiddenMcp: second } : { hooks, mcp: second };
}

export const describeSetup = (userFolder: string): Setup => ({
  programs: ["copilot"],
  userFolder,
  userFiles: { hooks: [join(userFolder, HOOKS_FILE)], mcp: join(userFolder, "mcp-config.json") },
  projectFiles: listProjectFiles,
  hookEntry: { type: "command", command: HOOK_COMMAND, timeoutSec: 10 },
  hooksFileKeys: { version: 1 },
  nextSteps: { user: [say.startAnywhere({ program: "copilot" })], project: [say.copilot.start()] },
  findObstacle(root, hookFiles) {
    const read = (file: string): JsonObject => readJsonSettings(file) ?? {};
    const deciding = SETTINGS.map((name) => join(root, name)).find((file) => "disableAllHooks" in read(file));
    const isOff = (file: string): boolean => read(file).disableAllHooks === true;
    if (deciding && isOff(deciding)) return say.claude.off({ file: deciding });
    return hookFiles.every(isOff) ? say.claude.off({ file: hookFiles[0] as string }) : undefined;
  },
  sampleInput: (cwd) => ({ sessionId: "doctor", cwd }),
  readContext: (output) => asText(output.additionalContext),
});
