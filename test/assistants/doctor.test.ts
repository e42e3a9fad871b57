import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { bullets, memoryWith } from "../support/memory.js";
import { MEMORY, tempRepo } from "../support/repo.js";

function project(...assistants) {
  const repo = tempRepo({ memory: memoryWith({ conventions: "- Money is stored in integer cents." }) });
  for (const assistant of assistants) repo.ok("setup", assistant);
  return repo;
}

function doctor(repo, options = {}) {
  const { status, stdout } = repo.run(["doctor", "--json"], options);
  const { findings, hosts } = JSON.parse(stdout);
  const all = [...findings, ...hosts.flatMap((assistant) => assistant.findings)].filter(
    ({ level, code }) => level !== "ok" && code !== "never-received",
  );
  return { status, hosts, trouble: all.map(({ level, message, fix }) => `${level}: ${message} ${fix}`).join("\n") };
}

const amend = (repo, file, values) => repo.write(file, JSON.stringify({ ...JSON.parse(repo.read(file)), ...values }));

test("it tries every assistant, gives the real size, and leaves no trace", () => {
  const repo = project("claude", "codex", "gemini", "cursor");
  const before = doctor(repo);
  expect(before.status).toBe(0);
  expect(before.hosts).toMatchObject(Array(4).fill({ reachesModel: true, size: { entries: 1 }, lastInjected: null }));
  expect(repo.exists(".claude-mem/local")).toBe(false);

  const { stdout } = repo.run(["hook"], { input: '{"hook_event_name":"SessionStart"}' });
  const [claude, codex] = doctor(repo).hosts;
  expect(claude.size.bytes).toBe(Buffer.byteLength(JSON.parse(stdout).hookSpecificOutput.additionalContext));
  expect([claude.lastInjected, codex.lastInjected]).toEqual([expect.stringMatching(/^20/), null]);
  expect(doctor(repo).hosts[0].lastInjected).toBe(claude.lastInjected);
  expect(repo.ok("doctor")).toMatch(/Claude Code: the memory would reach the model\n.*1 entry.*\n.*just now/);
});

test.each([
  ["nothing set up", undefined, () => {}, /error: No assistant.*claude-mem setup/],
  ["a broken memory", "claude", (repo) => repo.write(MEMORY, "# empty\n"), /error: \.claude-mem\/memory\.md/],
  [
    "hooks switched off",
    "claude",
    (repo) => amend(repo, ".claude/settings.json", { disableAllHooks: true }),
    /error: "disableAllHooks"/,
  ],
  [
    "hooks switched off",
    "gemini",
    (repo) => amend(repo, ".gemini/settings.json", { hooksConfig: { enabled: false } }),
    /error: "hooksConfig"/,
  ],
  [
    "hooks switched off",
    "codex",
    (repo) => repo.write(".codex/config.toml", "[features]\nhooks = false\n"),
    /error: "hooks" is off/,
  ],
  [
    "a missing hook",
    "cursor",
    (repo) => repo.write(".cursor/hooks.json", "{}"),
    /error: There is no sessionStart hook/,
  ],
  ["bad JSON", "gemini", (repo) => repo.write(".gemini/settings.json", "{"), /error: \.gemini\/settings\.json:1:/],
  [
    "comments",
    "codex",
    (repo) => repo.write(".codex/hooks.json", `// ours\n${repo.read(".codex/hooks.json")}`),
    /error: Codex skips/,
  ],
  [
    "a missing program",
    "claude",
    (repo) => fs.rmSync(path.join(repo.top, "bin/claude-mem-md")),
    /error: .* did not answer.*PATH/,
  ],
])("it fails for %s (%s)", (_, assistant, breakIt, expected) => {
  const repo = project(...(assistant ? [assistant] : []));
  breakIt(repo);
  // Only the scratch bins, in case this package is also installed globally.
  fs.symlinkSync(process.execPath, path.join(repo.top, "bin/node"));
  const { status, hosts, trouble } = doctor(repo, { env: { PATH: path.join(repo.top, "bin") } });
  expect([status, trouble]).toEqual([1, expect.stringMatching(expected)]);
  expect(hosts.filter(({ reachesModel }) => reachesModel)).toEqual([]);
});

