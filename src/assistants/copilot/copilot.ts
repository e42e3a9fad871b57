import { join } from "node:path";
import { asText, type JsonObject } from "../../core/json.js";
import type { Assistant } from "../assistant.js";
import { readPrompt } from "../common-hooks.js";
import { listLoadedFiles } from "./loaded.js";
import { sources, userFolder } from "./sources.js";
import { readToolUse } from "./tool-use.js";

// Fields are in camel case for its own hooks, and in snake case for Claude Code's.
const readAgent = (input: JsonObject): string => asText(input.agentId ?? input.agent_id);

/** Most inputs name no event, so their fields tell. What `doctor` sends has only a name. */
function nameEvent(input: JsonObject): unknown {
  if ("toolName" in input || "tool_name" in input) return "postToolUse";
  if ("source" in input) return "sessionStart";
  const isStop = "stopReason" in input || "stop_reason" in input;
  if (!isStop && "agentName" in input) return "subagentStart";
  // A subagent's task and answer come as a prompt and a stop, but are not between the user and the model.
  if (readAgent(input)) return undefined;
  if (isStop) return "agentStop";
  return "prompt" in input ? "userPromptSubmitted" : input.hook_event_name;
}

export const copilot: Assistant = {
  name: "copilot",
  title: "Copilot CLI",
  sources,
  listLoadedFiles,
  loadSetup: async () => (await import("./setup.js")).describeSetup(userFolder()),
  loadExtract: undefined,
  skipsExtract: true,
  loadTurnReader: async (event) => (await import("./turn.js")).awaitTurn(event),
  events: {
    start: [{ event: "sessionStart" }],
    prompt: [{ event: "userPromptSubmitted" }],
    reply: [{ event: "agentStop" }],
    subagent: [{ event: "subagentStart" }],
    tool: [
      { event: "postToolUse", matcher: "view|create|edit|str_replace_editor|apply_patch|(read_)?(bash|powershell)" },
    ],
  },
  nameEvent,
  readEvent(input) {
    // A subagent's tool calls have its own id as their session's.
    const chat = asText(input.parentAgentId ?? input.parent_agent_id ?? input.sessionId ?? input.session_id);
    const given = asText(input.transcriptPath ?? input.transcript_path);
    return {
      chat,
      agent: readAgent(input),
      folders: [asText(input.cwd)],
      transcript: given || join(userFolder(), "session-state", chat, "events.jsonl"),
      source: input.source === "new" ? "startup" : asText(input.source),
      text: readPrompt(input.prompt),
      // It stamps an event once for all hooks, as a number for its own and as a date for Claude Code's.
      turn: String(new Date(input.timestamp as string | number).getTime() || ""),
    };
  },
  readToolUse,
  // `explore` loads no instruction files, and of other kinds it is not certain.
  subagentHas: (input) => (input.agentName === "general-purpose" ? "files" : undefined),
  // It has no field for a message to the user.
  formatAnswer: ({ context }) => (context ? { additionalContext: context } : undefined),
  overlapsStart: true,
  forgetsAtResume: true,
  compactionText: '"type":"session.compaction_complete","data":{"success":true',
};
