import { join } from "node:path";
import { asList, asObject, asText, type JsonObject } from "../../core/json.js";
import { say } from "../../messages/setup.js";
import { BIN_NAME, type SettingsFiles, type Setup } from "../assistant.js";
import { commonSetup } from "../common-setup.js";

const useOneFile = (file: string): SettingsFiles => ({ hooks: [file], mcp: file });

export const describeSetup = (userFolder: string): Setup => ({
  ...commonSetup(10_000, { timestamp: new Date().toISOString(), transcript_path: "" }),
  programs: ["gemini"],
  shells: process.platform === "win32" ? [] : ["bash"],
  userFolder,
  userFiles: useOneFile(join(userFolder, "settings.json")),
  projectFiles: (root) => useOneFile(join(root, ".gemini/settings.json")),
  nextSteps: {
    user: [say.startAnywhere({ program: "gemini" })],
    project: [say.gemini.start(), say.gemini.subfolder()],
  },
  // It names a hook by its line. In its list of trusted hooks, a colon comes first.
  async listApprovals({ root, lines }) {
    const { removeFromList } = await import("../../format/json-edit.js");
    const switches = {
      path: (root ? this.projectFiles(root) : this.userFiles).mcp,
      remove: (text: string) => removeFromList(text, ["hooksConfig", "disabled"], (line) => lines.includes(line)),
    };
    if (!root) return [switches];
    const isRemoved = (key: string): boolean => lines.some((line) => key === `:${line}`);
    const trust = join(userFolder, "trusted_hooks.json");
    return [switches, { path: trust, remove: (text) => removeFromList(text, [root], isRemoved) }];
  },
  findObstacle(root, hookFiles, read) {
    const files = [this.projectFiles(root).mcp, this.userFiles.mcp];
    const config = (file: string): JsonObject => asObject(read(file).hooksConfig);
    const deciding = files.find((file) => "enabled" in config(file));
    if (deciding && config(deciding).enabled === false) return say.gemini.off({ file: deciding });
    // A hook is switched off by its whole line.
    const hooks = JSON.stringify(hookFiles.map((file) => read(file).hooks));
    const isOurs = (line: unknown): boolean => asText(line).includes(BIN_NAME) && hooks.includes(JSON.stringify(line));
    const file = files.find((file) => asList(config(file).disabled).some(isOurs));
    if (file) return say.gemini.off({ file });
    return hookFiles.includes(this.userFiles.mcp) ? undefined : { ...say.gemini.onlyAtTop(), condition: say.ifAtTop() };
  },
});
