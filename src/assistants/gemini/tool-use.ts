import { asList, asObject, asText, type JsonObject } from "../../core/json.js";
import type { ToolUse } from "../assistant.js";

export function readToolUse(input: JsonObject): ToolUse {
  const given = asObject(input.tool_input);
  switch (input.tool_name) {
    case "read_file":
      return { read: [asText(given.file_path ?? given.absolute_path)] };
    case "read_many_files":
      return { read: [...asList(given.paths), ...asList(given.include)].map(asText) };
    case "write_file":
    case "replace":
      return { edited: [asText(given.file_path)] };
    case "run_shell_command":
      return {
        command: asText(given.command),
        folder: asText(given.dir_path ?? given.directory),
        output: [asText(asObject(input.tool_response).llmContent)],
      };
    default:
      return {};
  }
}
