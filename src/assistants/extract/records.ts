import { attempt } from "../../core/errors.js";
import { asObject, isJsonObject, type JsonObject } from "../../core/json.js";

// Assistants promise nothing about their transcripts, so whatever is not recognised is passed over.

export type Role = "user" | "assistant";

/** What one line of a transcript does to the conversation. */
export type Step =
  | { does: "say"; role?: Role; text: string; id?: string }
  | { does: "amend"; id: string; text: string }
  | { does: "rewind"; id: string };

export function parseRecord(line: string): JsonObject | undefined {
  const value: unknown = attempt(() => JSON.parse(line.trim()));
  return isJsonObject(value) ? value : undefined;
}

/** The words of a message, without tool calls, tool results, images or thinking. */
export function readWords(content: unknown): string {
  const texts = (Array.isArray(content) ? content : [content]).map((part) => {
    const { type = "text", text, thought } = typeof part === "string" ? ({ text: part } as JsonObject) : asObject(part);
    return typeof text === "string" && /^text$/i.test(String(type)) && !thought ? text : "";
  });
  return texts.filter((text) => text && !/^\s*<(?:local-)?command-/.test(text)).join("\n");
}

export const readRole = (name: unknown): Role | undefined =>
  name === "user" || name === "assistant" ? name : undefined;

/** The `{role, content}` of most chat APIs. The content may be under `message`. */
export function readCommonSteps(record: JsonObject): Step[] {
  const role = record.type === undefined ? readRole(record.role) : undefined;
  return role ? [{ does: "say", role, text: readWords(record.content ?? asObject(record.message).content) }] : [];
}
