import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { memoryWith } from "../support/memory.js";
import { MEMORY, PROJECT, tempRepo } from "../support/repo.js";

const VALID = memoryWith({ conventions: "- Use pnpm." });
const BROKEN = VALID.replace("## Progress\n", "");
const HOOK = ".git/hooks/pre-commit";

function script(repo, file, text, mode = 0o755) {
  repo.write(file, text);
  fs.chmodSync(path.resolve(repo.dir, file), mode);
}

function tryCommit(repo, files, options = {}) {
  for (const [file, text] of Object.entries(files)) repo.write(path.resolve(options.cwd ?? repo.dir, file), text);
  repo.exec("git", ["add", "--", ...Object.keys(files)], options);
  return repo.exec("git", ["commit", "-m", "change"], options);
}

test("it asks for a commit only if it has changed a file of the project", () => {
  const repo = tempRepo({ memory: VALID });
  expect(repo.ok("setup", "git")).toContain("Commit what");
  fs.rmSync(repo.path(HOOK));
  const again = repo.ok("setup", "git");
  expect(again).toContain("pre-commit check added");
  expect(again).not.toContain("Commit what");
});

test("the hook refuses a broken memory, twice is once, and --remove leaves no trace", () => {
  const repo = tempRepo({ memory: VALID });
  repo.write(".gitattributes", "*.png binary\r\n*.sh text");
  const config = repo.read(".git/config");
  expect(repo.json("setup", "git", "--dry-run").changed).toBe(true);
  expect(repo.exists(HOOK)).toBe(false);

  repo.ok("setup", "git");
  expect(repo.json("setup", "git").changed).toBe(false);
  expect(
    repo.git("check-attr", "merge", MEMORY, "a/.claude-mem/archive/x.md").match(/merge: claude-mem/g),
  ).toHaveLength(2);
  const refused = tryCommit(repo, { [MEMORY]: BROKEN });
  expect(refused.status).toBe(1);
  expect(refused.stderr).toMatch(/memory\.md:\d+: error: The section "## Progress" is missing/);
  expect(tryCommit(repo, { [MEMORY]: `${VALID}\n- Fine.\n` }).status).toBe(0);

  repo.ok("setup", "git", "--remove");
  expect([repo.exists(HOOK), repo.read(".git/config")]).toEqual([false, config]);
  expect(repo.read(".gitattributes")).toBe("*.png binary\r\n*.sh text");
});

const SHELL = '#!/bin/sh\n[ "$(basename "$0")" = pre-commit ] && . "$(dirname "$0")/helper"\nexit $(cat status)\n';
const NODE = `#!/usr/bin/env node
const fs = require("fs");
fs.readFileSync(__dirname + "/helper");
fs.writeFileSync("ran", "");
process.exit(Number(fs.readFileSync("status", "utf8")));
`;

test.each([
  ["exits early", (repo) => script(repo, HOOK, SHELL)],
  ["is no shell script", (repo) => script(repo, HOOK, NODE)],
  [
    "is a link",
    (repo) => {
      script(repo, "tools/any-hook", SHELL);
      fs.symlinkSync("../../tools/any-hook", repo.path(HOOK));
    },
  ],
])("a hook that %s keeps running, and comes back as it was", (_, install) => {
  const repo = tempRepo({ memory: VALID });
  repo.write(".git/hooks/helper", "touch ran\n");
  install(repo);
  const state = () => [repo.read(HOOK), fs.lstatSync(repo.path(HOOK)).mode, fs.readdirSync(repo.path(".git/hooks"))];
  const before = state();
  repo.ok("setup", "git");
  expect(repo.json("setup", "git").changed).toBe(false);

  expect(tryCommit(repo, { status: "3" }).status).toBe(1);
  expect(repo.exists("ran")).toBe(true);
  expect(tryCommit(repo, { status: "0" }).status).toBe(0);
  expect(tryCommit(repo, { [MEMORY]: BROKEN }).status).toBe(1);

  repo.ok("setup", "git", "--remove");
  expect(state()).toEqual(before);
  expect(repo.exists(".git/hooks-before-claude-mem")).toBe(false);
});

