// Inputs at the size limit, shaped to make a reader slow. The harness ends any run that hangs, and the heap is capped.
import { expect, test } from "vitest";
import { memoryWith } from "../support/memory.js";
import { ENGLISH } from "../support/replies.js";
import { MEMORY, tempRepo } from "../support/repo.js";
import { IS_LONG, makeTally, report, TIMEOUT } from "./campaign.js";
import { teamRepo } from "./team.js";

const tally = makeTally("floods");

const UNITS = [
  "a",
  " ",
  "\n",
  "`",
  "```\n",
  "```memory\n",
  "<!--",
  "<",
  "<memory>\n",
  "<think>",
  "{",
  '{"',
  '{"op":"a"}\n',
  "[",
  "(",
  "- a\n\n",
  "1. a\n",
  "> a\n",
  "a\n",
  "| a ",
  "#",
  "## Progress\n",
  "### a\n",
  "\\",
  "*",
  "-",
  ".",
  "中",
  "password=",
  "://a:",
  "sk-",
  "eyJ",
  "\x1b]",
  "a/",
  "aB",
  "【",
  "1 ",
  "key: ",
  "mysql ",
  "。[1]",
  '{"a":"b"}',
];
const OPTIONS = { env: { NODE_OPTIONS: "--max-old-space-size=512" }, timeout: 60_000 };
const fill = (unit, bytes) => unit.repeat(Math.floor(bytes / Buffer.byteLength(unit)));
const [REPLY_BYTES, FILE_BYTES] = IS_LONG ? [2_000_000, 500_000] : [200_000, 50_000];

function makeRunner(repo, unit) {
  let slowest = { name: "", ms: 0 };
  function attempt(name, args, input = "") {
    const start = performance.now();
    const { status, stdout, stderr } = repo.run(args, { ...OPTIONS, input });
    if (performance.now() - start > slowest.ms) slowest = { name, ms: Math.round(performance.now() - start) };
    expect([name, status]).toEqual([name, expect.toBeOneOf(args[0] === "hook" ? [0] : [0, 1])]);
    expect(stdout + stderr, name).not.toContain("Unexpected error");
    tally("commands");
    return stdout;
  }
  function finish(kind) {
    tally(kind);
    if (IS_LONG) report(`${JSON.stringify(unit)} in ${kind}: slowest was ${slowest.name}, ${slowest.ms} ms`);
  }
  return { attempt, finish };
}

test.each(IS_LONG ? UNITS : UNITS.filter((_, index) => index % 4 === 0))(
  "a flood of %j is handled or clearly refused",
  (unit) => {
    const repo = tempRepo({ memory: ENGLISH, git: false });
    const [reply, text] = [fill(unit, REPLY_BYTES), `x${fill(unit, FILE_BYTES)}x`];
    const { attempt, finish } = makeRunner(repo, unit);
    attempt("reply", ["apply", "--dry-run"], reply);
    attempt("fenced reply", ["apply", "--dry-run"], `\`\`\`memory\n${reply}\n\`\`\``);
    attempt("rewrite", ["apply", "--dry-run"], memoryWith({ progress: `${reply}x` }));
    attempt("add", ["add", "issues", "-", "--dry-run"], text);
    attempt("import", ["import", "-", "--dry-run"], `${reply}x`);
    attempt("transcript", ["extract", "-", "--prompt"], `${reply}x`);
    attempt("query", ["search", "--batch"], text.slice(0, 20_000));
    repo.write(
      MEMORY,
      memoryWith({ progress: text, issues: `- a <!-- ${text.replaceAll("\n", " ").slice(0, 10_000)} -->` }),
    );
    for (const args of [["check"], ["inject"], ["search", "x"], ["apply", "--dry-run"]])
      attempt(args[0], args, ENGLISH);
    finish("texts");
  },
  TIMEOUT,
);

test.each(IS_LONG ? UNITS : ["<!--", "a/"])(
  "a flood of %j in a tool event, or in a file beside the memory, is handled or clearly refused",
  (unit) => {
    const repo = teamRepo({ issues: "- `ledger checksum mismatch` means that src/a.ts is old." });
    const [output, text] = [fill(unit, REPLY_BYTES), `x${fill(unit, FILE_BYTES)}x`];
    const { attempt, finish } = makeRunner(repo, unit);
    function send(name, event) {
      const input = JSON.stringify({ hook_event_name: "PostToolUse", session_id: name, tool_name: "Bash", ...event });
      return JSON.parse(attempt(name, ["hook"], input) || "{}").hookSpecificOutput?.additionalContext;
    }
    const tool_response = { stdout: `${output}\nError: ledger checksum mismatch`, stderr: output };
    expect(send("output", { tool_input: { command: "make" }, tool_response })).toContain("is old");
    send("command", { tool_input: { command: `cat ${output}` } });
    send("path", { tool_name: "Edit", tool_input: { file_path: text } });

    repo.write(".claude-mem/local/chats/chat-record.json", `${text}\n${JSON.stringify({ seen: [text] })}\n${text}`);
    expect(send("record", { tool_input: { command: "cat src/a.ts" } })).toContain("is old");

    const proposal = JSON.stringify({ operation: { op: "add", section: "issues", text }, source: text });
    for (const [n, content] of [text, proposal].entries())
      repo.write(`.git/claude-mem/.inbox/00000000000000${n}-00000000000${n}.json`, content);
    repo.write(".claude-mem/purged/000000000000-a", text);
    expect(send("proposals", { hook_event_name: "SessionStart" })).toContain("is old");
    attempt("review", ["review", "--accept-all", "--dry-run"]);

    repo.write(".claude-mem/changes/0001-a.md", `## Progress (added)\n\n${text}\n`);
    repo.write(".claude-mem/changes/0002-a.folded", text);
    attempt("check", ["check"]);
    attempt("fold", ["resolve", "--fold", "--dry-run"]);
    finish("events and files");
  },
  TIMEOUT,
);
