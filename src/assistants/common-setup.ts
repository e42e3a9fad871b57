import { asObject, asText } from "../core/json.js";
import { HOOK_COMMAND, type Setup } from "./assistant.js";

/** What goes with COMMON_HOOKS. `timeout` is in the assistant's unit; `fields` are those that it is recognised by. */
export const commonSetup = (
  timeout: number,
  fields = {},
): Pick<Setup, "hookEntry" | "sampleInput" | "readContext"> => ({
  hookEntry: { hooks: [{ type: "command", command: HOOK_COMMAND, timeout }] },
  sampleInput: (cwd) => ({ session_id: "doctor", source: "startup", cwd, ...fields }),
  readContext: (output) => asText(asObject(output.hookSpecificOutput).additionalContext),
});