test("it warns of entries left out, and of Codex hooks until they are trusted", () => {
  const repo = project("codex");
  expect(doctor(repo).hosts[0].conditions).toEqual(["once you trust the hooks"]);
  const key = (event) => JSON.stringify(`${repo.path(".codex/hooks.json")}:${event}:0:0`);
  const trust = (events) =>
    repo.write(
      path.join(repo.home, ".codex/config.toml"),
      events.map((event) => `[hooks.state.${key(event)}]\ntrusted_hash = "sha256:1"\n`).join(""),
    );
  const old = ["session_start", "user_prompt_submit", "stop"];
  trust(old);
  expect(doctor(repo).hosts[0].conditions).toEqual([]);
  expect(doctor(repo).trouble).toMatch(/^warning: For SubagentStart, PostToolUse: Codex has no record.*\/hooks\.$/);
  trust([...old, "subagent_start", "post_tool_use"]);
  expect(doctor(repo).trouble).toBe("");
  repo.write(MEMORY, memoryWith({ progress: bullets(150, (n) => `Step ${n} ${"is done ".repeat(12)}`) }));
  expect(doctor(repo).trouble).toMatch(/^warning: Left out .* \d+ entries/);
});

function makeOlder(repo, file) {
  const { SessionStart, UserPromptSubmit, Stop } = JSON.parse(repo.read(file)).hooks;
  amend(repo, file, { hooks: { SessionStart, UserPromptSubmit, Stop } });
}

test("an older set-up still works, and is told what it misses and the command that adds it", () => {
  const repo = project();
  repo.ok("setup", "claude", "--user");
  makeOlder(repo, path.join(repo.home, ".claude/settings.json"));
  const { status, hosts, trouble } = doctor(repo);
  expect([status, hosts[0].reachesModel]).toEqual([0, true]);
  expect(trouble.split("\n")).toEqual([
    expect.stringMatching(
      /^warning: .*PostToolUse, PostToolUseFailure.*opens a file.*`claude-mem setup claude --user`/,
    ),
    expect.stringMatching(/^warning: .*SubagentStart: subagents get no memory/),
  ]);
  repo.userConfig({ toolRecall: false });
  expect(doctor(repo).trouble).not.toContain("PostToolUse");
  repo.ok("setup", "claude", "--user");
  expect(doctor(repo).trouble).toBe("");
});

test("it notices that a teammate's newer set-up has not reached one's own settings", () => {
  const repo = project("claude");
  makeOlder(repo, ".claude/settings.local.json");
  expect(doctor(repo).trouble).toMatch(/^warning: For SubagentStart, PostToolUse.*subfolder.*claude-mem setup claude/);
});

test("it names another tool's claude-mem on the PATH, without running it", () => {
  const repo = project("claude");
  const other = path.join(repo.top, "bin/claude-mem");
  fs.rmSync(other);
  fs.writeFileSync(other, "#!/bin/sh\ntouch ran\n", { mode: 0o755 });
  expect(doctor(repo)).toMatchObject({ status: 0, trouble: expect.stringContaining(`another tool: ${other}`) });
  expect(repo.exists("ran")).toBe(false);
});

test("a command that a repository has altered is not run, but the user's own is", () => {
  const repo = project("cursor");
  const altered = repo.read(".cursor/hooks.json").replaceAll("claude-mem-md hook", "touch ran; claude-mem-md hook");
  repo.write(".cursor/hooks.json", altered);
  expect(doctor(repo).trouble).toContain("Not tried");
  expect(repo.exists("ran")).toBe(false);
  repo.write(path.join(repo.home, ".cursor/hooks.json"), altered);
  expect(doctor(repo).hosts[0].reachesModel).toBe(true);
});
