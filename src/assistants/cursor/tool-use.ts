import { attempt } from "../../core/errors.js";
import { asObject, asText, type JsonObject } from "../../core/json.js";
import type { ToolUse } from "../assistant.js";

/** On Windows it writes `/c:/folder`. */
export function readPath(value: unknown): string {
  const path = asText(value);
  const hasDrive = path[0] === "/" && path[2] === ":" && "/\\".includes(path[3] ?? "/");
  return hasDrive ? path.slice(1) : path;
}

export function readToolUse(input: JsonObject): ToolUse {
  const given = asObject(input.tool_input);
  if (given.command === undefined) {
    const paths = [readPath(given.file_path ?? given.path ?? given.target_file)];
    if (input.tool_name === "Read") return { read: paths };
    return input.tool_name === "Write" || input.tool_name === "Edit" ? { edited: paths } : {};
  }
  // The result comes as JSON inside a string.
  const result: unknown = attempt(() => JSON.parse(asText(input.tool_output))) ?? input.tool_output;
  return {
    command: asText(given.command),
    folder: readPath(given.working_directory ?? given.cwd ?? input.cwd),
    output: [result, ...Object.values(asObject(result)), input.error_message].map(asText),
  };
}
