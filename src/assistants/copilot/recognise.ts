import { asText, type JsonObject } from "../../core/json.js";

/**
 * It also runs Claude Code's hooks, with their names for events and fields. It then adds a time, which Claude Code
 * does not, and names its transcript only at a stop, which Gemini CLI always does.
 */
export function isFromCopilot(input: JsonObject): boolean {
  if ("sessionId" in input) return true;
  if (!("timestamp" in input)) return false;
  const event = asText(input.hook_event_name);
  if (event === "Stop") return "stop_reason" in input;
  const isClaudes = event === "SessionStart" || event === "UserPromptSubmit" || event.startsWith("PostToolUse");
  return isClaudes && !("transcript_path" in input);
}
