import { GUARD_VARIABLE, PROBE_VARIABLE } from "../assistants/hook/call.js";
import { answerHook, probeHook, type Request, readRequest } from "../assistants/hook/hook.js";
import { attempt, describeError, tooLarge } from "../core/errors.js";
import { asObject } from "../core/json.js";
import { MAX_INPUT_BYTES } from "../core/limits.js";
import { decode, parseJson } from "../format/decode.js";
import { localize } from "../messages/catalogue.js";
import { say } from "../messages/hook.js";
import { useUserLanguage } from "../write/open.js";
import type * as Output from "./output.js";
import { MAX_EVENT_BYTES, readAll } from "./read-all.js";

/** Most tool calls print nothing. */
const loadOutput = (): Promise<typeof Output> => import("./output.js");

async function parseEvent(bytes: Buffer): Promise<Request> {
  const parsed: unknown = attempt(() => JSON.parse(bytes.toString().trim()));
  const request = await readRequest(asObject(parsed));
  // A command may print anything, and of a tool call no text is stored.
  if (request.moment === "tool") return request;
  if (bytes.length > MAX_INPUT_BYTES) throw tooLarge(MAX_INPUT_BYTES);
  const text = decode(bytes).trim();
  // The error names the input in the user's language, which is slow to look up on Windows.
  if (parsed === undefined && text) parseJson(text, localize(say.input()));
  return request;
}

/** Never fails: to an assistant, some exit codes mean that the user's prompt must be blocked. */
export async function runHook(event?: Buffer): Promise<void> {
  if (process.env[GUARD_VARIABLE]) return;
  useUserLanguage();
  try {
    if (!event && (await loadOutput()).isTerminal(0)) return (await loadOutput()).tell(say.notForTerminals());
    const request = await parseEvent(event ?? readAll(0, MAX_EVENT_BYTES));
    const isProbe = Boolean(process.env[PROBE_VARIABLE]);
    const { output, probe } = isProbe ? await probeHook(request) : { output: await answerHook(request) };
    if (output) (await loadOutput()).printJson(output);
    if (probe) (await loadOutput()).print(JSON.stringify(probe));
  } catch (error) {
    (await loadOutput()).tell(`claude-mem: ${describeError(error)}`);
  }
}
