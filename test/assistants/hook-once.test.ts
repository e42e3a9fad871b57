import path from "node:path";
import { expect, test } from "vitest";
import { hookOf } from "../support/hook.js";
import { memoryBlock, memoryWith } from "../support/memory.js";
import { MEMORY, tempRepo } from "../support/repo.js";

const RULE = "Money is stored in integer cents.";
const ISSUE = "The Stripe webhook signature breaks behind the nginx proxy.";
const QUESTION = "Why does the Stripe webhook signature fail behind nginx?";

function project() {
  const conventions = `- ${RULE}\n- Dates are UTC.\n- Tabs indent.\n- Logs are JSON.`;
  const repo = tempRepo({ memory: memoryWith({ conventions, issues: `- ${ISSUE}` }) });
  return { repo, ...hookOf(repo) };
}

test("a resumed chat is told only what has changed", () => {
  const { repo, start } = project();
  start();
  expect(start("resume")).toBe("");
  const old = repo.idOf("UTC").slice(0, 6);
  const aged = repo.idOf("Stripe").slice(0, 6);
  repo.ok("update", old, "Dates are local.");
  repo.ok("archive", aged);
  const changes = start("resume");
  expect(changes).toMatch(new RegExp(`relied on: \\[${old}\\]\n.*## Conventions\n- \\[\\w+\\] Dates are local`, "s"));
  for (const known of [RULE, aged, "update_rule"]) expect(changes).not.toContain(known);
  expect(start("resume")).toBe("");
  repo.write(".claude-mem/update_rule.md", "Record database decisions only.");
  expect(start("resume")).toMatch(/^\n<update_rule>\nRecord database/);
  expect(start("compact")).toContain(RULE);
});

test("Gemini, which drops the block when it resumes, gets it whole", () => {
  const { start } = project();
  for (const source of ["startup", "resume"])
    expect(start(source, { timestamp: source, transcript_path: "" })).toContain(RULE);
});

test("hooks that are registered twice answer once, in parallel and in turn", async () => {
  const { repo, together, send, run } = project();
  repo.ok("archive", repo.idOf("Stripe"));
  const events = [
    ["SessionStart", { source: "startup" }],
    ["UserPromptSubmit", { prompt: QUESTION }],
    ["SessionStart", { source: "compact" }],
    ["SubagentStart", { agent_id: "a" }],
    ["SessionStart", { source: "clear" }],
  ];
  for (const [event, fields] of events) {
    const answers = [...(await together(event, [fields, fields, fields])), send(event, fields)];
    expect(answers.filter(Boolean), event).toHaveLength(1);
  }
  const secret = memoryBlock({ op: "add", section: "issues", text: `Token ghp_${"a1B2c3".repeat(6)}` });
  const stop = () => run("Stop", { last_assistant_message: secret, prompt_id: "p" });
  expect([stop(), stop()]).toEqual([expect.stringContaining("secret"), ""]);
});

test("every compaction brings the block", () => {
  const { repo, start, prompt } = project();
  const transcript_path = path.join(repo.top, "chat.jsonl");
  start("compact");
  prompt("hi");
  expect(start("compact")).toContain(RULE);
  repo.write(transcript_path, "{}\n");
  expect(start("compact", { transcript_path })).toContain(RULE);
});

test("a chat gets the block of each project that it moves to, once until it is compacted", () => {
  const { repo, start, prompt, shell } = project();
  const cwd = path.join(repo.top, "other");
  repo.write(path.join(cwd, MEMORY), memoryWith({ conventions: "- Ship on Mondays." }));
  start();
  expect([prompt("a", { cwd }), prompt("b"), prompt("c", { cwd })]).toEqual([
    expect.stringContaining("Mondays"),
    "",
    "",
  ]);
  start("compact", { cwd });
  expect([shell("ls"), shell("ls"), prompt("d")]).toEqual([expect.stringContaining(RULE), "", ""]);
  start("startup", { session_id: "resumed" });
  expect(start("resume", { session_id: "resumed", cwd })).toContain("Mondays");
  expect(prompt("back", { session_id: "resumed" })).toBe("");
  start("startup", { session_id: "outside", cwd: repo.home });
  expect(prompt("e", { session_id: "outside" })).toContain(RULE);
});

