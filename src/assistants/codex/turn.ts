import { asObject, asText } from "../../core/json.js";
import type { TurnReader } from "../assistant.js";
import { readWords } from "../extract/records.js";
import { mayHoldBlock } from "../hook/call.js";
import { parseLine } from "../turn.js";

export const readTurnLine: TurnReader = (line) => {
  // Its `response_item` lines repeat these, mixed with what hooks injected.
  if (!line.slice(0, 100).includes('"event_msg"')) return undefined;
  if (!line.includes('"task_started"') && !mayHoldBlock(line)) return undefined;
  const event = asObject(parseLine(line).payload);
  if (event.type === "task_started") return { begins: asText(event.turn_id) };
  const { type, content, message } = event.type === "item_completed" ? asObject(event.item) : event;
  return type === "AgentMessage" || type === "agent_message" ? { words: readWords(content ?? message) } : undefined;
};
