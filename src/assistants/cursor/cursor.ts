import { asList, asText } from "../../core/json.js";
import type { Assistant } from "../assistant.js";
import { listLoadedFiles } from "./loaded.js";
import { sources } from "./sources.js";
import { readPath, readToolUse } from "./tool-use.js";

/** Built from Cursor's documentation, and never tried against the program. */
export const cursor: Assistant = {
  name: "cursor",
  title: "Cursor",
  sources,
  listLoadedFiles,
  loadSetup: async () => (await import("./setup.js")).describeSetup(),
  loadExtract: undefined,
  // Its prompt hook cannot inject.
  events: {
    start: [{ event: "sessionStart" }],
    reply: [{ event: "afterAgentResponse" }],
    tool: [
      { event: "postToolUse", matcher: "Read|Write|Shell" },
      { event: "postToolUseFailure", matcher: "Shell" },
    ],
  },
  recognises: (input) => "cursor_version" in input || "workspace_roots" in input,
  readEvent: (input) => ({
    chat: asText(input.conversation_id ?? input.session_id),
    agent: "",
    // User hooks run in ~/.cursor, so the working directory says nothing.
    folders: asList(input.workspace_roots).map(readPath),
    transcript: asText(input.transcript_path),
    source: "startup",
    text: asText(input.text),
    turn: asText(input.generation_id),
  }),
  readToolUse,
  formatAnswer({ context }, { hook_event_name: event }) {
    // It also runs Claude Code's hooks, and so calls us before prompts too.
    if (event === "beforeSubmitPrompt") return { continue: true };
    return context ? { additional_context: context } : undefined;
  },
};
