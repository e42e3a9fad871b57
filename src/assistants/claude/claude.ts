import type { Assistant } from "../assistant.js";
import { COMMON_HOOKS } from "../common-hooks.js";
import { listLoadedFiles, listSubagentFiles } from "./loaded.js";
import { projectFolder, sources, userFolder } from "./sources.js";
import { readToolUse } from "./tool-use.js";

export const claude: Assistant = {
  ...COMMON_HOOKS,
  name: "claude",
  title: "Claude Code",
  sources,
  listLoadedFiles,
  loadSetup: async () => (await import("./setup.js")).describeSetup(userFolder()),
  loadExtract: async () => (await import("./extract.js")).describeExtract(projectFolder),
  loadTurnReader: async () => (await import("./turn.js")).readTurnLine,
  readInjected: async (transcript) => (await import("./injected.js")).readInjected(transcript),
  events: {
    ...COMMON_HOOKS.events,
    tool: [
      { event: "PostToolUse", matcher: "Read|Edit|MultiEdit|Write|NotebookEdit|Bash|PowerShell" },
      { event: "PostToolUseFailure", matcher: "Bash|PowerShell" },
    ],
  },
  readToolUse,
  // Explore and Plan load no instruction files, and of other kinds it is not certain.
  subagentHas: (input) => (input.agent_type === "general-purpose" ? "files" : undefined),
};

/** Claude Code, for an event inside a subagent. */
export const claudeSubagent: Assistant = { ...claude, listLoadedFiles: listSubagentFiles };
