import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { memoryWith } from "../support/memory.js";
import { MEMORY, tempRepo } from "../support/repo.js";

function project(entries, files, language = "en") {
  const repo = tempRepo({ memory: memoryWith({ progress: entries.join("\n") }, language) });
  for (const file of files) repo.write(file, `${file}\n`.repeat(9));
  repo.commit();
  const move = (from, to) => {
    fs.mkdirSync(path.dirname(repo.path(to)), { recursive: true });
    repo.git("mv", from, to);
  };
  const stale = (...args) =>
    repo.json(...args, "check").flatMap(({ code, message }) => (code === "stale-path" ? message : []));
  return { ...repo, move, stale };
}

test("check gives the commit and the latest name, and --fix rewrites only the path", () => {
  const entries = [
    "- Login is in `src/auth.ts:12`. <!-- 2026-01-02 #auth -->",
    "- See ./old.md.",
    "\n| a |\n|---|\n| src\\auth.ts |",
  ];
  const repo = project(entries, ["src/auth.ts", "old.md"]);
  repo.move("src/auth.ts", "src/session.ts");
  repo.git("rm", "-q", "old.md");
  repo.commit();
  const commit = repo.git("rev-parse", "HEAD").slice(0, 7);
  expect(repo.stale()[0]).toContain(`src/auth.ts was renamed to src/session.ts in commit ${commit}`);
  repo.move("src/session.ts", "lib/login.ts");
  repo.commit();

  const result = repo.run(["check"]);
  expect(result.status).toBe(0);
  expect(result.stdout).toContain(`${MEMORY}:10: warning: old.md was deleted or moved in commit ${commit}`);
  expect(result.stdout).toContain(`${MEMORY}:14: warning: src/auth.ts was renamed to lib/login.ts`);
  expect(repo.run(["check", "--strict"]).status).toBe(1);
  expect(repo.ok("status")).toContain("A path or name is gone in 3 entries");

  const before = repo.read();
  repo.ok("check", "--fix");
  expect(repo.read()).toMatch(
    /- Login is in `lib\/login.ts:12`. <!-- 2026-01-02 #auth replaces:\w+ -->\n- See .\/old.md.\n\n\| a \|\n\|---\|\n\| lib\\login.ts \|/,
  );
  expect(repo.stale()).toHaveLength(1);
  repo.ok("undo");
  expect(repo.read()).toBe(before);
});

test("folders, bare names and paths that touch Chinese are followed; an ambiguous name is not", () => {
  const entries = [
    "- 入口在src/main.ts里",
    "- 见docs/设计.md的说明",
    "- 接口都在 src/api/ 下",
    "- `my notes.txt` 和 util.ts",
    "- index.ts 是入口",
  ];
  const files = [
    "src/main.ts",
    "docs/设计.md",
    "src/api/a.ts",
    "src/api/b.ts",
    "my notes.txt",
    "src/util.ts",
    "a/index.ts",
    "b/index.ts",
  ];
  const repo = project(entries, files, "zh");
  const moves = [
    "src/main.ts>src/app.ts",
    "docs/设计.md>docs/架构.md",
    "src/api>server/routes",
    "my notes.txt>notes.txt",
    "src/util.ts>src/tools.ts",
    "a/index.ts>a/a.ts",
    "b/index.ts>b/b.ts",
  ];
  for (const pair of moves) repo.move(...pair.split(">"));
  repo.commit();
  expect(repo.ok("inject")).toContain("入口在src/main.ts里 (⚠ src/main.ts 已移至 src/app.ts)");
  repo.ok("check", "--fix");
  expect(repo.texts()).toEqual([
    "入口在src/app.ts里",
    "见docs/架构.md的说明",
    "接口都在 server/routes/ 下",
    "`notes.txt` 和 tools.ts",
    "index.ts 是入口",
  ]);
  expect(repo.stale()).toEqual([expect.stringContaining("index.ts was deleted or moved")]);
});

test("what only looks like a stale path raises nothing", () => {
  const entries = [
    "- Docs at https://example.com/src/gone.ts?x=a and the route /api/pay, or api/pay.",
    "- Use tabs and/or spaces in Node.js.",
    "- Lint src/old/*.ts, src/old/{a,b}.ts and **/gone.ts.",
    "- The build makes dist/app.js and gen/types.ts.",
    "- We plan src/planned.ts, like the branch's side.ts.",
    "- Moved src/a.ts to src/b.ts; removed `src/gone.ts`.",
    "- kept.ts still has its name.",
  ];
  const gone = ["src/gone.ts", "src/api/pay/x.ts", "src/old/a1.ts", "dist/app.js", "gen/types.ts", "node.js"];
  const repo = project(entries, [...gone, "src/a.ts", "src/kept.ts"]);
  repo.git("checkout", "-qb", "side");
  repo.write("side.ts", "side");
  repo.commit();
  repo.git("checkout", "-q", "main");
  repo.git("rm", "-q", ...gone);
  repo.move("src/a.ts", "src/b.ts");
  repo.move("src/kept.ts", "lib/kept.ts");
  repo.write(".gitignore", "gen/\n");
  repo.commit();
  expect(repo.stale()).toEqual([]);
});