test("in another work tree it is told only what differs", () => {
  const { repo, start, prompt } = project();
  const cwd = path.join(repo.top, "tree");
  repo.git("worktree", "add", "-q", cwd);
  repo.run(["add", "progress", "Refunds are live."], { cwd });
  start();
  const changes = prompt("hi", { cwd });
  expect([changes.includes("Refunds are live."), changes.includes(RULE)]).toEqual([true, false]);
});

test("Gemini's subagent gets the block in its task, once, with the other arguments kept", () => {
  const { run } = project();
  const invoke = (tool_input) => run("BeforeTool", { tool_name: "invoke_agent", tool_input });
  const given = { agent_name: "generalist", prompt: "Fix it.", more: [1] };
  const { tool_input } = JSON.parse(invoke(given)).hookSpecificOutput;
  expect(tool_input).toEqual({ ...given, prompt: expect.stringMatching(/^\[memory\].*integer cents.*\nFix it\.$/s) });
  expect(invoke(tool_input)).toBe("");
  expect(invoke(given)).toContain(RULE);
});

test("a subagent's report recalls nothing", () => {
  const { prompt } = project();
  expect(prompt(`<task-notification>\n${QUESTION}\n</task-notification>`)).toBe("");
  expect(prompt(QUESTION)).toContain(ISSUE);
});

test("a note of release 0.1.0 still counts, and a long file of notes is shortened", () => {
  const { repo, prompt, start } = project();
  const file = ".claude-mem/local/chats/chat-s1.json";
  const note = JSON.stringify({ seen: [repo.idOf("Stripe")], startSource: "", isOwed: false });
  repo.write(file, note);
  expect(prompt(QUESTION)).toBe("");
  repo.write(file, `${note}\n`.repeat(3000));
  expect([start("compact"), start("compact")]).toEqual([expect.stringContaining(RULE), ""]);
  expect(repo.read(file).length).toBeLessThan(3000);
});

test("a fork is told only what the block in its transcript lacks", () => {
  const { repo, start } = project();
  const given = { type: "attachment", attachment: { type: "hook_additional_context", content: [start()] } };
  repo.ok("add", "conventions", "Tags are signed.");
  const askFork = (session_id, ...records) => {
    const transcript_path = path.join(repo.top, `${session_id}.jsonl`);
    const fork = hookOf(repo, { session_id, transcript_path });
    expect([fork.start("fork"), fork.prompt("Hello.")]).toEqual(["", ""]);
    repo.write(transcript_path, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
    const told = fork.prompt("Go on.");
    expect(fork.prompt("And on.")).toBe("");
    return ["Tags are signed.", RULE, "update_rule"].map((part) => told.includes(part));
  };
  expect(askFork("kept", given)).toEqual([true, false, false]);
  expect(askFork("compacted", given, { type: "system", subtype: "compact_boundary" })).toEqual([true, true, true]);
  expect(askFork("without", { type: "user" })).toEqual([true, true, true]);
});

test("shortening the notes keeps what a subagent was given", () => {
  const { repo, send, start } = project();
  const file = ".claude-mem/local/chats/chat-s1.json";
  start();
  expect(send("SubagentStart", { agent_id: "x" })).toContain(RULE);
  repo.write(file, repo.read(file) + '\n{"reported":""}'.repeat(8000));
  expect(start("compact")).toContain(RULE);
  expect(repo.read(file).split("\n")).toHaveLength(2);
  expect(send("SubagentStart", { agent_id: "x" })).toBe("");
});

test("a like event is no repeat after a change to the memory, after work, or from another assistant", () => {
  const { repo, start, prompt, read } = project();
  start();
  const question = "Why does the invoice renderer drop the currency symbol?";
  expect(prompt(question)).toBe("");
  repo.ok("add", "issues", "The invoice renderer drops the currency symbol without its font.");
  expect(prompt(question)).toContain("without its font");
  start("compact");
  read("a.ts");
  expect(start("compact")).toContain(RULE);
  start();
  expect(start("startup", { transcript_path: "rollout-1.jsonl" })).toContain(RULE);
});

test("a patch and a failure are read from events with few fields", () => {
  const { repo, use, send } = project();
  repo.ok("add", "issues", "The linker says `cannot allocate TLS block`.");
  repo.ok("add", "issues", "The pool leaks.", "--path", "pool.ts");
  expect(use("apply_patch", { command: "*** Begin Patch\n*** Update File: pool.ts\n" })).toContain("The pool leaks.");
  expect(send("PostToolUseFailure", { error: "cannot allocate TLS block" })).toContain("The linker says");
});
