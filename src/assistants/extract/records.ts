import { asList, asObject, isJsonObject, type JsonObject } from "../../core/json.js";

// The hosts promise nothing about their transcripts, so whatever is not recognised here is passed over.

export type Assistant = "claude" | "codex" | "gemini";
type Role = "user" | "assistant";
/** An edit is the new text of a message whose author is not known. */
export type Speaker = Role | "edit";

/** What one line of a transcript does to the conversation. */
export type Step =
  | { does: "say"; role?: Role; text: string; id?: string; host?: Assistant }
  | { does: "amend"; id: string; text: string }
  | { does: "rewind"; id: string };

export function parseRecord(line: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(line.trim());
    return isJsonObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The words of a message, without tool calls, tool results, images or thinking. */
function textOf(content: unknown): string {
  const texts = (Array.isArray(content) ? content : [content]).map((part) => {
    const { type = "text", text, thought } = typeof part === "string" ? ({ text: part } as JsonObject) : asObject(part);
    return typeof text === "string" && /^text$/i.test(String(type)) && !thought ? text : "";
  });
  return texts.filter((text) => text && !/^\s*<(?:local-)?command-/.test(text)).join("\n");
}

const roleOf = (name: unknown): Role | undefined => (name === "user" || name === "assistant" ? name : undefined);

function fromClaude({ type, message, isMeta, isCompactSummary, isSidechain }: JsonObject): Step[] | undefined {
  const role = roleOf(type);
  if (!role || !isJsonObject(message)) return undefined;
  const isAside = isMeta || isCompactSummary || isSidechain;
  return isAside ? [] : [{ does: "say", role, text: textOf(message.content), host: "claude" }];
}

const CODEX_ROLES = new Map<unknown, Role>([
  ["UserMessage", "user"],
  ["AgentMessage", "assistant"],
  ["user_message", "user"],
  ["agent_message", "assistant"],
]);

/** Its `response_item` lines repeat these, mixed with AGENTS.md and what hooks injected. */
function fromCodex({ type, payload }: JsonObject): Step[] | undefined {
  if (type !== "event_msg") return undefined;
  const event = asObject(payload);
  const item = event.type === "item_completed" ? asObject(event.item) : event;
  const role = CODEX_ROLES.get(item.type);
  return role ? [{ does: "say", role, text: textOf(item.content ?? item.message), host: "codex" }] : [];
}

function fromGemini({ id, type, content, $rewindTo, $patch }: JsonObject): Step[] | undefined {
  if (typeof $rewindTo === "string") return [{ does: "rewind", id: $rewindTo }];
  if (isJsonObject($patch)) {
    const removals = asList($patch.removeIds).map((id) => ({ id, content: "" }));
    return [$patch, ...asList($patch.updates), ...removals]
      .map(asObject)
      .filter((patch) => typeof patch.id === "string" && "content" in patch)
      .map((patch) => ({ does: "amend", id: patch.id as string, text: textOf(patch.content) }));
  }
  if (typeof id !== "string" || typeof type !== "string" || content === undefined) return undefined;
  const role = type === "gemini" ? "assistant" : roleOf(type);
  // A notice has no words for us, but a rewind may name it.
  return [{ does: "say", id, role, text: role ? textOf(content) : "", host: role && "gemini" }];
}

/** Cursor's lines, and the `{role, content}` of most chat APIs. */
function fromOthers(record: JsonObject): Step[] {
  const role = record.type === undefined ? roleOf(record.role) : undefined;
  return role ? [{ does: "say", role, text: textOf(record.content ?? asObject(record.message).content) }] : [];
}

export const stepsOf = (record: JsonObject): Step[] =>
  fromClaude(record) ?? fromCodex(record) ?? fromGemini(record) ?? fromOthers(record);

/** The folder in which the chat ran, if this line says. */
export function folderOf({ cwd, payload }: JsonObject): string | undefined {
  const folder = cwd ?? asObject(payload).cwd;
  return typeof folder === "string" ? folder : undefined;
}

/** Codex keeps its subagents' chats among the user's. */
export const isSubagent = ({ payload }: JsonObject): boolean => "subagent" in asObject(asObject(payload).source);
