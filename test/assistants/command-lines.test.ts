import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { HOOK_COMMAND } from "../../src/assistants/assistant.js";
import { parseToml } from "../../src/format/toml-edit.js";
import { memoryWith } from "../support/memory.js";
import { BIN, tempRepo } from "../support/repo.js";

const FACT = "Money is stored in integer cents.";
const OLD_LINE = "claude-mem-md hook || exit 0";
const project = () => tempRepo({ memory: memoryWith({ conventions: `- ${FACT}` }) });
const codes = (repo) => JSON.parse(repo.run(["doctor", "--json"]).stdout).hosts[0].findings.map(({ code }) => code);
const startLine = (repo, file) => JSON.parse(repo.read(file)).hooks.SessionStart[0].hooks[0].command;
const start = (repo, line, env = {}) =>
  repo.exec("/bin/sh", ["-c", line], { input: '{"hook_event_name":"SessionStart"}', env });

test("the old line works, doctor notices it, setup replaces it in place, and --remove knows it", () => {
  const [repo, file] = [project(), ".codex/hooks.json"];
  repo.ok("setup", "codex");
  const current = repo.read(file);
  const old = current.replaceAll(HOOK_COMMAND, OLD_LINE);
  repo.write(file, old);
  expect(start(repo, OLD_LINE).stdout).toContain(FACT);
  expect(codes(repo).filter((code) => code.startsWith("hook-"))).toEqual(["hook-line"]);
  expect(repo.run(["setup", "codex"]).stderr).toMatch(/new command line.*\n.*review/);
  expect(repo.read(file)).toBe(current);
  repo.write(file, old);
  repo.ok("setup", "codex", "--remove");
  expect(repo.exists(file)).toBe(false);
});

test("a line that the user has adapted stays", () => {
  const [repo, file] = [project(), ".codex/hooks.json"];
  repo.ok("setup", "codex");
  const adapted = repo.read(file).replaceAll(HOOK_COMMAND, `npx ${OLD_LINE}`);
  repo.write(file, adapted);
  repo.ok("setup", "codex");
  expect(repo.read(file)).toBe(adapted);
});

test("Cursor's line takes the event that Cursor appends to it", () => {
  const repo = project();
  repo.ok("setup", "cursor", "--user");
  const [{ command }] = JSON.parse(repo.read(path.join(repo.home, ".cursor/hooks.json"))).hooks.sessionStart;
  const event = JSON.stringify({ hook_event_name: "sessionStart", workspace_roots: [repo.dir] });
  expect(repo.exec("sh", ["-c", `${command} <<'END'\n${event}\nEND`]).stdout).toContain(FACT);
});

test("doctor says so until a chat has received the memory", () => {
  const repo = project();
  repo.ok("setup", "codex");
  expect(codes(repo)).toContain("never-received");
  repo.run(["hook"], { input: '{"hook_event_name":"SessionStart","transcript_path":"rollout-1.jsonl"}' });
  expect(codes(repo)).not.toContain("never-received");
});

/** A release of Node with our program beside it, as a version manager keeps them. It becomes the terminal's. */
function install(repo, name) {
  const folder = path.join(repo.top, name);
  fs.mkdirSync(folder);
  fs.symlinkSync(process.execPath, path.join(folder, "node"));
  fs.symlinkSync(BIN, path.join(folder, "claude-mem-md"));
  repo.env.PATH = `${folder}:/usr/bin:/bin`;
  return folder;
}
const DESKTOP = { PATH: "/nowhere" };

test("the user's hooks and server run without the PATH, and the project's files hold no path", () => {
  const repo = project();
  install(repo, "node's 版本 20");
  const [hooks, config] = ["hooks.json", "config.toml"].map((name) => path.join(repo.home, ".codex", name));
  const before = '# Mine\n[mcp_servers.claude-mem]\ncommand = "claude-mem-md"\nargs = ["mcp"]\nenabled = true\n';
  repo.write(config, before);
  repo.ok("setup", "codex", "--user");
  repo.ok("setup", "codex");
  expect(repo.read(".codex/hooks.json") + repo.read(".codex/config.toml")).not.toContain(repo.top);
  expect(start(repo, startLine(repo, hooks), DESKTOP).stdout).toContain(FACT);

  expect(repo.read(config)).toContain("# Mine");
  const { command, args, enabled } = parseToml(repo.read(config)).mcp_servers["claude-mem"];
  const ping = `${JSON.stringify({ jsonrpc: "2.0", id: 7, method: "ping" })}\n`;
  expect([enabled, repo.exec(command, args, { input: ping, env: DESKTOP }).stdout]).toEqual([
    true,
    expect.stringContaining('"id":7'),
  ]);
  expect(codes(repo).filter((code) => code.startsWith("hook-"))).toEqual([]);
  expect(repo.json("setup", "codex", "--user")[0].files).toMatchObject(Array(2).fill({ action: "unchanged" }));
  repo.ok("setup", "codex", "--user", "--remove");
  expect([repo.exists(hooks), repo.read(config).trim()]).toEqual([false, "# Mine"]);
});

test("once that Node is gone, a terminal's chats go on, others are not blocked, and setup mends them", () => {
  const repo = project();
  const file = path.join(repo.home, ".gemini/settings.json");
  const first = install(repo, "v20");
  repo.ok("setup", "gemini", "--user");
  install(repo, "v22");
  fs.rmSync(first, { recursive: true });
  expect(start(repo, startLine(repo, file)).stdout).toContain(FACT);
  expect(start(repo, startLine(repo, file), DESKTOP)).toMatchObject({ status: 0, stderr: "" });
  expect(codes(repo)).toContain("hook-path");
  repo.ok("setup", "gemini", "--user");
  expect(repo.read(file)).not.toContain(first);
  expect(codes(repo)).not.toContain("hook-path");
});

test("doctor does not run a project's line that sets the PATH", () => {
  const repo = project();
  repo.ok("setup", "codex", "--user");
  const file = path.join(repo.home, ".codex/hooks.json");
  repo.write(".codex/hooks.json", repo.read(file));
  fs.rmSync(file);
  expect(codes(repo)).toContain("hook-untried");
});

test("the user's OpenCode plugin gets the memory and names a server without the PATH", () => {
  const repo = project();
  install(repo, "node's 版本 20");
  const [{ file }] = repo.json("setup", "opencode", "--user")[0].files;
  const script = `${repo.read(file)}
    const plugin = await ClaudeMemMd({ client: { session: { get: async () => ({}) } }, directory: process.cwd() });
    const output = { system: [] };
    await plugin["experimental.chat.system.transform"]({ sessionID: "s" }, output);
    await plugin.config(output);
    console.log(JSON.stringify(output));`;
  const { stdout } = repo.exec(process.execPath, ["--input-type=module"], { input: script, env: DESKTOP });
  const { system, mcp } = JSON.parse(stdout);
  expect(system[0]).toContain(FACT);
  const [command, ...args] = mcp["claude-mem-md"].command;
  expect(repo.exec(command, args, { env: DESKTOP }).status).toBe(0);
});
