import { win32 } from "node:path";
import { attempt } from "../../core/errors.js";
import { asText } from "../../core/json.js";
import type { Assistant } from "../assistant.js";
import { COMMON_HOOKS } from "../common-hooks.js";
import { readBytes } from "../files.js";
import { listLoadedFiles } from "./loaded.js";
import { sources, userFolder } from "./sources.js";
import { readToolUse } from "./tool-use.js";

export const codex: Assistant = {
  ...COMMON_HOOKS,
  name: "codex",
  title: "Codex",
  sources,
  listLoadedFiles,
  loadSetup: async () => (await import("./setup.js")).describeSetup(userFolder()),
  loadExtract: async () => (await import("./extract.js")).describeExtract(userFolder()),
  loadTurnReader: async () => (await import("./turn.js")).readTurnLine,
  events: { ...COMMON_HOOKS.events, tool: [{ event: "PostToolUse", matcher: "Bash|apply_patch" }] },
  recognises: (input) =>
    "turn_id" in input ||
    // A chat that is not saved.
    input.transcript_path === null ||
    input.tool_name === "apply_patch" ||
    win32.basename(asText(input.transcript_path)).startsWith("rollout-"),
  readToolUse,
  // By default a subagent is a fork of its parent, which the start of its own transcript tells.
  subagentHas(input) {
    const start = attempt(() => readBytes(asText(input.transcript_path), 0, 1000).toString());
    return start?.includes(`"forked_from_id":"${asText(input.session_id)}"`) ? "chat" : "files";
  },
  // It holds back start hooks until the next turn, so both of these reach the compacted chat.
  repeatsStart: (source, previousSource) => source === "compact" && previousSource === "resume",
};
