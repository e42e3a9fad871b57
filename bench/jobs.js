// What is timed. `peer` names the peer's tool for the same job.
// `expects` is what it must print. `after` takes back the job, and `finally` what `before` did.
// `last` runs once the cache is warm. None of them is timed. `needs` is the one kind of project that a job runs in.
import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { UNKNOWN_FILE } from "./code.js";

const [READ, SEARCH, WRITE] = ["read_graph", "search_nodes", "create_entities"];
const CONTEXT = /additionalContext/;
const TEST_OUTPUT = Array.from({ length: 40 }, (_, n) => ` ✓ test/case-${n}.test.ts (${n} tests) ${n * 7}ms`).join(
  "\n",
);

export function jobsFor({ run, git, cwd, home, fact, ids: [id], query, prompt, knownFile, knownError }) {
  const undo = () => run(["undo"]);
  const write = (...args) => ({ peer: WRITE, args, after: undo });
  const block = () =>
    `Done.\n\n\`\`\`memory\n${JSON.stringify({ op: "add", section: "progress", text: fact() })}\n\`\`\`\n`;
  const event = (name, fields) =>
    JSON.stringify({ hook_event_name: name, session_id: String(Math.random()), cwd, ...fields });
  const startup = () => event("SessionStart", { source: "startup" });
  const afterTool = (fields) => ({ peer: SEARCH, args: ["hook"], input: () => event("PostToolUse", fields) });
  const read = (path) => ({ tool_name: "Read", tool_input: { file_path: join(cwd, path) } });
  const command = (stdout) => ({
    tool_name: "Bash",
    tool_input: { command: "npm test 2>&1 | tail -40" },
    tool_response: { stdout, stderr: "" },
  });
  const commitCode = () => {
    appendFileSync(join(cwd, knownFile), `// ${Math.random()}\n`);
    git("commit", "-qm", "Change the code", knownFile);
  };
  const memory = () => readFileSync(join(cwd, ".claude-mem/memory.md"), "utf8");
  const file = (name, content) => {
    writeFileSync(join(home, name), content);
    return join(home, name);
  };
  const withLine = (text) => memory().replace("\n- ", `\n- ${text}\n- `);
  const capture = () => run(["hook"], event("Stop", { last_assistant_message: block() }));
  const clearInbox = () => {
    git("clean", "-qfdx", ".claude-mem/local/inbox");
    rmSync(join(cwd, ".git/claude-mem"), { recursive: true, force: true });
  };

  return {
    inject: { peer: READ, args: ["inject"], isHeadline: true },
    "hook: start": {
      peer: READ,
      args: ["hook"],
      input: startup,
      expects: CONTEXT,
      isHeadline: true,
    },
    "hook: prompt": {
      peer: SEARCH,
      args: ["hook"],
      input: () => event("UserPromptSubmit", { prompt }),
      isHeadline: true,
    },
    "hook: prompt with entries": {
      peer: SEARCH,
      args: ["hook"],
      input: () => event("UserPromptSubmit", { prompt: `${prompt} "${knownError}"` }),
      expects: CONTEXT,
      isHeadline: true,
    },
    "hook: file, silent": { ...afterTool(read(UNKNOWN_FILE)), expects: /^$/, isHeadline: true },
    "hook: command, silent": { ...afterTool(command(TEST_OUTPUT)), expects: /^$/, isHeadline: true },
    "hook: file with entries": { ...afterTool(read(knownFile)), expects: CONTEXT, isHeadline: true },
    "hook: a known error": {
      ...afterTool(command(`${TEST_OUTPUT}\n${knownError}`)),
      expects: CONTEXT,
      isHeadline: true,
    },
    "hook: subagent": {
      peer: READ,
      args: ["hook"],
      input: () => event("SubagentStart", { agent_id: "a1" }),
      expects: CONTEXT,
      isHeadline: true,
    },
    "hook: reply": {
      peer: READ,
      args: ["hook"],
      input: () => event("Stop", { last_assistant_message: fact() }),
      isHeadline: true,
    },
    "hook: reply with a block": {
      peer: WRITE,
      args: ["hook"],
      input: () => event("Stop", { last_assistant_message: block() }),
      after: clearInbox,
      isHeadline: true,
    },
    search: { peer: SEARCH, args: ["search", query], isHeadline: true },
    add: { ...write("add", "progress", fact()), isHeadline: true },
    apply: { ...write("apply", "--yes"), input: block, isHeadline: true },
    "apply, a rewrite": { ...write("apply", "--yes"), input: () => withLine(fact()) },
    "inject --for": { peer: SEARCH, args: ["inject", "--for", prompt] },
    update: write("update", id, fact()),
    remove: write("remove", id),
    pin: write("pin", id),
    unpin: { ...write("unpin", id), before: () => run(["pin", id]), finally: undo },
    summary: write("summary", fact()),
    archive: write("archive", id),
    restore: { ...write("restore", id), before: () => run(["archive", id]), finally: undo },
    undo: { peer: WRITE, args: ["undo"], before: () => run(["pin", id]), editable: false },
    purge: {
      peer: WRITE,
      args: ["purge", id, "--yes"],
      after: () => [git("checkout", "-q", ".claude-mem/memory.md"), git("clean", "-qfd", ".claude-mem/purged")],
    },
    edit: { ...write("edit"), env: () => ({ EDITOR: `cp "${file("edited.md", withLine(fact()))}"` }) },
    review: { ...write("review", "--accept-all"), before: capture, finally: clearInbox },
    import: write("import", file("AGENTS.md", `## Rules\n\n- ${fact()}\n- ${fact()}\n`), "--yes"),
    "merge-driver": {
      peer: WRITE,
      args: ["merge-driver", ...["base", "ours", "theirs"].map((name) => join(home, name))],
      before: () => [file("base", memory()), file("ours", withLine(fact())), file("theirs", withLine(fact()))],
    },
    list: { peer: READ, args: ["list"] },
    "list --archived": { peer: READ, args: ["list", "--archived"], warmUp: ["list", "summary", "--archived"] },
    status: { peer: READ, args: ["status"] },
    check: { peer: READ, args: ["check"], warmUp: ["check"], isHeadline: true },
    "check, after a commit": { peer: READ, args: ["check"], warmUp: ["check"], last: commitCode },
    "hook: start, after a commit": { peer: READ, args: ["hook"], input: startup, last: commitCode, expects: CONTEXT },
    "check FILE": { peer: READ, args: ["check", "NOTES.md"], warmUp: ["check", "NOTES.md"] },
    "tidy --prompt": { peer: READ, args: ["tidy", "--prompt"], warmUp: ["check"] },
    "resolve --fold": { ...write("resolve", "--fold"), needs: "changes" },
    "check --staged": {
      peer: READ,
      args: ["check", "--staged"],
      before: () => [run(["pin", id]), git("add", "-u")],
      after: () => [undo(), git("add", "-u")],
      editable: false,
    },
    log: { peer: READ, args: ["log", "--limit", "3"] },
    inbox: { peer: READ, args: ["inbox"], before: capture, after: clearInbox },
    export: { peer: READ, args: ["export"], after: () => git("clean", "-qf", "AGENTS.md") },
    "export --json": { peer: READ, args: ["export", "--json"], warmUp: ["list", "summary", "--archived"] },
    "extract --prompt": {
      peer: READ,
      args: ["extract", "--prompt", "--all", file("chat.txt", Array.from({ length: 200 }, fact).join("\n"))],
    },
    init: { peer: READ, args: ["init"] },
    "setup claude": { peer: READ, args: ["setup", "claude", "--dry-run"] },
    "setup git": { peer: READ, args: ["setup", "git", "--dry-run"] },
    resolve: { peer: READ, args: ["resolve"], mayFail: true },
    doctor: { peer: READ, args: ["doctor"], mayFail: true },
    "--help": { peer: READ, args: ["--help"] },
  };
}

export function peerArguments(tool, { query, fact }) {
  if (tool === SEARCH) return { query };
  return tool === WRITE
    ? { entities: [{ name: `new ${Math.random()}`, entityType: "fact", observations: [fact()] }] }
    : {};
}
