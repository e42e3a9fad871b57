import { GUARD_VARIABLE, PROBE_VARIABLE } from "../assistants/hook/call.js";
import { answerHook, probeHook } from "../assistants/hook/hook.js";
import { attempt, describeError } from "../core/errors.js";
import { asObject } from "../core/json.js";
import { parseJson } from "../format/decode.js";
import { localize } from "../messages/catalogue.js";
import { say } from "../messages/hook.js";
import { useUserLanguage } from "../write/open.js";
import { readInput } from "./input.js";
import { isTerminal, printJson, tell } from "./output.js";

/** Never fails: to an assistant, some exit codes mean that the user's prompt must be blocked. */
export async function runHook(): Promise<void> {
  if (process.env[GUARD_VARIABLE]) return;
  useUserLanguage();
  try {
    if (isTerminal(0)) return tell(say.notForTerminals());
    const text = readInput().trim() || "{}";
    // The error names the input in the user's language, which is slow to look up on Windows.
    const input = asObject(attempt(() => JSON.parse(text)) ?? parseJson(text, localize(say.input())));
    const isProbe = Boolean(process.env[PROBE_VARIABLE]);
    const { output, probe } = isProbe ? await probeHook(input) : { output: await answerHook(input) };
    if (output) printJson(output);
    if (probe) tell(JSON.stringify(probe));
  } catch (error) {
    tell(`claude-mem: ${describeError(error)}`);
  }
}
