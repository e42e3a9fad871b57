import { asList, asObject, asText, type JsonObject } from "../../core/json.js";
import type { Assistant, ToolUse } from "../assistant.js";
import { listLoadedFiles } from "./loaded.js";
import { sources, userFolder } from "./sources.js";

/** By the session's last event. The plugin has seen none of a chat that an earlier process began. */
const SOURCES: Record<string, string> = { "session.created": "startup", "session.compacted": "compact" };

function nameEvent({ hook_event_name: event, opencode_session: session, message }: JsonObject): unknown {
  if (event !== "chat.message" && event !== "text.complete") return event;
  // A subagent's task and answer are not between the user and the model, and a summary only repeats the chat.
  return asObject(session).parentID || asObject(message).summary === true ? undefined : event;
}

/** Without the parts that OpenCode or a plugin has added, such as a file's content. */
const readPrompt = (parts: unknown): string =>
  asList(parts)
    .map(asObject)
    .filter(({ type, synthetic }) => type === "text" && !synthetic)
    .map(({ text }) => asText(text))
    .join("\n");

function readToolUse({ tool_name: name, tool_input: args, output }: JsonObject): ToolUse {
  const { command, workdir, filePath, patchText } = asObject(args);
  if (name === "bash") return { command: asText(command), folder: asText(workdir), output: [asText(output)] };
  if (name === "apply_patch") return { patch: asText(patchText) };
  return name === "read" ? { read: [asText(filePath)] } : { edited: [asText(filePath)] };
}

/** It has no hooks that run commands. Our plugin, in `templates/`, passes its events on. */
export const opencode: Assistant = {
  name: "opencode",
  title: "OpenCode",
  sources,
  listLoadedFiles,
  loadSetup: async () => (await import("./setup.js")).describeSetup(userFolder()),
  loadExtract: undefined,
  events: {
    // A subagent starts as a chat does.
    start: [{ event: "chat.start" }],
    prompt: [{ event: "chat.message" }],
    reply: [{ event: "text.complete" }],
    tool: [{ event: "tool.execute.after" }],
  },
  nameEvent,
  readEvent(input) {
    const { id, parentID } = asObject(input.opencode_session);
    return {
      chat: asText(parentID ?? id),
      agent: parentID ? asText(id) : "",
      folders: [asText(input.cwd)],
      transcript: "",
      // Whenever the plugin asks for a subagent's block, it has none.
      source: parentID ? "clear" : (SOURCES[asText(input.after)] ?? "resume"),
      text: asText(input.last_assistant_message) || readPrompt(input.prompt),
      turn: asText(input.id),
    };
  },
  readToolUse,
  subagentHas: () => "files",
  formatAnswer: ({ context, message }) => (context || message ? { context, message } : undefined),
  // The block is in the system prompt, which is not saved with the chat.
  forgetsAtResume: true,
};
