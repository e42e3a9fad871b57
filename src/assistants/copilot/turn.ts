import { attempt } from "../../core/errors.js";
import { asObject, asText } from "../../core/json.js";
import type { HookEvent, TurnReader } from "../assistant.js";
import { measureFile, readBytes } from "../files.js";
import { mayHoldBlock } from "../hook/call.js";
import { parseLine } from "../turn.js";
import { waitUntil } from "../wait.js";

const END_BYTES = 16 * 1024;
const MAX_LAG_MS = 1500;

const readTurnLine: TurnReader = (line) => {
  const isPrompt = line.startsWith('{"type":"user.message"');
  if (!isPrompt && !(line.startsWith('{"type":"assistant.message"') && mayHoldBlock(line))) return undefined;
  const { agentId, data } = parseLine(line);
  const { content, delivery } = asObject(data);
  // Subagents write to the same file, and a message that steers a turn begins no new one.
  if (agentId || delivery === "steering") return undefined;
  return isPrompt ? { begins: "" } : { words: asText(content) };
};

/** The transcript lags by a tenth of a second. It has the whole turn once it has the stop itself, with its time. */
export async function awaitTurn({ transcript, turn }: HookEvent): Promise<TurnReader> {
  const readEnd = (): Buffer => readBytes(transcript, Math.max(0, measureFile(transcript) - END_BYTES), END_BYTES);
  await waitUntil(() => attempt(() => readEnd().includes(`"timestamp":${turn}`)) === true, MAX_LAG_MS);
  return readTurnLine;
}
