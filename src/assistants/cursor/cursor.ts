import { homedir } from "node:os";
import { join } from "node:path";
import { asList, asText } from "../../core/json.js";
import { HOOK_COMMAND, type Host, type HostFiles } from "../assistant.js";

const filesIn = (folder: string): HostFiles => ({ hooks: [join(folder, "hooks.json")], mcp: join(folder, "mcp.json") });

/** Built from Cursor's documentation, and never tried against the program. */
export const cursor: Host = {
  name: "cursor",
  title: "Cursor",
  programs: ["cursor", "cursor-agent"],
  userFolder: () => join(homedir(), ".cursor"),
  projectFiles: (root) => filesIn(join(root, ".cursor")),
  userFiles: () => filesIn(cursor.userFolder()),
  sources: {
    instructions: [],
    rules: [".cursorrules", ".cursor/rules"],
    personalInstructions: () => [],
    autoMemory: () => [],
  },
  // Its prompt hook cannot inject.
  events: { start: "sessionStart", reply: "afterAgentResponse" },
  hookEntry: { command: HOOK_COMMAND, timeout: 10 },
  hooksFileKeys: { version: 1 },
  nextSteps: (scope) => [
    "Open the project in Cursor, trust the workspace, and enable the MCP server in its settings.",
    ...(scope === "user" ? [] : ["To open a subfolder as the workspace instead: claude-mem setup cursor --user"]),
    "Support for Cursor is built from its documentation and is untried.",
  ],
  recognises: (input) => "cursor_version" in input || "workspace_roots" in input,
  readEvent: (input) => ({
    chat: asText(input.conversation_id ?? input.session_id),
    // User hooks run in ~/.cursor, so the working directory says nothing.
    folders: asList(input.workspace_roots).map(asText),
    transcript: asText(input.transcript_path),
    source: "startup",
    text: asText(input.text),
    turn: asText(input.generation_id),
  }),
  sampleInput: (event, folder) => ({ hook_event_name: event, conversation_id: "doctor", workspace_roots: [folder] }),
  formatAnswer({ context }, event) {
    // It also runs Claude Code's hooks, and so calls us before prompts too.
    if (event === "beforeSubmitPrompt") return { continue: true };
    return context ? { additional_context: context } : undefined;
  },
  readContext: (output) => asText(output.additional_context),
  repeatsStart: () => true,
};
