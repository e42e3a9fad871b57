import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { connect } from "../support/mcp.js";
import { memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";
import { at, project, ZH } from "../support/worktrees.js";

function diagnose(repo, code, options = {}) {
  const { findings, hosts } = JSON.parse(repo.run(["doctor", "--json"], options).stdout);
  return [...findings, ...hosts.flatMap((host) => host.findings)].filter((finding) => finding.code === code);
}

test("a write to a part that git ignores says so, with the rule, until it is put right", () => {
  const repo = project();
  repo.write(".gitignore", "dist\narchive/\npurged\n");
  expect(repo.ok("add", "progress", "One")).not.toContain("ignores");
  expect(repo.ok("remove", repo.idOf("One"))).toMatch(
    /git ignores .claude-mem\/archive\/.*\n.*`archive\/` in .gitignore:2/,
  );
  expect(repo.run(["purge", repo.idOf("pnpm"), "--yes"], ZH).stdout).toContain("git 忽略了 .claude-mem/purged/");
  expect(repo.run(["status"]).stderr).toContain("git ignores");
  expect(diagnose(repo, "git-ignored")).toMatchObject([
    { level: "warning" },
    { fix: expect.stringContaining("purged") },
  ]);

  repo.write(".gitignore", "archive/\n!.claude-mem/archive/\n");
  expect([repo.json("remove", repo.idOf("3000")).notices, diagnose(repo, "git-ignored")]).toEqual([[], []]);
});

test("ignored change files matter once they are turned on", () => {
  const repo = project();
  repo.write(".gitignore", "changes/\n");
  expect(diagnose(repo, "git-ignored")).toEqual([]);
  repo.write(".claude-mem/config.json", '{"pullRequests":true}');
  expect(diagnose(repo, "git-ignored")).toHaveLength(1);
  expect(repo.ok("add", "progress", "One")).toContain("git ignores .claude-mem/changes/");
});

test("an ignored memory.md is told of, but not a folder that is ignored whole", () => {
  const repo = tempRepo();
  repo.write(".gitignore", "memory.md\n");
  expect(repo.run(["init"]).stderr).toContain("git ignores .claude-mem/memory.md");
  expect(repo.ok("add", "progress", "One")).toContain("git ignores");
  repo.git("add", "-f", ".claude-mem/memory.md");
  expect(repo.json("add", "progress", "Two").notices).toEqual([]);

  const personal = tempRepo();
  personal.write(".git/info/exclude", ".claude-mem/\n");
  personal.ok("init");
  personal.ok("summary", "First.");
  expect(personal.json("summary", "Second.").notices).toEqual([]);
  expect(diagnose(personal, "git-ignored")).toMatchObject([{ level: "ok" }]);
});

test("writes do not start git again while its settings stay the same", () => {
  const repo = project();
  repo.ok("summary", "First.");
  const [spy, log] = [path.join(repo.top, "bin/git"), path.join(repo.top, "log")];
  fs.writeFileSync(spy, `#!/bin/sh\necho "$@" >> '${log}'\n`, { mode: 0o755 });
  repo.ok("summary", "Second.");
  repo.ok("add", "progress", "One");
  expect(repo.exists(log)).toBe(false);
  repo.write(".gitignore", "dist\n");
  repo.ok("add", "progress", "Two");
  expect(repo.read(log)).toContain("check-ignore");
});

test("setup and doctor name the settings that git ignores, but not the personal ones", () => {
  const repo = project();
  expect(repo.run(["setup", "claude"]).stderr).not.toContain("ignores");
  repo.write(".gitignore", ".claude/*\n");
  expect(repo.run(["setup", "claude"]).stderr).toContain("git add -f .claude/settings.json");
  expect(repo.run(["setup", "claude"], ZH).stderr).toContain("git 忽略了 .claude/settings.json");
  expect(diagnose(repo, "git-ignored")).toMatchObject([{ message: expect.stringContaining(".claude/settings.json") }]);
});

test("a clone without the driver hears of it at its first write, and from doctor", () => {
  const repo = project();
  repo.ok("setup", "git");
  repo.commit();
  expect(diagnose(repo, "merge-driver")).toEqual([]);
  const cwd = path.join(repo.top, "clone");
  repo.git("clone", "-q", ".", cwd);
  expect(repo.ok("-C", cwd, "add", "progress", "One")).toContain("claude-mem setup git");
  expect(repo.json("-C", cwd, "add", "progress", "Two").notices).toEqual([]);
  repo.ok("-C", cwd, "purge", repo.idOf("Two", "-C", cwd), "--yes");
  expect(repo.json("-C", cwd, "add", "progress", "Three").notices).toEqual([]);
  expect(diagnose(repo, "merge-driver", { cwd, ...ZH })).toMatchObject([
    { message: expect.stringContaining("合并驱动") },
  ]);
});

test.each([
  ["--cone", "app"],
  ["--no-cone", "/app/"],
])("a sparse checkout (%s) is named as the cause, with a fix that works", (mode, pattern) => {
  const repo = project();
  repo.write("app/a.ts", "");
  repo.commit();
  repo.git("sparse-checkout", "set", mode, pattern);
  for (const args of [["init"], ["list"], ["doctor"], ["setup", "claude"], ["-C", "app", "add", "progress", "One"]])
    expect(repo.run(args)).toMatchObject({ status: 1, stderr: expect.stringContaining("sparse checkout hides") });
  expect(repo.run(["init"], ZH).stderr).toContain("稀疏检出");
  const main = at(repo, repo.dir);
  expect(main.hook().start()).toContain("sparse checkout hides");
  expect([main.hook().prompt("Hello"), repo.git("status", "--porcelain")]).toEqual(["", ""]);
  expect(main.propose("Dates are UTC.")).toContain("sparse checkout hides");

  repo.exec("sh", ["-c", /`(git sparse.*?)`/.exec(repo.run(["list"]).stderr)[1]]);
  expect(repo.texts()).toContain("Use pnpm");
});

test("a sparse checkout of a repository without a memory can get one", () => {
  const repo = tempRepo();
  repo.write("app/a.ts", "");
  repo.commit();
  repo.git("sparse-checkout", "set", "app");
  expect(repo.run(["init"]).status).toBe(0);
});

test.skipIf(process.getuid?.() !== 0)("root leaves nothing of its own in a user's project or home", () => {
  const repo = tempRepo();
  repo.write(path.join(repo.home, ".gitconfig"), "[safe]\ndirectory=*\n");
  repo.exec("chown", ["-R", "4321:4321", repo.dir, repo.home]);
  const main = at(repo, repo.dir);
  repo.ok("init");
  for (const args of [["claude"], ["codex"], ["gemini", "--user"], ["git"]]) repo.ok("setup", ...args);
  for (const text of ["First.", "Second."]) repo.ok("summary", text);
  repo.ok("add", "conventions", "Keep answers terse", "--global");
  repo.ok("purge", repo.idOf("Second"), "--yes");
  main.hook().start();
  for (const text of ["Use tabs.", "Dates are UTC."]) main.propose(text);
  repo.ok("review", "--reject", repo.json("inbox")[0].candidate);
  expect(repo.exec("find", [repo.dir, repo.home, "-uid", "0"]).stdout).toBe("");
});

test("a receipt tells nested memories apart, and `file` stays as scripts know it", async () => {
  const repo = project();
  repo.write("packages/api/.claude-mem/memory.md", memoryWith({}, "zh"));
  const api = at(repo, repo.path("packages/api"));
  const nested = "packages/api/.claude-mem/memory.md";
  expect(api.ok("add", "progress", "One").split(":")[0]).toBe(nested);
  expect(api.ok("undo").split(":")[0]).toBe(nested);
  expect(repo.ok("-C", "packages", "add", "progress", "One").split(":")[0]).toBe(".claude-mem/memory.md");
  expect(api.json("add", "progress", "Two")).toMatchObject({ file: ".claude-mem/memory.md", path: nested });
  const { call } = await connect({ ...repo, dir: api.dir });
  expect(await call("remember", { section: "progress", text: "第三步完成。" })).toContain(`文件：${nested}`);
});
