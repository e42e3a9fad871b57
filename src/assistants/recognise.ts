// The hook's own list of assistants. Every run loads it, so it holds the later ones only as an import.
import type { JsonObject } from "../core/json.js";
import type { Assistant } from "./assistant.js";
import { claude } from "./claude/claude.js";
import { codex } from "./codex/codex.js";
import { isFromCopilot } from "./copilot/recognise.js";
import { cursor } from "./cursor/cursor.js";
import { gemini } from "./gemini/gemini.js";

/** Whose input this is. The command cannot name its assistant, since some also run another's hooks. */
export async function recogniseAssistant(input: JsonObject): Promise<Assistant> {
  if ("opencode_session" in input) return (await import("./opencode/opencode.js")).opencode;
  if (isFromCopilot(input)) return (await import("./copilot/copilot.js")).copilot;
  // Nothing in Claude Code's input is its alone.
  return [cursor, gemini, codex].find(({ recognises }) => recognises?.(input)) ?? claude;
}