test("a hook that is not executable stays switched off", () => {
  const repo = tempRepo({ memory: VALID });
  script(repo, HOOK, "#!/bin/sh\nexit 1\n", 0o644);
  repo.ok("setup", "git");
  expect(tryCommit(repo, { a: "a" }).status).toBe(0);
  expect(tryCommit(repo, { [MEMORY]: BROKEN }).status).toBe(1);
  repo.ok("setup", "git", "--remove");
  expect([repo.read(HOOK), fs.statSync(repo.path(HOOK)).mode & 0o777]).toEqual(["#!/bin/sh\nexit 1\n", 0o644]);
});

test.each([
  ["is missing", undefined],
  ["lacks its interpreter", "#!/no/such/node\n"],
  ["crashes as it starts", "#!/bin/sh\nexit 1\n"],
])("a tool that %s blocks no commit, and git merges by lines", (_, fake) => {
  const repo = tempRepo({ memory: VALID });
  repo.ok("setup", "git");
  repo.commit();
  repo.env.PATH = [path.join(repo.top, "bin"), "/usr/bin", "/bin"].join(path.delimiter);
  fs.rmSync(path.join(repo.top, "bin/claude-mem-md"));
  if (fake) script(repo, "../bin/claude-mem-md", fake);
  repo.git("branch", "other");
  expect(tryCommit(repo, { [MEMORY]: BROKEN.replace("pnpm", "yarn") }).status).toBe(0);
  repo.git("checkout", "-q", "other");
  tryCommit(repo, { [MEMORY]: VALID.replace("pnpm", "bun") });
  expect(repo.exec("git", ["merge", "main"]).status).toBe(1);
  expect(repo.read()).toMatch(/<{7} ours\n- Use bun.\n[^<]*={7}\n- Use yarn./);
});

test("core.hooksPath and worktrees work, from any folder", () => {
  const repo = tempRepo({ memory: VALID });
  const cwd = path.join(repo.top, "second");
  repo.git("worktree", "add", "-q", cwd);
  expect(repo.run(["setup", "git"], { cwd: path.join(cwd, ".claude-mem") }).status).toBe(0);
  expect(tryCommit(repo, { [MEMORY]: BROKEN }, { cwd }).status).toBe(1);

  repo.git("config", "core.hooksPath", "my hooks");
  repo.ok("-C", ".claude-mem", "setup", "git");
  expect(repo.exists("my hooks/pre-commit")).toBe(true);
  expect(tryCommit(repo, { [MEMORY]: BROKEN }).status).toBe(1);

  repo.git("config", "core.hooksPath", "/dev/null");
  expect(repo.run(["setup", "git"]).stderr).toContain("Hooks are switched off");
});

test("with husky, the check goes in the committed script", () => {
  const repo = tempRepo({ memory: VALID });
  const generated = '#!/bin/sh\nsh -e .husky/pre-commit "$@"\n';
  script(repo, ".husky/_/pre-commit", generated);
  repo.write(".husky/pre-commit", "exit 0");
  repo.git("config", "core.hooksPath", ".husky/_");
  repo.ok("setup", "git");
  expect(repo.read(".husky/_/pre-commit")).toBe(generated);
  expect(tryCommit(repo, { a: "a" }).status).toBe(0);
  expect(tryCommit(repo, { [MEMORY]: BROKEN }).status).toBe(1);
  repo.ok("setup", "git", "--remove");
  expect(repo.read(".husky/pre-commit")).toBe("exit 0");
});

