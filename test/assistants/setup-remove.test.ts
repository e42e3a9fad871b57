import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { ASSISTANTS } from "../../src/assistants/assistants.js";
import { memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

function project() {
  const repo = tempRepo({ memory: memoryWith({ overview: "- A shop." }) });
  // Node 22 and later would add their compile cache to the home folder.
  repo.env.NODE_DISABLE_COMPILE_CACHE = "1";
  return repo;
}
const atHome = (repo, file) => path.join(repo.home, file);

/** Every folder and file of the project, of git and of the home folder. */
function snapshot(repo) {
  const read = (file) => (fs.statSync(file).isFile() ? fs.readFileSync(file, "latin1") : "a folder");
  const names = fs.readdirSync(repo.top, { recursive: true }).map(String);
  const own = names.filter((name) => !/^bin\b|^node-compile-cache|\.claude-mem[/\\]local|\.git[/\\]index$/.test(name));
  return Object.fromEntries(own.map((name) => [name, read(path.join(repo.top, name))]));
}

function expectRoundTrip(repo, args, between = () => {}) {
  const before = snapshot(repo);
  repo.ok("setup", ...args);
  expect(snapshot(repo)).not.toEqual(before);
  between();
  repo.ok("setup", ...args, "--remove");
  expect(snapshot(repo)).toEqual(before);
}

test.each(ASSISTANTS.map(({ name }) => name))("%s leaves nothing behind, in the project or at home", (name) => {
  const repo = project();
  expectRoundTrip(repo, [name]);
  expectRoundTrip(repo, [name, "--user"]);
});

test.each([
  [
    "claude",
    { ".mcp.json": '{\n  "mcpServers": {}\n}', ".claude/settings.json": "{}\n", ".claude/settings.local.json": "" },
  ],
  ["claude", { ".claude/settings.json": '{"hooks": {"Stop": [ ]}, "model": "x"}', ".git/info/exclude": "*.log" }],
  ["codex", { ".codex/config.toml": 'a = 1\r\nmodel = "x"', ".codex/hooks.json": '{"hooks":{}}' }],
  ["codex", { ".codex/config.toml": "[mcp_servers]\n" }],
  ["gemini", { ".gemini/settings.json": '{\n\t"mcpServers": {\n\t},\n\t"hooks": {},\n\t"主题": 1\n}\n' }],
  ["cursor", { ".cursor/hooks.json": '{"version": 1, "hooks": {}}', ".cursor/mcp.json": "\n" }],
  ["cursor", { ".cursor/hooks.json": '{"hooks": {"stop": [{"command": "make"}]}}' }],
  ["git", { ".gitattributes": "", "lefthook.toml": "colors = false" }],
])("%s gives back what was empty or missing before: %j", (name, files) => {
  const repo = project();
  for (const [file, text] of Object.entries(files)) repo.write(file, text);
  expectRoundTrip(repo, [name]);
});

test("a folder stays if it was there, though empty, and goes if it was not", () => {
  const repo = project();
  for (const folder of [repo.path(".claude"), atHome(repo, ".cursor")]) fs.mkdirSync(folder);
  for (const name of ["hooks", "info"]) fs.rmSync(repo.path(`.git/${name}`), { recursive: true, force: true });
  for (const args of [["claude"], ["cursor", "--user"], ["git"]]) expectRoundTrip(repo, args);
});

const editJson = (repo, file, values) =>
  repo.write(file, `${JSON.stringify({ ...JSON.parse(repo.read(file)), ...values }, null, 2)}\n`);
const LOCAL = ".claude/settings.local.json";

test("Claude Code's approvals go, and a personal file with more in it stays hidden from git", () => {
  const repo = project();
  const ours = { enabledMcpjsonServers: ["claude-mem"], permissions: { allow: ["mcp__claude-mem__recall"] } };
  expectRoundTrip(repo, ["claude"], () => editJson(repo, LOCAL, ours));

  repo.ok("setup", "claude");
  const theirs = { enabledMcpjsonServers: ["db"], permissions: { allow: ["mcp__claude-mem-2__recall"] } };
  editJson(repo, LOCAL, { ...theirs, enabledMcpjsonServers: ["db", "claude-mem"] });
  expect(repo.run(["setup", "claude", "--remove"]).stderr).toContain(".git/info/exclude");
  expect(JSON.parse(repo.read(LOCAL))).toEqual(theirs);
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("the ignore line of release 0.1.0 goes too", () => {
  const repo = project();
  repo.write(".git/info/exclude", `*.log\n\n**/${LOCAL}\n*.tmp\n`);
  repo.ok("setup", "claude", "--remove");
  expect(repo.read(".git/info/exclude")).toBe("*.log\n*.tmp\n");
});

test("Gemini CLI's record of the hooks goes", () => {
  const repo = project();
  const file = atHome(repo, ".gemini/trusted_hooks.json");
  repo.write(file, JSON.stringify({ "/other": [":claude-mem-md hook"] }, null, 2));
  expectRoundTrip(repo, ["gemini"], () => {
    const { command } = JSON.parse(repo.read(".gemini/settings.json")).hooks.SessionStart[0].hooks[0];
    repo.write(file, JSON.stringify({ "/other": [":claude-mem-md hook"], [repo.dir]: [`:${command}`] }, null, 2));
    editJson(repo, ".gemini/settings.json", { hooksConfig: { disabled: [command] } });
  });
});

const trust = (file, place, hash = "ours") =>
  `\n[hooks.state.${JSON.stringify(`${file}:${place}`)}]\ntrusted_hash = "${hash}"\n`;

test("Codex's trust in our hooks goes, and its trust in a hook that moves up follows that hook", () => {
  const repo = project();
  const config = atHome(repo, ".codex/config.toml");
  repo.write(config, '# mine\nmodel = "x"\n');
  const append = (text) => repo.write(config, repo.read(config) + text);
  const [file, usersFile] = [repo.path(".codex/hooks.json"), atHome(repo, ".codex/hooks.json")];
  expectRoundTrip(repo, ["codex"], () => append(`\n[hooks.state]\n${trust(file, "session_start:0:0")}`));
  expectRoundTrip(repo, ["codex", "--user"], () => append(trust(usersFile, "post_tool_use:0:0")));

  repo.ok("setup", "codex");
  const { hooks } = JSON.parse(repo.read(file));
  editJson(repo, file, { hooks: { ...hooks, Stop: [...hooks.Stop, { hooks: [{ command: "make lint" }] }] } });
  append(trust(file, "stop:0:0") + trust(file, "stop:1:0", "lint") + trust("/other/hooks.json", "stop:0:0"));
  expect(repo.ok("setup", "codex", "--remove")).toContain("approvals removed");
  const kept = trust(file, "stop:0:0", "lint") + trust("/other/hooks.json", "stop:0:0");
  expect(repo.read(config)).toBe(`# mine\nmodel = "x"\n${kept}`);
});

test("in a linked work tree Codex's hooks go into the main one, and doctor looks for them there", () => {
  const repo = project();
  const cwd = path.join(repo.top, "linked");
  repo.git("worktree", "add", "-q", cwd);
  const diagnose = () => JSON.parse(repo.run(["doctor", "--json"], { cwd }).stdout).hosts[0];

  expect(repo.run(["setup", "codex"], { cwd }).stderr).toContain("../the project/.codex/hooks.json serves all");
  expect([repo.path(".codex"), `${cwd}/.codex`].map((folder) => fs.readdirSync(folder))).toEqual([
    ["hooks.json"],
    ["config.toml"],
  ]);
  expect(diagnose().reachesModel).toBe(true);

  fs.renameSync(`${cwd}/.codex`, `${cwd}/aside`);
  expect(diagnose().reachesModel).toBe(false);
  fs.renameSync(`${cwd}/aside`, `${cwd}/.codex`);

  const hooks = repo.read(".codex/hooks.json");
  repo.write(`${cwd}/.codex/hooks.json`, hooks);
  fs.rmSync(repo.path(".codex/hooks.json"));
  expect(diagnose().reachesModel).toBe(false);

  repo.write(".codex/hooks.json", hooks);
  repo.run(["setup", "codex", "--remove"], { cwd });
  expect(Object.keys(snapshot(repo)).filter((name) => name.includes(".codex"))).toEqual([]);
});

test("a bare repository's work tree keeps its own hooks", () => {
  const repo = project();
  const [bare, cwd] = ["bare.git", "linked"].map((name) => path.join(repo.top, name));
  repo.git("clone", "-q", "--bare", ".", bare);
  repo.git("-C", bare, "worktree", "add", "-q", cwd);
  repo.run(["setup", "codex"], { cwd });
  expect(fs.readdirSync(`${cwd}/.codex`)).toEqual(["config.toml", "hooks.json"]);
});
