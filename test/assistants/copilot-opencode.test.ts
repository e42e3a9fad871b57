import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

const RULE = "Money is stored in integer cents.";
const PLUGIN = ".opencode/plugins/claude-mem-md.js";
const project = () => tempRepo({ memory: memoryWith({ conventions: `- ${RULE}` }) });
const send = (repo, input) => JSON.parse(repo.run(["hook"], { input: JSON.stringify(input) }).stdout || "{}");
const listAll = (folder) =>
  fs
    .readdirSync(folder, { recursive: true })
    .map(String)
    .filter((name) => !/^\.(git|claude-mem|cache|local)\b(?!hub)/.test(name));
const listHosts = (repo) =>
  JSON.parse(repo.run(["doctor", "--json"]).stdout).hosts.map(({ host, reachesModel }) => [host, reachesModel]);

test.each([
  ["copilot", ".copilot"],
  ["opencode", ".config/opencode"],
])("%s is set up, seen by doctor and status, and removed without a trace", (name, userFolder) => {
  const repo = project();
  fs.mkdirSync(path.join(repo.home, userFolder), { recursive: true });
  const before = [repo.dir, repo.home].map(listAll);
  for (const scope of [[], ["--user"]]) {
    repo.ok("setup", name, ...scope);
    expect(repo.json("setup", name, ...scope)[0].files.filter(({ action }) => action !== "unchanged")).toEqual([]);
    expect(repo.json("doctor")).toMatchObject({
      ok: true,
      hosts: [{ host: name, reachesModel: true, lastInjected: null }],
    });
    expect(JSON.stringify(repo.json("status"))).toContain(`"host":"${name}"`);
    repo.ok("setup", name, ...scope, "--remove");
    expect([repo.dir, repo.home].map(listAll)).toEqual(before);
  }
});

test("the server that Claude Code and Copilot CLI share stays until both are removed", () => {
  const repo = project();
  for (const [gone, kept] of [
    ["claude", "copilot"],
    ["copilot", "claude"],
  ]) {
    for (const name of [gone, kept]) repo.ok("setup", name);
    repo.ok("setup", gone, "--remove");
    expect(repo.read(".mcp.json")).toContain("claude-mem-md");
    expect(listHosts(repo)).toEqual([[kept, true]]);
    repo.ok("setup", kept, "--remove");
    expect(repo.exists(".mcp.json")).toBe(false);
  }
  for (const name of ["claude", "copilot"]) repo.ok("setup", name);
  repo.ok("setup", "--remove", "--yes");
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("setup copilot does not hide the servers in .github/mcp.json", () => {
  const repo = project();
  const own = '{"mcpServers": {"docs": {"command": "docs-server"}}}\n';
  repo.write(".github/mcp.json", own);
  repo.ok("setup", "copilot");
  expect(repo.exists(".mcp.json")).toBe(false);
  expect(repo.read(".github/mcp.json")).toContain("claude-mem-md");
  repo.ok("setup", "claude");
  repo.ok("setup", "copilot", "--remove");
  expect(repo.read(".github/mcp.json")).toBe(own);
});

test("doctor names the setting that switches Copilot CLI's hooks off", () => {
  const repo = project();
  repo.ok("setup", "copilot");
  repo.write(".github/copilot/settings.json", '{"disableAllHooks": true}');
  expect(listHosts(repo)).toEqual([["copilot", false]]);
});

test("setup renews its own plugin, and leaves another file of that name", () => {
  const repo = project();
  repo.ok("setup", "opencode");
  const plugin = repo.read(PLUGIN);
  repo.write(PLUGIN, `${plugin}// Older.\n`);
  repo.ok("setup", "opencode");
  expect(repo.read(PLUGIN)).toBe(plugin);

  repo.write(PLUGIN, "export const Mine = async () => ({});\n");
  expect(repo.run(["setup", "opencode"]).stderr).toContain("Rename it");
  repo.ok("setup", "opencode", "--remove");
  expect(repo.read(PLUGIN)).toContain("Mine");
});

test("Copilot CLI gets the memory once from its own and Claude Code's hooks, though a prompt comes between them", () => {
  const repo = project();
  const timestamp = Date.now();
  const asClaude = { hook_event_name: "SessionStart", session_id: "s1", timestamp: new Date(timestamp), source: "new" };
  expect(send(repo, asClaude)).toEqual({ additionalContext: expect.stringContaining(RULE) });
  expect(send(repo, { sessionId: "s1", timestamp: timestamp + 1, prompt: "hi" })).toEqual({});
  expect(send(repo, { sessionId: "s1", timestamp, source: "new" })).toEqual({});
  expect(send(repo, { sessionId: "s1", timestamp: Date.now(), source: "resume" }).additionalContext).toContain(RULE);
  expect(repo.exists(".claude-mem/local/delivered-gemini.json")).toBe(false);
});

test("a patch brings the entries about its files", () => {
  const repo = project();
  repo.ok("add", "conventions", "Refunds are rounded up.", "--path", "pay.ts");
  const patch = "*** Begin Patch\n*** Update File: pay.ts\n@@\n+new\n*** End Patch";
  expect(send(repo, { sessionId: "s1", toolName: "apply_patch", toolArgs: patch }).additionalContext).toContain(
    "Refunds",
  );
  const call = { hook_event_name: "tool.execute.after", tool_name: "apply_patch", tool_input: { patchText: patch } };
  expect(send(repo, { ...call, opencode_session: { id: "s2" } }).context).toContain("Refunds");
});

test("OpenCode loads CLAUDE.md only without an AGENTS.md", () => {
  const repo = project();
  const start = (id) => send(repo, { hook_event_name: "chat.start", opencode_session: { id } }).context;
  repo.write("CLAUDE.md", `- ${RULE}\n`);
  expect(start("s1")).not.toContain(RULE);
  repo.write("AGENTS.md", "- Tags are signed.\n");
  expect(start("s2")).toContain(RULE);
});

test("import --global finds the user's instructions for both", () => {
  const repo = project();
  const files = {
    ".copilot/copilot-instructions.md": "Answer in short sentences.",
    ".copilot/instructions/git.instructions.md": "Never force a push.",
    ".config/opencode/AGENTS.md": "Indent with tabs.",
  };
  for (const [file, text] of Object.entries(files)) repo.write(path.join(repo.home, file), `- ${text}\n`);
  repo.ok("import", "--global");
  expect(repo.texts("--global").sort()).toEqual(Object.values(files).sort());
});
