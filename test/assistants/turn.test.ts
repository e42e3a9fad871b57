import path from "node:path";
import { expect, test } from "vitest";
import { hookOf } from "../support/hook.js";
import { memoryBlock, memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

const propose = (text) => `Noted.\n\n${memoryBlock({ op: "add", section: "conventions", text })}`;
const [OLD, EARLY, LATE, FOREIGN] = [
  "Invoices are numbered by year.",
  "导出文件一律用 Parquet 格式。",
  "Tags are signed.",
  "Logs rotate daily.",
];
const inCodex = (payload) => ({ type: "event_msg", payload });

/** The lines of each transcript. `foreign` ones hold a block that the chat's model did not write. */
const FORMATS = {
  claude: {
    prompt: (promptId, content = "Go on.") => ({ promptId, type: "user", message: { role: "user", content } }),
    say: (text) => ({ message: { role: "assistant", content: [{ type: "text", text }] }, type: "assistant" }),
    foreign: (text) => [
      { type: "user", message: { content: [{ type: "tool_result", content: text }] } },
      { type: "user", isMeta: true, message: { content: text } },
      { type: "assistant", isSidechain: true, message: { content: [{ type: "text", text }] } },
      { type: "assistant", message: { content: [{ type: "thinking", thinking: text }] } },
      { type: "attachment", attachment: { content: [text] } },
      { type: "api-request-blob", message: { role: "assistant", content: text } },
    ],
    stop: (prompt_id) => ({ prompt_id }),
  },
  codex: {
    prompt: (turn_id) => inCodex({ type: "task_started", turn_id }),
    say: (text) =>
      inCodex({ type: "item_completed", item: { type: "AgentMessage", content: [{ type: "Text", text }] } }),
    foreign: (text) => [
      inCodex({ type: "item_completed", item: { type: "UserMessage", content: [{ type: "text", text }] } }),
      { type: "response_item", payload: { type: "message", role: "developer", content: [{ type: "text", text }] } },
    ],
    stop: (turn_id) => ({ turn_id }),
  },
  copilot: {
    prompt: (_id, content = "Go on.") => ({ type: "user.message", data: { content } }),
    say: (content) => ({ type: "assistant.message", data: { content } }),
    foreign: (content) => [
      { type: "user.message", data: { content }, agentId: "a1" },
      { type: "assistant.message", data: { content }, agentId: "a1" },
      { type: "hook.end", data: { output: { additionalContext: content } } },
    ],
    stop: (id) => ({ timestamp: id.length, stop_reason: "end_turn", last_assistant_message: undefined }),
  },
};

function chatOf(name) {
  const repo = tempRepo({ memory: memoryWith({}) });
  const transcript_path = path.join(repo.top, "chat.jsonl");
  const lines = [];
  const stop = (turn, last_assistant_message = "Done.") => {
    const fields = FORMATS[name].stop(turn);
    lines.push({ type: "hook.start", data: { input: fields } });
    repo.write(transcript_path, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
    return hookOf(repo).run("Stop", { transcript_path, last_assistant_message, ...fields });
  };
  return {
    ...FORMATS[name],
    repo,
    lines,
    stop,
    listProposed: () =>
      repo
        .json("inbox")
        .map(({ text }) => text)
        .sort(),
  };
}

test.each(Object.keys(FORMATS))("%s: only the model's own blocks of this turn are captured, wherever in it", (name) => {
  const { lines, prompt, say, foreign, stop, listProposed } = chatOf(name);
  lines.push(
    prompt("t1"),
    say(propose(OLD)),
    prompt("t2", propose(FOREIGN)),
    say(`${"长".repeat(50_000)}\n\n${propose(EARLY)}`),
  );
  lines.push(...foreign(propose(FOREIGN)), ...foreign("x".repeat(200_000)), say(propose(LATE)));
  expect(stop("t2", propose(LATE))).toBe("");
  expect(listProposed()).toEqual([LATE, EARLY]);
});

test.each(["claude", "codex"])("%s: a transcript that still ends with the turn before gives nothing", (name) => {
  const { lines, prompt, say, stop, listProposed } = chatOf(name);
  lines.push(prompt("t1"), say(propose(OLD)));
  stop("t2", propose(LATE));
  expect(listProposed()).toEqual([LATE]);
});

test("a turn that goes on after a stop does not bring back what was captured and since removed", () => {
  const { repo, lines, prompt, say, stop } = chatOf("claude");
  repo.userConfig({ autoApply: true });
  lines.push(prompt("t1"), say(propose(EARLY)), say("Done."));
  stop("t1");
  repo.ok("remove", repo.idOf(EARLY));
  lines.push(say(propose(LATE)), say("Really done."));
  stop("t1", "Really done.");
  expect(repo.texts()).toEqual([LATE]);
});

test("a malformed block is reported, and costs no other message's", () => {
  const { lines, prompt, say, stop, listProposed } = chatOf("claude");
  lines.push(prompt("t1"), say('```memory\n{"op":"remove",'));
  expect(JSON.parse(stop("t1", propose(LATE))).systemMessage).toContain("claude-mem");
  expect(listProposed()).toEqual([LATE]);
});

test("a malformed block costs no other message's notice", () => {
  const { lines, prompt, say, stop } = chatOf("claude");
  lines.push(prompt("t1"), say('```memory\n{"op":"remove",'));
  const { systemMessage } = JSON.parse(stop("t1", propose(`The token is ghp_${"a1B2c3D4e5F6".repeat(3)}.`)));
  expect(systemMessage).toMatch(/secret.*\n.*could not/s);
});

test("our own example is no proposal when the model repeats it before a tool call", () => {
  const { repo, lines, prompt, say, stop, listProposed } = chatOf("claude");
  const injected = hookOf(repo).start();
  expect(injected).toContain("```memory");
  lines.push(prompt("t1"), say(injected));
  stop("t1");
  expect(listProposed()).toEqual([]);
});
