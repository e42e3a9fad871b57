import { attempt } from "../../core/errors.js";
import { asObject, asText, type JsonObject } from "../../core/json.js";
import type { ToolUse } from "../assistant.js";

export function readToolUse(input: JsonObject): ToolUse {
  const given = input.toolArgs ?? input.tool_input;
  // A patch is bare text, and other arguments may be JSON inside a string.
  const args = asObject(typeof given === "string" ? (attempt(() => JSON.parse(given)) ?? { input: given }) : given);
  const name = asText(input.toolName ?? input.tool_name).toLowerCase();
  if (name.endsWith("bash") || name.endsWith("powershell")) {
    const result = asObject(input.toolResult ?? input.tool_result);
    const output = [result.textResultForLlm ?? result.text_result_for_llm, input.error].map(asText);
    return { command: asText(args.command), output };
  }
  if (args.path === undefined) return { patch: asText(args.input ?? args.patch) };
  if (name === "view" || name === "read" || args.command === "view") return { read: [asText(args.path)] };
  return ["create", "edit", "write", "str_replace_editor"].includes(name) ? { edited: [asText(args.path)] } : {};
}
