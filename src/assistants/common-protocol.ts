import { asObject, asText, type JsonObject } from "../core/json.js";
import { HOOK_COMMAND, type Host } from "./assistant.js";

export const commandHook = (timeout: number): JsonObject => ({
  hooks: [{ type: "command", command: HOOK_COMMAND, timeout }],
});

/** The hook protocol of Claude Code, which Codex and Gemini CLI follow closely. */
export const COMMON_PROTOCOL = {
  events: { start: "SessionStart", prompt: "UserPromptSubmit", reply: "Stop" },
  hookEntry: commandHook(10),
  readEvent: (input) => ({
    chat: asText(input.session_id),
    folders: [asText(input.cwd)],
    transcript: asText(input.transcript_path),
    source: asText(input.source),
    text: asText(input.hook_event_name === "Stop" ? input.last_assistant_message : input.prompt),
    turn: asText(input.prompt_id ?? input.turn_id),
  }),
  sampleInput: (event, cwd) => ({ hook_event_name: event, session_id: "doctor", source: "startup", cwd }),
  // Codex rejects the whole output if it has a key that it does not know.
  formatAnswer: ({ context, message }, hookEventName) =>
    context || message
      ? {
          hookSpecificOutput: context ? { hookEventName, additionalContext: context } : undefined,
          systemMessage: message || undefined,
        }
      : undefined,
  readContext: (output) => asText(asObject(output.hookSpecificOutput).additionalContext),
} satisfies Partial<Host>;
