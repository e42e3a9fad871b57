import { GUARD_VARIABLE, PROBE_VARIABLE } from "../assistants/hook/call.js";
import { answerHook, probeHook } from "../assistants/hook/hook.js";
import { attempt, describeError } from "../core/errors.js";
import { asObject, type JsonObject } from "../core/json.js";
import { parseJson } from "../format/decode.js";
import { localize } from "../messages/catalogue.js";
import { say } from "../messages/hook.js";
import { useUserLanguage } from "../write/open.js";
import { readInput } from "./input.js";
import { isTerminal, printJson, tell } from "./output.js";

function readEvent(): JsonObject {
  const text = readInput().trim() || "{}";
  // Naming the input takes the user's language, which a good input should not have to look up.
  return asObject(attempt(() => JSON.parse(text)) ?? parseJson(text, localize(say.input())));
}

/** Never fails: to an assistant, some exit codes mean that the user's prompt must be blocked. */
export async function runHook(): Promise<void> {
  if (process.env[GUARD_VARIABLE]) return;
  useUserLanguage();
  try {
    if (isTerminal(0)) return tell(say.notForTerminals());
    const input = readEvent();
    const { output, probe } = process.env[PROBE_VARIABLE]
      ? await probeHook(input)
      : { output: await answerHook(input) };
    if (output) printJson(output);
    if (probe) tell(JSON.stringify(probe));
  } catch (error) {
    tell(`claude-mem: ${describeError(error)}`);
  }
}
