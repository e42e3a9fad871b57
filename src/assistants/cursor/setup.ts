import { homedir } from "node:os";
import { join } from "node:path";
import { asText } from "../../core/json.js";
import { say } from "../../messages/setup.js";
import { BARE_HOOK_COMMAND, type SettingsFiles, type Setup } from "../assistant.js";

const listFiles = (parent: string): SettingsFiles => ({
  hooks: [join(parent, ".cursor/hooks.json")],
  mcp: join(parent, ".cursor/mcp.json"),
});
const { start, subfolder, untried } = say.cursor;

export const describeSetup = (): Setup => ({
  programs: ["cursor", "cursor-agent"],
  userFolder: join(homedir(), ".cursor"),
  userFiles: listFiles(homedir()),
  projectFiles: listFiles,
  // It adds the event to the line: as a here-document at its end, or in PowerShell as a pipe at its start. So the line
  // must be one command. Only exit code 2 would block anything.
  hookEntry: { command: BARE_HOOK_COMMAND, timeout: 10 },
  hookCommand: BARE_HOOK_COMMAND,
  hooksFileKeys: { version: 1 },
  nextSteps: { user: [start(), untried()], project: [start(), subfolder(), untried()] },
  sampleInput: (folder) => ({ conversation_id: "doctor", workspace_roots: [folder] }),
  readContext: (output) => asText(output.additional_context),
});
