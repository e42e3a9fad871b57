import { asObject, asText, type JsonObject } from "../../core/json.js";
import type { ToolUse } from "../assistant.js";

export function readToolUse(input: JsonObject): ToolUse {
  const { command, file_path: file, notebook_path: notebook } = asObject(input.tool_input);
  const { stdout, stderr } = asObject(input.tool_response);
  if (command !== undefined || input.error !== undefined)
    return { command: asText(command), output: [stdout, stderr, input.tool_response, input.error].map(asText) };
  const paths = [asText(file ?? notebook)];
  return asText(input.tool_name).endsWith("Read") ? { read: paths } : { edited: paths };
}
