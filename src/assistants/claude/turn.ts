import { asObject, asText } from "../../core/json.js";
import type { TurnReader } from "../assistant.js";
import { readWords } from "../extract/records.js";
import { mayHoldBlock } from "../hook/call.js";
import { parseLine } from "../turn.js";

// Quoted in a message, the quotes in these would be escaped. So few lines need to be parsed.
export const readTurnLine: TurnReader = (line) => {
  const isPrompt = line.includes('"type":"user"') && !line.includes('"type":"tool_result"');
  if (!isPrompt && !(line.includes('"type":"assistant"') && mayHoldBlock(line))) return undefined;
  const { type, message, promptId, isMeta, isCompactSummary, isSidechain } = parseLine(line);
  if (isMeta || isCompactSummary || isSidechain) return undefined;
  if (type === "user") return { begins: asText(promptId) };
  return type === "assistant" ? { words: readWords(asObject(message).content) } : undefined;
};
