import fs from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { bullets, memoryBlock, memoryWith } from "../support/memory.js";
import { MEMORY, tempFolder, tempRepo } from "../support/repo.js";

const CONVENTION = "Money is stored in integer cents.";
const ARCHIVED = "The Stripe webhook signature breaks behind the nginx proxy.";
const QUESTION = "Why does the Stripe webhook signature fail?";
const BLOCK = memoryBlock({ op: "add", section: "progress", text: "Refunds are live." });
const GEMINI = { timestamp: "2027-01-02T00:00:00Z", transcript_path: "" };
const CODEX = { transcript_path: "/sessions/rollout-1.jsonl" };

function chat(memory = memoryWith({ conventions: `- ${CONVENTION}`, issues: `- ${ARCHIVED}` })) {
  const repo = tempRepo({ memory });
  function send(hook_event_name, fields = {}, options = {}) {
    const input = JSON.stringify({ hook_event_name, session_id: "s1", cwd: repo.dir, ...fields });
    const { status, stdout, stderr } = repo.run(["hook"], { input, ...options });
    expect([status, stderr]).toEqual([0, ""]);
    const output = JSON.parse(stdout || "{}");
    return {
      stdout,
      output,
      context: output.hookSpecificOutput?.additionalContext ?? "",
      message: output.systemMessage,
    };
  }
  return {
    repo,
    send,
    start: (source = "startup", fields = {}) => send("SessionStart", { source, ...fields }),
    prompt: (prompt, fields = {}) => send("UserPromptSubmit", { prompt, ...fields }),
    reply: (text, fields = {}) => send("Stop", { last_assistant_message: text, ...fields }),
  };
}

test("every kind of start gets the block and the rule, from a subfolder too", () => {
  const { repo, start } = chat();
  fs.mkdirSync(repo.path("src"));
  const block = repo.ok("inject", "--no-rules");
  for (const source of ["resume", "startup", "compact", "clear"]) {
    const { output, context } = start(source, { cwd: repo.path("src") });
    expect(output).toEqual({ hookSpecificOutput: { hookEventName: "SessionStart", additionalContext: context } });
    expect(context.slice(0, block.length)).toBe(block);
    expect(context).toMatch(/<update_rule>.*```memory.*final message.*<\/update_rule>\n$/s);
  }
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("block, unconfirmed facts and a long rule fit the cap together, and what is left out is counted", () => {
  const progress = bullets(150, (n) => `第 ${n} 步已经完成：订单服务的回调接口改到了新的网关后面。`);
  const { repo, start, reply } = chat(memoryWith({ conventions: "- 金额用整数分。", progress }, "zh"));
  reply(
    memoryBlock(...[1, 2, 3, 4, 5].map((n) => ({ op: "add", section: "issues", text: `${n}${"坑".repeat(200)}` }))),
  );
  for (const length of [1100, 5000]) {
    repo.write(".claude-mem/update_rule.md", "规".repeat(length));
    const { context } = start();
    expect(Buffer.byteLength(context)).toBeLessThanOrEqual(10_000);
    expect(Buffer.byteLength(context)).toBeGreaterThan(9800);
    expect(context).toMatch(/金额用整数分.*未确认.*```memory/s);
    expect(context.match(/步已经完成/g).length + Number(/未显示 (\d+) 条/.exec(context)[1])).toBe(150);
    expect(context).toContain(length > 2000 ? ".claude-mem/update_rule.md" : "规".repeat(length));
  }
});

