import { readFileSync } from "node:fs";
import { join } from "node:path";
import { asText } from "../../core/json.js";
import { packagePath } from "../../core/store.js";
import { say } from "../../messages/setup.js";
import { BIN_NAME, type SettingsFiles, type Setup } from "../assistant.js";

/** The plugin also registers the MCP server, since OpenCode rewrites its settings files. */
function listFiles(folder: string): SettingsFiles {
  const plugin = join(folder, "plugins", `${BIN_NAME}.js`);
  return { hooks: [plugin], mcp: plugin };
}

export const describeSetup = (userFolder: string): Setup => ({
  programs: ["opencode"],
  userFolder,
  userFiles: listFiles(userFolder),
  projectFiles: (root) => listFiles(join(root, ".opencode")),
  readPlugin: () => readFileSync(packagePath("templates", "opencode-plugin.js"), "utf8"),
  nextSteps: { user: [say.opencode.start()], project: [say.opencode.start()] },
  sampleInput: (cwd) => ({ opencode_session: { id: "doctor" }, cwd }),
  readContext: (output) => asText(output.context),
});
