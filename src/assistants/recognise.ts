// The hook's own list of assistants. Every run loads it, so OpenCode and Copilot CLI are imported only when needed.
import type { JsonObject } from "../core/json.js";
import type { Assistant } from "./assistant.js";
import { claude, claudeSubagent } from "./claude/claude.js";
import { codex } from "./codex/codex.js";
import { isFromCopilot } from "./copilot/recognise.js";
import { cursor } from "./cursor/cursor.js";
import { gemini } from "./gemini/gemini.js";

/** Whose input this is. The command cannot name its assistant, since some also run another's hooks. */
export async function recogniseAssistant(input: JsonObject): Promise<Assistant> {
  if ("opencode_session" in input) return (await import("./opencode/opencode.js")).opencode;
  if (isFromCopilot(input)) return (await import("./copilot/copilot.js")).copilot;
  const recognised = [cursor, gemini, codex].find(({ recognises }) => recognises?.(input));
  if (recognised) return recognised;
  // No field is unique to Claude Code's input, so it gets whatever is left.
  return input.agent_id ? claudeSubagent : claude;
}