test("the user's rule counts, and an emptied one asks for nothing", () => {
  const { repo, start } = chat();
  repo.write(".claude-mem/update_rule.md", "Record database decisions only.\r\n");
  expect(start().context).toMatch(/Record database decisions only\.\n.*```memory/s);
  expect(start().context).not.toContain("Tentative");
  repo.write(".claude-mem/update_rule.md", "");
  expect(start().context).toMatch(/<\/memory>\n$/);
});

test("each start shows the memory, the personal memory and the budget as they are then", () => {
  const { repo, start } = chat(memoryWith({ progress: bullets(20) }));
  expect(start().context).toBe(start("startup", { session_id: "s2" }).context);
  repo.write(MEMORY, repo.read().replace("Step 0", "Step Z"));
  expect(start().context).toContain("Step Z");
  repo.write(".claude-mem/config.json", '{"budget": 100}');
  expect(start().context).not.toContain("Step Z");
  repo.ok("add", "--global", "conventions", "I prefer short answers.");
  expect(start().context).toContain("I prefer short answers.");
});

test("a prompt recalls what the chat has not seen, once, and again after compaction", () => {
  const { repo, start, prompt } = chat();
  repo.ok("archive", repo.idOf("Stripe"));
  start();
  expect(prompt("Say hello.").stdout).toBe("");
  expect(prompt("Is money stored in integer cents?").stdout).toBe("");
  expect(prompt(QUESTION).context).toMatch(new RegExp(`^<memory>.*\\(archived.*${ARCHIVED}\n</memory>\n$`, "s"));
  expect(prompt(QUESTION).stdout).toBe("");
  expect(prompt(QUESTION, { session_id: "../other" }).context).toContain(ARCHIVED);
  start("compact");
  expect(prompt(QUESTION).context).toContain(ARCHIVED);
});

test("a huge recalled entry is cut short", () => {
  const { repo, prompt } = chat(memoryWith({ issues: `- ${ARCHIVED} ${"Stripe webhook signature. ".repeat(600)}` }));
  repo.ok("archive", repo.idOf("Stripe"));
  const { context } = prompt(QUESTION);
  expect(context).toContain(`cut short) ${ARCHIVED}`);
  expect(context.length).toBeLessThan(1000);
});

test("a reply's block waits in the inbox with its source, and shows as unconfirmed", () => {
  const { repo, start, reply } = chat();
  expect(reply("Nothing to note.").stdout).toBe("");
  expect(reply(`Done.\n\n${BLOCK}`).stdout).toBe("");
  expect(repo.json("inbox")).toMatchObject([{ text: "Refunds are live.", source: "claude:s1" }]);
  expect(repo.git("status", "--porcelain")).toBe("");
  const { context, message } = start();
  expect(context).toMatch(/Unconfirmed.*\n- Refunds are live\./);
  expect(message).toContain("claude-mem review");
});

test("a block that cannot be saved is reported to the user", () => {
  const { repo, reply } = chat();
  expect(reply('```memory\n{"op":"add","section":"issues","text":"cut').message).toContain("cut off");
  const secret = memoryBlock({ op: "add", section: "issues", text: `Token ghp_${"a1B2c3".repeat(6)}` });
  expect(reply(secret).message).toBe("claude-mem: dropped 1 proposal that held a secret.");
  expect(repo.json("inbox")).toEqual([]);
});

test("its own output, echoed in a reply or a prompt, is not fed on", () => {
  const fenced = `- An example:\n\n${BLOCK.replace(/^(?=.)/gm, "  ")}`;
  const { repo, send, start, prompt, reply } = chat(memoryWith({ conventions: fenced, issues: `- ${ARCHIVED}` }));
  const full = start("startup", GEMINI).context;
  repo.ok("archive", repo.idOf("Stripe"));
  expect(reply(start().context + prompt(QUESTION).context).stdout).toBe("");
  const escaped = full.replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  expect(send("AfterAgent", { prompt_response: escaped }).stdout).toBe("");
  expect(repo.json("inbox")).toEqual([]);
  start("startup", GEMINI);
  expect(send("BeforeAgent", { prompt: `<hook_context>${QUESTION}</hook_context>\n\nhi` }).stdout).toBe("");
});

test("Gemini gets square markers, and the block again after clearing or compacting", () => {
  const { repo, send, start } = chat();
  const transcript_path = path.join(repo.top, "chat.jsonl");
  const prompt = (fields = {}) => send("BeforeAgent", { prompt: "hi", transcript_path, ...fields }).context;
  const record = (text) => fs.appendFileSync(transcript_path, `${JSON.stringify({ content: [{ text }] })}\n`);
  expect(start("startup", GEMINI).context).toMatch(/^\[memory\].*\[\/update_rule\]\n$/s);
  expect(prompt()).toBe("");
  expect(start("clear", GEMINI).stdout).toBe("");
  expect([prompt(), prompt()]).toEqual([expect.stringContaining(CONVENTION), ""]);
  record('Quoting {"text":"Got it. Thanks for the additional context!"} is no compaction.');
  expect(prompt()).toBe("");
  record("x".repeat(256 * 1024 - 50));
  record("Got it. Thanks for the additional context!");
  expect([prompt(), prompt()]).toEqual([expect.stringContaining(CONVENTION), ""]);
  expect([prompt({ session_id: "new" }), prompt({ session_id: "new" })]).toEqual([
    expect.stringContaining(CONVENTION),
    "",
  ]);
});

test("Codex gets the block once when it resumes and compacts at one go", () => {
  const { start, prompt } = chat();
  expect(start("resume", CODEX).context).toContain(CONVENTION);
  expect(start("compact", CODEX).stdout).toBe("");
  prompt("hi", CODEX);
  expect(start("compact", CODEX).context).toContain(CONVENTION);
  expect(start("resume", CODEX).stdout).toBe("");
  expect(start("compact", CODEX).context).toContain(CONVENTION);
});

test("Cursor is answered in its own format, once, whatever folder the hook runs in", () => {
  const { repo, send } = chat();
  const fields = { cwd: undefined, conversation_id: "c1", cursor_version: "2", workspace_roots: [repo.home, repo.dir] };
  const call = (event, more = {}) => send(event, { ...fields, ...more }, { cwd: repo.home }).output;
  expect(call("sessionStart")).toEqual({ additional_context: expect.stringContaining(CONVENTION) });
  expect(call("sessionStart")).toEqual({});
  expect(call("beforeSubmitPrompt", { prompt: QUESTION })).toEqual({ continue: true });
  call("afterAgentResponse", { text: BLOCK });
  expect(repo.json("inbox")).toMatchObject([{ source: "cursor:c1" }]);
});

test("a broken memory is reported once, and injected once it is repaired", () => {
  const { repo, start, prompt } = chat();
  const good = repo.read();
  repo.write(MEMORY, good.replace("## Progress\n", ""));
  const { message, context } = start();
  expect(message).toMatch(/memory\.md:\d+: .*Progress/);
  expect(context).toContain("Tell the user");
  expect(prompt("hi").stdout).toBe("");
  repo.write(MEMORY, good);
  expect([prompt("hi").context, prompt("hi").context]).toEqual([expect.stringContaining(CONVENTION), ""]);
  repo.write(MEMORY, good.replace("## Progress\n", ""));
  expect([prompt(QUESTION).message, prompt(QUESTION).message]).toEqual([
    expect.stringContaining("Progress"),
    undefined,
  ]);
});

test("it is silent outside a project, under the guard, and for other events", () => {
  const { send, start } = chat();
  expect(start("startup", { cwd: tempFolder() }).stdout).toBe("");
  expect(start("startup", { cwd: "/no/such/folder" }).stdout).toBe("");
  expect(send("SessionStart", {}, { env: { CMEM_NO_HOOK: "1" } }).stdout).toBe("");
  expect(send("PreToolUse").stdout).toBe("");
});

test.each([
  "",
  "{",
  "null",
  "[1]",
  '{"hook_event_name":"Stop","last_assistant_message":7,"cwd":{}}',
  Buffer.from([255]),
])("it exits 0 and prints nothing for the input %j", (input) => {
  const { repo } = chat();
  for (const args of [["hook"], ["hook", "--what", "ever"]])
    expect(repo.run(args, { input })).toMatchObject({ status: 0, stdout: "" });
});

test("notes on chats stay bounded, and planted ones do no harm", () => {
  const { repo, start, prompt } = chat();
  for (let n = 0; n < 100; n++) repo.write(`.claude-mem/local/chats/old-${n}.json`, "{}");
  start();
  expect(fs.readdirSync(repo.path(".claude-mem/local/chats"))).toHaveLength(50);
  expect(repo.exists(".claude-mem/local/chats/chat-s1.json")).toBe(true);
  repo.write(".claude-mem/local/chats/chat-s1.json", '{"seen":7,"isOwed":"x","searchedBytes":-1}');
  expect(prompt("hi").stdout).toBe("");
  expect(start().context).toContain(CONVENTION);
});

test("extract is started every N replies, and only by the user's own setting", async () => {
  const { repo, send } = chat();
  const [spy, log] = ["spy.cjs", "spy.log"].map((name) => path.join(repo.top, name));
  repo.write(log, "");
  repo.write(
    spy,
    `if (process.argv[2] === "extract") {
      require("fs").appendFileSync(${JSON.stringify(log)}, process.argv.at(-1) + " " + process.env.CMEM_NO_HOOK + "\\n");
      process.exit();
    }`,
  );
  const reply = (turn) =>
    send("Stop", { prompt_id: turn, transcript_path: `/${turn}.jsonl` }, { env: { NODE_OPTIONS: `--require ${spy}` } });
  repo.write(".claude-mem/config.json", '{"extractEvery": 1}');
  reply("z");
  repo.userConfig({ extractEvery: 2 });
  for (const turn of ["a", "a", "b", "c", "d"]) reply(turn);
  await vi.waitFor(() => expect(repo.read(log).split("\n").sort()).toEqual(["", "/b.jsonl 1", "/d.jsonl 1"]), 20_000);
});
