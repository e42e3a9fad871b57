import { asObject, asText, type JsonObject } from "../../core/json.js";
import type { ToolUse } from "../assistant.js";

export function readToolUse(input: JsonObject): ToolUse {
  const { command, workdir } = asObject(input.tool_input);
  if (input.tool_name === "apply_patch") return { patch: asText(command), folder: asText(workdir) };
  return {
    command: Array.isArray(command) ? command.map(asText) : asText(command),
    folder: asText(workdir),
    output: [asText(input.tool_response)],
  };
}
