import { GUARD_VARIABLE, PROBE_VARIABLE } from "../assistants/hook/call.js";
import { answerHook, probeHook } from "../assistants/hook/hook.js";
import { describeError } from "../core/errors.js";
import { asObject } from "../core/json.js";
import { parseJson } from "../format/decode.js";
import { useUserLanguage } from "../write/open.js";
import { readInput } from "./input.js";
import { isTerminal, printJson, tell } from "./output.js";

/** Never fails: to a host, some exit codes mean that the user's prompt must be blocked. */
export async function runHook(): Promise<void> {
  if (process.env[GUARD_VARIABLE]) return;
  useUserLanguage();
  try {
    if (isTerminal(0)) return tell("Assistants run this, with an event on stdin. To try it: claude-mem doctor");
    const input = asObject(parseJson(readInput().trim() || "{}", "the hook's input"));
    const { output, probe } = process.env[PROBE_VARIABLE]
      ? await probeHook(input)
      : { output: await answerHook(input), probe: undefined };
    if (output) printJson(output);
    if (probe) tell(JSON.stringify(probe));
  } catch (error) {
    tell(`claude-mem: ${describeError(error)}`);
  }
}