test.each([
  ["lefthook.yml", "# only a comment\n"],
  ["lefthook.yml", "pre-commit:\n  parallel: true"],
  [
    "lefthook.yml",
    "pre-commit:\r\n    commands:\r\n        lint:   # why\r\n            run: 'x'\r\n\r\n# next\r\npre-push: {}\r\n",
  ],
  [".lefthook.yaml", "pre-commit:\n  jobs:\n  - run: |\n      a\n      b\n\ncolors: false\n"],
  ["lefthook.yml", "pre-commit: { commands: { lint: { run: x } } }\n"],
  ["lefthook.json", '{\n  "pre-commit": {\n    "parallel": true\n  }\n}\n'],
  ["lefthook.toml", '# mine\n[pre-commit.commands.lint]\nrun = "x"\n'],
])("lefthook's %s gains the command and loses it again: %j", (file, text) => {
  const repo = tempRepo();
  repo.write(file, text);
  repo.ok("setup", "git");
  expect(repo.read(file)).toContain("check --staged");
  if (/ya?ml$/.test(file)) expect(parse(repo.read(file))).toMatchObject(parse(text) ?? {});
  expect(repo.json("setup", "git").changed).toBe(false);
  repo.ok("setup", "git", "--remove");
  expect(repo.read(file)).toBe(text);
});

test("a broken lefthook config, or a link out of the repository, is refused before anything is written", () => {
  const repo = tempRepo();
  repo.write("lefthook.yml", "pre-commit: [");
  expect(repo.run(["setup", "git"]).stderr).toContain("lefthook validate");
  fs.rmSync(repo.path("lefthook.yml"));
  repo.write("../outside", "mine\n");
  fs.symlinkSync("../outside", repo.path(".gitattributes"));
  expect(repo.run(["setup", "git"]).stderr).toContain("link that leaves the work tree");
  expect([repo.exists(HOOK), repo.read("../outside")]).toEqual([false, "mine\n"]);
});

test("check --staged reads the index, and only the memory files that the commit touches", () => {
  const repo = tempRepo();
  expect(repo.run(["check", "--staged"])).toMatchObject({ status: 0, stdout: "", stderr: "" });
  repo.write(MEMORY, BROKEN);
  repo.write(".claude-mem/config.json", "{");
  repo.write("old.txt", "old");
  repo.commit();
  repo.git("rm", "-q", "old.txt");
  const inner = `packages/订单 app/${MEMORY}`;
  repo.write(inner, VALID);
  repo.git("add", "-A");
  repo.write(inner, BROKEN);
  expect(repo.json("check", "--staged")).toEqual([]);

  repo.git("add", "-A");
  repo.write(inner, VALID);
  const result = repo.run(["check", "--staged", "--json"]);
  expect(result.status).toBe(1);
  expect(JSON.parse(result.stdout)).toMatchObject([{ file: inner, code: "missing-section" }]);
});

test("commit -a is checked, as are secrets in the archive and an archive file that is left out", () => {
  const repo = tempRepo({ memory: VALID });
  repo.ok("setup", "git");
  repo.ok("remove", repo.idOf("pnpm"));
  expect(repo.exec("git", ["commit", "-am", "x"]).stderr).toContain("which is missing");
  repo.commit();
  const archive = `.claude-mem/${Object.keys(repo.files())[0]}`;
  const secret = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  expect(tryCommit(repo, { [archive]: `${repo.read(archive)}- Token ${secret}\n` }).stderr).toContain(
    "A secret is here",
  );
  repo.git("rm", "-qf", archive);
  expect(repo.run(["check", "--staged"]).stdout).toContain("which is missing");
});

test("the entry published for the pre-commit framework fails on a broken memory, unless the tool is missing", () => {
  const [{ entry }] = parse(fs.readFileSync(path.join(PROJECT, ".pre-commit-hooks.yaml"), "utf8"));
  const repo = tempRepo();
  repo.write(MEMORY, BROKEN);
  repo.git("add", "-A");
  expect(repo.exec("sh", ["-c", entry])).toMatchObject({ status: 1, stdout: expect.stringContaining("is missing") });
  fs.rmSync(path.join(repo.top, "bin/claude-mem-md"));
  repo.env.PATH = "/usr/bin:/bin";
  expect(repo.exec("sh", ["-c", entry]).status).toBe(0);
});
