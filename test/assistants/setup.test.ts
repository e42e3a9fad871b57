import fs from "node:fs";
import path from "node:path";
import { parse as parseToml } from "@decimalturn/toml-patch";
import fc from "fast-check";
import { parse as parseJsonc } from "jsonc-parser";
import { expect, test } from "vitest";
import { HOOK_COMMAND } from "../../src/assistants/assistant.js";
import { loadSetups } from "../../src/assistants/assistants.js";
import { withHooks, withoutHooks, withoutServer, withServer } from "../../src/assistants/setup/registration.js";
import { memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

const COMMAND = HOOK_COMMAND;
const SERVER = { command: "claude-mem-md", args: ["mcp"] };
const group = (timeout, matcher?) => [{ matcher, hooks: [{ type: "command", command: COMMAND, timeout }] }];
const OLD_HOOKS = { SessionStart: group(10), UserPromptSubmit: group(10), Stop: group(10) };
const HOOKS = {
  ...OLD_HOOKS,
  SubagentStart: group(10),
  PostToolUse: group(10, expect.stringMatching(/Read.*Edit.*Bash/)),
  PostToolUseFailure: group(10, expect.stringContaining("Bash")),
};
const project = () => tempRepo({ memory: memoryWith() });
const readJson = (repo, file) => JSON.parse(repo.read(file));
const actions = (results) => results.flatMap(({ files }) => files.map(({ action }) => action));

const [claude] = await loadSetups();

test("each assistant gets its hooks and server in its own format", () => {
  const repo = project();
  for (const assistant of ["claude", "codex", "gemini", "cursor"]) repo.ok("setup", assistant);
  const mcpServers = { "claude-mem": SERVER };
  expect(readJson(repo, ".claude/settings.json")).toEqual({ hooks: HOOKS });
  expect(readJson(repo, ".claude/settings.local.json")).toEqual({ hooks: HOOKS });
  expect(repo.read(".mcp.json")).toBe(`${JSON.stringify({ mcpServers }, null, 2)}\n`);
  expect(readJson(repo, ".codex/hooks.json")).toEqual({
    hooks: { ...OLD_HOOKS, SubagentStart: group(10), PostToolUse: group(10, expect.stringContaining("apply_patch")) },
  });
  expect(repo.read(".codex/config.toml")).toBe('[mcp_servers.claude-mem]\ncommand = "claude-mem-md"\nargs = ["mcp"]\n');
  expect(readJson(repo, ".gemini/settings.json")).toEqual({
    hooks: {
      SessionStart: group(10_000),
      BeforeAgent: group(10_000),
      AfterAgent: group(10_000),
      BeforeTool: group(10_000, expect.stringContaining("invoke_agent")),
      AfterTool: group(10_000, expect.stringContaining("read_file")),
    },
    mcpServers,
  });
  const entry = [{ command: "claude-mem-md hook", timeout: 10 }];
  expect(readJson(repo, ".cursor/hooks.json")).toEqual({
    version: 1,
    hooks: {
      sessionStart: entry,
      afterAgentResponse: entry,
      postToolUse: [{ ...entry[0], matcher: expect.stringContaining("Read") }],
      postToolUseFailure: [{ ...entry[0], matcher: "Shell" }],
    },
  });
  expect(readJson(repo, ".cursor/mcp.json")).toEqual({ mcpServers });
  expect(repo.git("status", "--porcelain", "-uall")).not.toMatch(/settings\.local|CLAUDE\.md/);
});

test.each(["claude", "codex", "gemini", "cursor"])(
  "%s: a dry run, a second run and --remove leave no trace",
  (assistant) => {
    const repo = project();
    expect(new Set(actions(repo.json("setup", assistant, "--dry-run")))).toEqual(new Set(["created"]));
    expect(fs.readdirSync(repo.dir).sort()).toEqual([".claude-mem", ".git"]);
    expect(repo.run(["setup", assistant]).stderr).toContain("trust");
    expect(new Set(actions(repo.json("setup", assistant)))).toEqual(new Set(["unchanged"]));
    repo.ok("setup", assistant, "--remove");
    expect(fs.readdirSync(repo.dir).sort()).toEqual([".claude-mem", ".git"]);
  },
);

test("over an older set-up it only appends, and asks for Codex's review of the new hooks", () => {
  const repo = project();
  const theirs = { hooks: [{ type: "command", command: "make lint" }] };
  const old = { ...OLD_HOOKS, Stop: [...group(10), theirs], PostToolUse: [theirs] };
  repo.write(".codex/hooks.json", JSON.stringify({ hooks: old }));
  expect(repo.run(["setup", "codex"]).stderr).toMatch(/PostToolUse, SubagentStart.*\n.*review each hook that is new/);
  expect(readJson(repo, ".codex/hooks.json").hooks).toEqual({
    ...old,
    SubagentStart: group(10),
    PostToolUse: [theirs, ...group(10, expect.any(String))],
  });
  expect(repo.run(["setup", "codex"]).stderr).not.toContain("new hooks");
  repo.ok("setup", "codex", "--remove");
  expect(readJson(repo, ".codex/hooks.json").hooks).toEqual({ Stop: [theirs], PostToolUse: [theirs] });
});

const COMMENTED = `{
\t// my theme
\t"theme": "dark", /* for now */
\t"hooks": {
\t\t"SessionStart": [
\t\t\t{ "hooks": [{ "type": "command", "command": "echo hi" }] } // greets
\t\t]
\t},
\t"mcpServers": {"db": {"command": "db"}},
\t"big": 12345678901234567890 // last
}
`;

test.each([
  ["comments and tabs", COMMENTED],
  ["CRLF and a BOM", `\uFEFF${COMMENTED.replaceAll("\n", "\r\n")}`],
  ["one line", '{"theme":"dark","hooks":{"SessionStart":[{"hooks":[{"command":"echo hi"}]}]}}'],
])("settings with %s are added to, and restored byte for byte", (_, before) => {
  const repo = project();
  repo.write(".gemini/settings.json", before);
  repo.ok("setup", "gemini");
  const after = repo.read(".gemini/settings.json");
  const { hooks, mcpServers, theme } = parseJsonc(after.replace("\uFEFF", ""));
  expect(hooks.SessionStart.map((item) => item.hooks[0].command)).toEqual(["echo hi", COMMAND]);
  expect([theme, mcpServers["claude-mem"]]).toEqual(["dark", SERVER]);
  expect(/(?<!\r)\n/.test(after)).toBe(/(?<!\r)\n/.test(before));
  repo.ok("setup", "gemini", "--remove");
  expect(repo.read(".gemini/settings.json")).toBe(before);
});

test("adding and removing restores any settings", () => {
  const settings = fc.dictionary(fc.stringMatching(/^[a-z]{1,4}$/), fc.jsonValue({ maxDepth: 2 }), { minKeys: 1 });
  const property = fc.property(settings, fc.constantFrom("", "  ", "    ", "\t"), (value, indent) => {
    const file = (text) => ({ path: "settings.json", text });
    const before = JSON.stringify(value, null, indent);
    const after = withServer(file(withHooks(claude, file(before))));
    expect(JSON.parse(after)).toEqual({ ...JSON.parse(before), hooks: HOOKS, mcpServers: { "claude-mem": SERVER } });
    expect(withoutServer(file(withoutHooks(claude, file(after))))).toBe(before);
  });
  fc.assert(property, { seed: 4217, numRuns: 200 });
});

test("--remove spares other hooks and comments around ours", () => {
  const repo = project();
  const ours = `{"command": "${COMMAND}"}`;
  repo.write(
    ".codex/hooks.json",
    `{"hooks": {"Stop": [{"hooks": [\n// first\n${ours}, {"command": "a"}, // second\n${ours}]}]}}`,
  );
  repo.ok("setup", "codex", "--remove");
  expect(repo.read(".codex/hooks.json")).toBe(
    '{"hooks": {"Stop": [{"hooks": [\n// first\n {"command": "a"} // second\n]}]}}',
  );
});

test.each([
  '# mine\nmodel = "x" # why\n\n[mcp_servers.db]\ncommand = "db"\n# the end\n',
  '\uFEFFmodel = "x"\r\n',
  'model = "x"\nmcp_servers = { db = { command = "db" } }\n',
])("config.toml keeps its text: %j", (before) => {
  const repo = project();
  repo.write(".codex/config.toml", before);
  repo.ok("setup", "codex");
  expect(parseToml(repo.read(".codex/config.toml"))).toMatchObject({
    model: "x",
    mcp_servers: { "claude-mem": SERVER },
  });
  repo.ok("setup", "codex", "--remove");
  expect(repo.read(".codex/config.toml")).toBe(before);
});

test("our TOML table is removed from between others", () => {
  const repo = project();
  repo.write(".codex/config.toml", 'model = "x"\n# about the model\n');
  repo.ok("setup", "codex");
  repo.write(
    ".codex/config.toml",
    `${repo.read(".codex/config.toml")}\n# trust\n[projects."/a"]\ntrust_level = "trusted"\n`,
  );
  repo.ok("setup", "codex", "--remove");
  expect(repo.read(".codex/config.toml")).toBe(
    'model = "x"\n# about the model\n\n# trust\n[projects."/a"]\ntrust_level = "trusted"\n',
  );
});

test.each([
  ["claude", ".mcp.json", '{\n"a": 1,\n}', ".mcp.json:3: This is not valid JSON."],
  ["claude", ".mcp.json", "[]", "not a JSON object"],
  ["claude", ".claude/settings.local.json", '{"hooks": {"Stop": {}}}', '"hooks.Stop" must be a JSON array'],
  ["claude", ".mcp.json", Buffer.from("\uFEFF{}", "utf16le"), "UTF-16"],
  ["codex", ".codex/config.toml", 'a = 1\nkey = "sk-unclosed\n', "config.toml:2: This is not valid TOML."],
])("%s refuses a bad %s, and writes nothing", (assistant, file, content, message) => {
  const repo = project();
  repo.write(file, content);
  const before = repo.git("status", "--porcelain", "-uall");
  const result = repo.run(["setup", assistant]);
  expect([result.status, result.stderr]).toEqual([1, expect.stringContaining(message)]);
  expect(repo.git("status", "--porcelain", "-uall")).toBe(before);
});

test("the unrelated tool's server and hooks are left alone", () => {
  const repo = project();
  const theirs = {
    mcpServers: { "claude-mem": { command: "claude-mem", args: ["mcp"] } },
    hooks: { AfterAgent: [{ hooks: [{ command: "claude-mem hook x" }] }] },
  };
  repo.write(".gemini/settings.json", JSON.stringify(theirs));
  repo.ok("setup", "gemini");
  expect(readJson(repo, ".gemini/settings.json").mcpServers).toEqual({ ...theirs.mcpServers, "claude-mem-md": SERVER });
  repo.ok("setup", "gemini", "--remove");
  expect(readJson(repo, ".gemini/settings.json")).toEqual(theirs);
});

test("--user needs no project, honours the assistant's variable, and keeps links and modes", () => {
  const repo = tempRepo();
  const [dotfile, link] = ["dotfiles/claude.json", ".claude.json"].map((name) => path.join(repo.home, name));
  repo.write(dotfile, '{"numStartups": 3}');
  fs.chmodSync(dotfile, 0o640);
  fs.symlinkSync(dotfile, link);
  expect(repo.run(["setup", "claude"]).stderr).toContain("claude-mem init");
  repo.ok("setup", "claude", "--user");
  expect(readJson(repo, dotfile)).toEqual({ numStartups: 3, mcpServers: { "claude-mem": expect.anything() } });
  expect([fs.lstatSync(link).isSymbolicLink(), fs.statSync(dotfile).mode & 0o777]).toEqual([true, 0o640]);
  expect(Object.keys(readJson(repo, path.join(repo.home, ".claude/settings.json")).hooks)).toEqual(Object.keys(HOOKS));

  repo.run(["setup", "codex", "--user"], { env: { CODEX_HOME: path.join(repo.top, "codex") } });
  expect(fs.readdirSync(path.join(repo.top, "codex"))).toEqual(["config.toml", "hooks.json"]);
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("a project's link to a folder outside it is refused", () => {
  const repo = project();
  const outside = path.join(repo.top, "outside");
  fs.mkdirSync(outside);
  fs.symlinkSync(outside, repo.path(".gemini"));
  expect(repo.run(["setup", "gemini"]).stderr).toContain("link that leaves the project");
  expect(fs.readdirSync(outside)).toEqual([]);
});

test("bare setup offers what it finds, and takes it with --yes", () => {
  const repo = project();
  const run = (...args) => repo.run(["setup", ...args], { env: { PATH: path.join(repo.top, "bin") } });
  expect(run().stderr).toContain("No assistant was found");
  fs.mkdirSync(path.join(repo.home, ".codex"));
  fs.writeFileSync(path.join(repo.top, "bin/gemini"), "", { mode: 0o755 });
  expect(run().stderr.match(/claude-mem setup \w+/g)).toEqual(["claude-mem setup codex", "claude-mem setup gemini"]);
  expect(repo.git("status", "--porcelain")).toBe("");
  run("--yes");
  expect(repo.git("status", "--porcelain")).toBe("?? .codex/\n?? .gemini/\n");
});

test("--remove leaves a hook that also runs the user's own command, and says so", () => {
  const repo = tempRepo({ memory: memoryWith() });
  repo.write(
    ".codex/hooks.json",
    JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", command: "make lint && claude-mem-md hook" }] }] } }),
  );
  repo.ok("setup", "codex");
  const { stdout, stderr } = repo.run(["setup", "codex", "--remove"]);
  expect(stdout + stderr).toContain("a command of yours");
  expect(Object.keys(JSON.parse(repo.read(".codex/hooks.json")).hooks)).toEqual(["Stop"]);
});
