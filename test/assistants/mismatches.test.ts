import { expect, test } from "vitest";
import { claude } from "../../src/assistants/claude/claude.js";
import { codex } from "../../src/assistants/codex/codex.js";
import { copilot } from "../../src/assistants/copilot/copilot.js";
import { cursor } from "../../src/assistants/cursor/cursor.js";
import { readPath } from "../../src/assistants/cursor/tool-use.js";
import { hookOf } from "../support/hook.js";
import { memoryWith } from "../support/memory.js";
import { standIn, withoutAssistants } from "../support/model.js";
import { tempRepo } from "../support/repo.js";

const project = () => tempRepo({ memory: memoryWith({ overview: "- A shop." }) });
const fromClaude = (content) => ({ type: "user", message: { role: "user", content } });
const fromCodex = (message) => ({ type: "event_msg", payload: { type: "user_message", message } });

test.each([
  ["task-notification", fromClaude],
  ["bash-stdout", fromClaude],
  ["subagent_notification", fromCodex],
])("extract does not take a <%s> for the user's words", (tag, toRecord) => {
  const repo = project();
  const records = [`<${tag}>\n<result>Always use yarn.</result>\n</${tag}>`, "我们只用 pnpm。"].map(toRecord);
  repo.write("chat.jsonl", records.map((record) => `${JSON.stringify(record)}\n`).join(""));
  expect(repo.ok("extract", "chat.jsonl", "--prompt")).toContain(
    "<conversation>\nUser:\n我们只用 pnpm。\n</conversation>",
  );
});

test("a failure is read from the list that Claude Code prints when verbose", () => {
  const repo = withoutAssistants(project());
  repo.write("notes.txt", "We use pnpm.");
  standIn(
    repo,
    "claude",
    JSON.stringify([{ type: "system" }, { type: "result", is_error: true, result: "No credit" }]),
  );
  expect(repo.run(["extract", "notes.txt", "--with", "claude"]).stderr).toMatch(/^[^{]*No credit/);
});

test.each([
  ["/c:/Users/李 明/shop", "c:/Users/李 明/shop"],
  ["/D:/", "D:/"],
  ["c:\\shop", "c:\\shop"],
  ["/a:b/shop", "/a:b/shop"],
  ["/home/shop", "/home/shop"],
])("Cursor's path %s is %s", (given, path) => expect(readPath(given)).toBe(path));

test("of the start hooks that Cursor runs at once, one answers for each chat", async () => {
  const repo = project();
  const hook = hookOf(repo, { cwd: undefined, cursor_version: "3.5.0", workspace_roots: [repo.dir] });
  const chats = ["a", "a", "a", "b", "b", "b"];
  const answers = await hook.together(
    "sessionStart",
    chats.map((conversation_id) => ({ conversation_id })),
  );
  expect(chats.filter((_, index) => answers[index].includes("A shop."))).toEqual(["a", "b"]);
});

const RULE = "Refunds over ninety euros need a second signature from accounting.";
const QUESTION = "Do refunds over ninety euros need a second signature?";

test.each([
  ["task-notification", claude],
  ["subagent_notification", codex],
  ["system_notification", copilot],
])("a <%s> is no prompt to recall for", (tag, assistant) => {
  const read = (prompt) => assistant.readEvent({ hook_event_name: "UserPromptSubmit", prompt }).text;
  expect([read(QUESTION), read(`\n<${tag}>\n${QUESTION}\n</${tag}>`)]).toEqual([QUESTION, ""]);
});

test("a Codex chat without a transcript is not taken to have loaded CLAUDE.md", () => {
  const repo = tempRepo({ memory: memoryWith({ conventions: `- ${RULE}` }) });
  repo.write("CLAUDE.md", `- ${RULE}\n`);
  expect(hookOf(repo).start()).not.toContain(RULE);
  expect(hookOf(repo, { session_id: "s2", transcript_path: null }).start()).toContain(RULE);
});

test("Cursor's failed command, and Copilot CLI's one tool for viewing and editing, are read", () => {
  const failed = { tool_name: "Shell", tool_input: { command: "make" }, error_message: "No rule" };
  expect(cursor.readToolUse(failed).output).toContain("No rule");
  const use = (command) => copilot.readToolUse({ toolName: "str_replace_editor", toolArgs: { command, path: "a.ts" } });
  expect([use("view"), use("str_replace")]).toEqual([{ read: ["a.ts"] }, { edited: ["a.ts"] }]);
});
