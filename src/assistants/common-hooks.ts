import { asText } from "../core/json.js";
import type { Assistant } from "./assistant.js";

/** How Claude Code, Codex and Copilot CLI begin the report of a subagent or a background command. */
const REPORTS = ["<task-notification>", "<subagent_notification>", "<system_notification>"];

/** The user's words. A report may come as a prompt too. */
export function readPrompt(given: unknown): string {
  const prompt = asText(given);
  return REPORTS.some((tag) => prompt.trimStart().startsWith(tag)) ? "" : prompt;
}

/** The hook protocol that most assistants follow. */
export const COMMON_HOOKS = {
  events: {
    start: [{ event: "SessionStart" }],
    prompt: [{ event: "UserPromptSubmit" }],
    reply: [{ event: "Stop" }],
    subagent: [{ event: "SubagentStart" }],
  },
  readEvent: (input) => ({
    chat: asText(input.session_id),
    agent: asText(input.agent_id),
    folders: [asText(input.cwd)],
    transcript: asText(input.transcript_path),
    source: asText(input.source),
    text: input.hook_event_name === "Stop" ? asText(input.last_assistant_message) : readPrompt(input.prompt),
    turn: asText(input.prompt_id ?? input.turn_id),
  }),
  // Some reject the whole output if it has a key that they do not know.
  formatAnswer({ context, message }, { hook_event_name: hookEventName }) {
    if (!context && !message) return undefined;
    const hookSpecificOutput = context ? { hookEventName, additionalContext: context } : undefined;
    return { hookSpecificOutput, systemMessage: message || undefined };
  },
} satisfies Partial<Assistant>;