test("a shallow clone and a folder without git raise nothing", () => {
  const repo = project(["- See src/a.ts."], ["src/a.ts"]);
  repo.git("rm", "-q", "src/a.ts");
  repo.commit();
  expect(repo.stale()).toHaveLength(1);
  repo.git("clone", "-q", "--depth=2", `file://${repo.dir}`, "../shallow");
  expect(repo.stale("-C", "../shallow")).toEqual([]);
  fs.rmSync(repo.path(".git"), { recursive: true });
  expect(repo.stale()).toEqual([]);
});

test("inject's mark follows checkouts and the disk, starts no git when warm, and is not stored by apply", () => {
  const repo = project(["- See src/a.ts."], ["src/a.ts"]);
  repo.git("branch", "before");
  repo.move("src/a.ts", "src/b.ts");
  repo.commit();
  const block = repo.ok("inject");
  expect(block).toContain("See src/a.ts. (⚠ src/a.ts is now src/b.ts)");
  expect(repo.apply(block).stdout).toContain("no change");

  repo.write("../bin/git", "#!/bin/sh\ntouch ../git-ran\n");
  fs.chmodSync(repo.path("../bin/git"), 0o755);
  expect(repo.ok("inject")).toBe(block);
  repo.write("src/a.ts", "back");
  expect(repo.ok("inject")).not.toContain("(⚠");
  expect(repo.exists("../git-ran")).toBe(false);
  for (const file of ["../bin/git", "src/a.ts"]) fs.rmSync(repo.path(file));

  repo.git("checkout", "-q", "before");
  expect(repo.ok("inject")).not.toContain("(⚠");
  repo.git("rm", "-q", "src/a.ts");
  repo.commit();
  expect(repo.ok("inject")).toContain("(⚠ src/a.ts no longer exists)");
  repo.git("checkout", "-q", "main");
  repo.git("pack-refs", "--all");
  expect(repo.ok("inject")).toBe(block);
});

test("the hook warns of a move without blocking, and --fix follows a move that is only staged", () => {
  const repo = project(["- See src/a.ts and src/c.ts."], ["src/a.ts", "src/c.ts"]);
  repo.ok("setup", "git");
  repo.move("src/a.ts", "src/b.ts");
  expect(repo.run(["check", "--staged", "--strict"]).status).toBe(0);
  const result = repo.exec("git", ["commit", "-m", "move"]);
  expect(result.status).toBe(0);
  expect(result.stderr).toContain("warning: src/a.ts was renamed to src/b.ts in the staged changes");
  repo.move("src/c.ts", "src/d.ts");
  repo.ok("check", "--fix");
  expect(repo.texts()).toEqual(["See src/b.ts and src/d.ts."]);
});

test("in a monorepo, a path is judged within its project", () => {
  const repo = project([], ["apps/a/src/index.ts", "apps/b/src/index.ts", "apps/b/src/only.ts"]);
  repo.write(`apps/a/${MEMORY}`, memoryWith({ progress: "- Starts in src/index.ts; src/only.ts is planned." }));
  repo.move("apps/a/src/index.ts", "apps/a/src/main.ts");
  repo.git("rm", "-q", "apps/b/src/only.ts");
  repo.commit();
  expect(repo.stale("-C", "apps/a")).toEqual([expect.stringContaining("src/index.ts was renamed to src/main.ts")]);
});

test("status mentions many commits since the memory changed", () => {
  const repo = tempRepo({ memory: memoryWith({ overview: "- A shop." }) });
  expect(repo.ok("status")).not.toContain("commits");
  for (let n = 0; n < 30; n++) repo.git("commit", "-qm", "work", "--allow-empty");
  expect(repo.ok("status")).toContain("30 commits have passed");
  repo.ok("add", "progress", "Paid.");
  expect(repo.json("status").commitsSince).toBe(0);
});

test("a product named like a file is no path", () => {
  const repo = project(["- Built with Vue.js."], ["src/Vue.js"]);
  repo.move("src/Vue.js", "src/View.js");
  expect(repo.stale()).toEqual([]);
});

test("a file moved or deleted by a merge commit itself is stale, and a merged move keeps its own commit", () => {
  const repo = project(
    ["- See `src/a.ts`.", "- See `src/b.ts`.", "- See `src/c.ts`."],
    ["src/a.ts", "src/b.ts", "src/c.ts"],
  );
  const head = () => repo.git("rev-parse", "HEAD").slice(0, 7);
  repo.git("checkout", "-qb", "side");
  repo.move("src/c.ts", "lib/z.ts");
  repo.commit();
  const side = head();
  repo.git("checkout", "-q", "-");
  repo.git("merge", "-q", "--no-ff", "--no-commit", "side");
  repo.move("src/a.ts", "lib/x.ts");
  repo.git("rm", "-q", "src/b.ts");
  repo.commit();
  expect(repo.stale()).toEqual([
    expect.stringContaining(`src/a.ts was renamed to lib/x.ts in commit ${head()}`),
    expect.stringContaining(`src/b.ts was deleted or moved in commit ${head()}`),
    expect.stringContaining(`src/c.ts was renamed to lib/z.ts in commit ${side}`),
  ]);
});
