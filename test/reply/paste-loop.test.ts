import fs from "node:fs";
import { expect, test } from "vitest";
import { hookOf } from "../support/hook.js";
import { memoryBlock, memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

const CHANNELS = "目前支持 OpenAI 和 Gemini 两种渠道。";
const MORE_CHANNELS = "目前支持 OpenAI、Gemini 和 Anthropic 三种渠道。";
const [GEMINI, KEYS, RENAMED] = [
  "Gemini 不支持自定义验证路径。",
  "isValidKeyFormat 只接受 4～1000 字符的密钥。",
  "旧的导出链接会 401。",
];
const MEMORY = memoryWith(
  {
    overview: `- ${CHANNELS} <!-- 2025-07-20 path:internal/channel/ -->`,
    conventions:
      "- 管理接口要先认证。 <!-- #认证 path:internal/auth_check.go -->\n- 构建前先打包前端。 <!-- path:Makefile -->",
    issues: `- ${GEMINI} <!-- path:a/base.go -->\n- ${KEYS}\n- ${RENAMED} <!-- #认证 -->`,
    summary: "- 下一步：发版。",
  },
  "zh",
);
const CHINESE = { env: { CMEM_LANG: "zh" } };
const start = () => tempRepo({ memory: MEMORY });
const pathsOf = (repo, text) => repo.json("list").find((entry) => entry.text === text).paths;
/** The sections of a block, as a model would give them back. */
const sectionsOf = (block) => block.slice(block.indexOf("## "), block.indexOf("</memory>")).replace(/\[\w{6}\] /g, "");

test("inject says when its block has no update rule", () => {
  const repo = start();
  for (const flags of [["--short"], ["--for", "Gemini"]])
    expect(repo.run(["inject", ...flags]).stderr).toContain("no update rule");
  for (const flags of [[], ["--short", "--no-rules"]])
    expect(repo.run(["inject", ...flags]).stderr).not.toContain("no update rule");
});

test("what inject --for shows anyway sets no bar for what it recalls", () => {
  const repo = start();
  const recalled = (text) => repo.json("inject", "--for", text).recalled.map((entry) => entry.text);
  expect(recalled("Gemini 渠道")).toEqual([GEMINI]);
  expect(recalled("认证")).toEqual([RENAMED]);
  expect(repo.run(["inject", "--for", "好的，继续"]).stderr).toContain("Nothing was recalled");
  expect(repo.run(["inject", "--for", "认证"]).stderr).not.toContain("Nothing was recalled");
});

test("a rewrite of the short block is taken, and one that lacks what was shown is not", () => {
  const repo = start();
  repo.ok("inject");
  const rewrite = `${sectionsOf(repo.ok("inject", "--short"))}- 提交信息用中文。\n`;
  expect(repo.apply(rewrite.slice(rewrite.indexOf("## 关键约定"))).stderr).toContain("may be cut off");
  expect(repo.apply("## 项目概况\n\n- 别的项目。\n\n## 关键约定\n\n- 别的约定。\n").stderr).toContain("repeats none");
  const before = repo.texts();
  expect(repo.apply(rewrite, "--prune").status).toBe(0);
  expect(repo.texts().sort()).toEqual([...before, "提交信息用中文。"].sort());
  repo.ok("inject");
  expect(repo.apply(`${rewrite}- 又一条。\n`).stderr).toContain("may be cut off");
});

test("a short block that comes back in its own tags changes only what the model changed", () => {
  const repo = start();
  for (const flags of [["--short"], ["--for", "Gemini"]]) {
    const { stdout } = repo.apply(repo.ok("inject", ...flags), "--json", "--prune");
    expect(JSON.parse(stdout)).toMatchObject({ changed: false, kept: [], notices: [] });
  }
  repo.apply(repo.ok("inject", "--short").replace("</memory>", "- 提交信息用中文。\n</memory>"));
  expect(repo.texts()).toContain("提交信息用中文。");
});

test("the sentence to paste back shows an operation that apply reads", () => {
  const repo = start();
  const [example] = /\{"op".*\}/.exec(repo.apply("你好").stderr) ?? [""];
  repo.apply(`\`\`\`memory\n${example.replace(/<.*>/, "日志用 JSON。")}\n\`\`\``);
  expect(repo.texts()).toContain("日志用 JSON。");
});

test.each([
  ["as written", (text) => text],
  ["as rendered", (text) => text.replaceAll("`", "")],
])("labels in a rewrite give paths and tell which entry was reworded: %s", (_, copy) => {
  const repo = start();
  const rewrite = sectionsOf(repo.ok("inject"))
    .replace(CHANNELS, MORE_CHANNELS)
    .replace("- 构建前", "- 日志用 JSON。 {2025-07-21, paths: `log/a_b.go`, `*.{yml,json}`}\n- 构建前");
  const { changes, notices } = JSON.parse(repo.apply(copy(rewrite), "--json").stdout);
  expect([changes.map(({ kind }) => kind), notices]).toEqual([["updated", "added"], []]);
  expect(pathsOf(repo, MORE_CHANNELS)).toEqual(["internal/channel/"]);
  expect(pathsOf(repo, "日志用 JSON。")).toEqual(["log/a_b.go", "*.{yml,json}"]);
});

test("a label in an operation's text gives its paths", () => {
  const repo = start();
  repo.apply(memoryBlock({ op: "add", section: "issues", text: "日志会丢。 {2025-07-21, paths: `log.go`}" }));
  expect(pathsOf(repo, "日志会丢。")).toEqual(["log.go"]);
});

test("inject names files, the start block does not, and the echo changes nothing", () => {
  const repo = start();
  repo.ok("add", "progress", "路径很怪。", "--path", "odd}`name.go");
  repo.ok("add", "progress", "路由在这里。", "--path", "app/[id]/(shop)/my page.tsx");
  const block = repo.ok("inject");
  expect(block).toContain(`${GEMINI} {paths: \`a/base.go\`}`);
  expect(hookOf(repo).start()).toContain(`${GEMINI}\n`);
  expect(JSON.parse(repo.apply(block, "--json", "--prune").stdout)).toMatchObject({ changed: false, notices: [] });
});

const summary = (text) => memoryBlock({ op: "summary", text });

test("a reply that has been overtaken changes nothing, unless it was undone or git took it away", () => {
  const repo = start();
  for (const text of ["甲。", "乙。"]) repo.apply(summary(text));
  const files = repo.files();
  expect(repo.apply(summary("甲。")).stdout).toContain("applied before");
  expect(repo.files()).toEqual(files);
  repo.ok("undo");
  repo.ok("undo");
  for (const text of ["乙。", "甲。"]) repo.apply(summary(text));
  expect(repo.texts()).toContain("甲。");
  repo.git("stash", "-u");
  repo.apply(summary("乙。"));
  expect(repo.texts()).toContain("乙。");
});

test("a purge leaves no digest of the reply", () => {
  const repo = start();
  repo.apply(summary("甲。"));
  repo.ok("purge", repo.idOf("甲。"), "--yes");
  expect(fs.readdirSync(repo.path(".claude-mem/local/history")).filter((name) => name.includes("-"))).toEqual([]);
});

test("a bare file name in paths is recalled and checked, and check's command confirms it each time", () => {
  const repo = start();
  const setLimit = (limit) => {
    repo.write("a/pool.go", `package a\n\n// idle connections limit\nconst idleLimit = ${limit}\n`);
    repo.commit();
  };
  repo.ok("add", "issues", "The idle connections limit is 30.", "--path", "pool.go");
  setLimit(30);
  repo.ok("archive", repo.idOf("idle"));
  expect(hookOf(repo).read("a/pool.go")).toContain("limit is 30");
  expect(repo.json("search", "--path", "a/pool.go")[0].paths).toEqual(["pool.go"]);
  repo.ok("restore", repo.idOf("idle", "--archived"));
  repo.commit();
  for (const limit of [50, 70]) {
    repo.write("a/pool.go", `package a\n\nvar cap${limit} = ${limit} // idle connections limit ${"!".repeat(limit)}\n`);
    repo.commit();
    const { stdout, stderr } = repo.run(["check"]);
    const [, command] = /a\/pool.go.*`(echo .*apply)`/.exec(stdout + stderr) ?? [];

    const confirm = memoryBlock({ op: "confirm", id: repo.idOf("idle") });
    expect((limit === 50 ? repo.exec("sh", ["-c", command]) : repo.apply(confirm)).stdout).toContain("confirmed");
    repo.commit();
  }
  repo.git("mv", "a/pool.go", "a/conns.go");
  repo.commit();
  expect(repo.run(["check", "--json"]).stdout).toContain("stale-path");
});

test("the block speaks of older entries only if some have aged", () => {
  const repo = start();
  for (const day of ["一", "二", "三", "四", "五"]) {
    repo.ok("summary", `周${day}的摘要。`);
    repo.commit();
  }
  expect(repo.read().match(/\(archive\//g).length).toBeGreaterThan(3);
  expect(repo.ok("inject")).not.toContain("claude-mem search");
  repo.ok("archive", repo.idOf(KEYS));
  expect(repo.ok("inject")).toContain("更早的条目已归档");
});

test("Chinese help, hints and receipts are Chinese throughout", () => {
  const repo = start();
  expect(repo.run(["--help"], CHINESE).stdout).toMatch(/^用法：claude-mem \[选项\] \[命令\]\n/);
  expect(repo.run(["add", "约定", "x"], CHINESE).stderr).toContain("关键约定");
  repo.apply(summary("甲。"));
  expect(repo.run(["undo"], CHINESE).stdout).toContain("已撤销上一次 apply，以下改动已还原：");
  expect(repo.ok("inject", "--short", "--budget", "90")).toMatch(/以下章节有 \d 条未显示，其他章节另有 4 条，见/);
});

test("an undated entry that ends in a comment comes back from inject unchanged", () => {
  const repo = tempRepo({ memory: memoryWith({ issues: "- Pages start with <!-- build --> <!-- a note -->" }) });
  expect(repo.apply(repo.ok("inject"), "--prune").stdout).toBe(".claude-mem/memory.md: no change\n");
});
