import { asObject, asText, type JsonObject } from "../../core/json.js";
import type { Assistant } from "../assistant.js";
import { COMMON_HOOKS } from "../common-hooks.js";
import { listLoadedFiles } from "./loaded.js";
import { sources, userFolder } from "./sources.js";
import { readToolUse } from "./tool-use.js";

const BUILT_IN_AGENTS = ["generalist", "codebase_investigator", "cli_help"];

/** Run headless, it puts what we injected in front of the prompt. */
function withoutHookContext(text: string): string {
  const [before, ...spans] = text.split("<hook_context>");
  return before + spans.map((span) => span.split("</hook_context>").at(-1)).join("");
}

function readText(input: JsonObject): string {
  if (input.hook_event_name === "BeforeTool") return asText(asObject(input.tool_input).prompt);
  return withoutHookContext(asText(input.hook_event_name === "AfterAgent" ? input.prompt_response : input.prompt));
}

export const gemini: Assistant = {
  ...COMMON_HOOKS,
  name: "gemini",
  title: "Gemini CLI",
  sources,
  listLoadedFiles,
  loadSetup: async () => (await import("./setup.js")).describeSetup(userFolder()),
  loadExtract: async () => (await import("./extract.js")).describeExtract(userFolder()),
  events: {
    start: [{ event: "SessionStart" }],
    prompt: [{ event: "BeforeAgent" }],
    reply: [{ event: "AfterAgent" }],
    subagent: [{ event: "BeforeTool", matcher: "^invoke_agent$" }],
    tool: [{ event: "AfterTool", matcher: "^(read_file|read_many_files|write_file|replace|run_shell_command)$" }],
  },
  recognises: ({ hook_event_name: event, timestamp, transcript_path: transcript }) =>
    event === "BeforeAgent" ||
    event === "AfterAgent" ||
    event === "BeforeTool" ||
    event === "AfterTool" ||
    (event === "SessionStart" && (timestamp !== undefined || /[\\/]\.gemini[\\/]tmp[\\/]/.test(asText(transcript)))),
  readEvent: (input) => ({
    ...COMMON_HOOKS.readEvent(input),
    text: readText(input),
    // It stamps an event once, for all of its hooks.
    turn: asText(input.timestamp),
  }),
  readToolUse,
  subagentHas: (input) =>
    BUILT_IN_AGENTS.includes(asText(asObject(input.tool_input).agent_name)) ? "files" : undefined,
  formatAnswer(answer, input) {
    if (input.hook_event_name !== "BeforeTool") return COMMON_HOOKS.formatAnswer(answer, input);
    if (!answer.context || input.tool_name !== "invoke_agent") return undefined;
    // A subagent has no event of its own, so the block goes into its task. These replace all of the arguments.
    const rewritten = { ...asObject(input.tool_input), prompt: `${answer.context}\n${readText(input)}` };
    return { hookSpecificOutput: { hookEventName: "BeforeTool", tool_input: rewritten } };
  },
  forgetsAtResume: true,
  escapesAngles: true,
  discardsStart: "clear",
  // The reply that it puts after its summary. Quoted in a message, these quotes would be escaped.
  compactionText: '"text":"Got it. Thanks for the additional context!"',
};
