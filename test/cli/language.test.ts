import { describe, expect, test } from "vitest";
import { bullets, memoryWith } from "../support/memory.js";
import { BIN, tempRepo } from "../support/repo.js";
import { hasScript, onTerminal } from "../support/terminal.js";

const CHINESE = /[\u4e00-\u9fff]/;
const columns = (text) => text.length + (text.match(/[\u3000-\u9fff\uff01-\uff60]/g)?.length ?? 0);

function chineseRepo(sections = {}) {
  const repo = tempRepo({ memory: memoryWith(sections, "zh") });
  repo.env.CMEM_LANG = "zh";
  return repo;
}

/** All that a command prints, which must be Chinese, with no three English words in a row outside of commands. */
function runInChinese(repo, args, options = {}) {
  const { stdout, stderr } = repo.run(args, options);
  const prose = (stdout + stderr).replace(/claude-mem( [-\w]+)*/g, "").replaceAll(repo.top, "");
  expect(prose, args.join(" ")).toMatch(CHINESE);
  expect(prose, args.join(" ")).not.toMatch(/error:|Usage|Options|Example|default|choices|[a-z]+ [a-z]+ [a-z]+\b/);
  return stdout + stderr;
}

describe("the user's language", () => {
  const languageOf = (repo, env, nodeFlags = []) => {
    const { stdout, status } = repo.exec(process.execPath, [...nodeFlags, BIN, "undo", "--help"], { env });
    expect(status).toBe(0);
    return CHINESE.test(stdout) ? "zh" : "en";
  };

  test.each([
    [{ CMEM_LANG: "zh", LC_ALL: "en_US.UTF-8" }, "en", "zh"],
    [{ CMEM_LANG: "en", LC_ALL: "zh_CN.UTF-8" }, "zh", "en"],
    [{ CMEM_LANG: "", LC_ALL: "en_US.UTF-8" }, "zh-CN", "zh"],
    [{ LC_ALL: "zh_CN.UTF-8" }, "en", "en"],
    [{ LC_ALL: "zh_TW.UTF-8", LC_MESSAGES: "C" }, undefined, "zh"],
    [{ LC_ALL: "C", LC_MESSAGES: "zh_CN.UTF-8" }, undefined, "en"],
    [{ LC_MESSAGES: "zh_CN.UTF-8", LANG: "en_US.UTF-8" }, undefined, "zh"],
    [{ LC_MESSAGES: "en_US.UTF-8", LANG: "zh_CN.UTF-8" }, undefined, "en"],
    [{ LANG: "zh_CN.UTF-8" }, undefined, "zh"],
    [{ LANG: "fr_FR.UTF-8" }, undefined, "en"],
  ])("with %j and the setting %s is %s", (env, language, expected) => {
    const repo = tempRepo({ git: false });
    repo.userConfig({ language });
    expect(languageOf(repo, env)).toBe(expected);
  });

  test.each(["{broken", '{"language":7}'])("is the locale's when the settings are %s", (settings) => {
    const repo = tempRepo({ memory: memoryWith() });
    repo.write(`${repo.home}/.config/claude-mem-md/config.json`, settings);
    const env = { LANG: "zh_CN.UTF-8" };
    expect(languageOf(repo, env)).toBe("zh");
    expect(repo.run(["inject"], { env })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^错误：.*config/),
    });
  });

  test.each([
    ["win32", "zh-CN", {}, "zh"],
    ["win32", "en-GB", {}, "en"],
    ["win32", "zh-CN", { CMEM_LANG: "en" }, "en"],
    ["linux", "zh-CN", {}, "en"],
  ])("on %s with the system locale %s and %j is %s", (platform, locale, env, expected) => {
    const repo = tempRepo({ git: false });
    repo.write(
      "system.cjs",
      `Object.defineProperty(process, "platform", { value: "${platform}" });
       Intl.DateTimeFormat = () => ({ resolvedOptions: () => ({ locale: "${locale}" }) });`,
    );
    expect(languageOf(repo, { LANG: "", ...env }, ["--require", repo.path("system.cjs")])).toBe(expected);
  });
});

test("help is Chinese, and wraps within the terminal under its own column", () => {
  const repo = chineseRepo();
  for (const name of "add update remove pin unpin summary edit undo log purge archive restore init complete".split(" "))
    for (const line of runInChinese(repo, [name, "--help"]).split("\n")) expect(columns(line), line).toBeLessThan(81);
  for (const line of runInChinese(repo, ["--help"]).split("\n")) expect(columns(line), line).toBeLessThan(81);
  expect(repo.ok("--help")).toMatch(/^用法：.*显示版本号.*日常使用：.*示例：/s);
  expect(repo.ok("archive", "--help")).toMatch(/^ {2}--older-than <age> {3}归档.*\n {23}\S/m);
});

test.each([
  ["lsit", /未知命令 'lsit'\n.*list/],
  ["undo --no-json", /未知选项 '--no-json'\n.*--json/],
  ["add issues", /缺少参数 'text'/],
  ["add issues 慢 --date", /缺少值/],
  ["add issues 慢 --date 1/2/3", /'1\/2\/3' 无效。.*2027-01-31/],
  ["add isues 慢", /'isues' 无效。.*issues/],
  ["log -n 0", /正整数/],
  ["undo 1 2", /应为 0 个，实际有 2 个/],
  ["init --lang fr", /可选值：en、zh/],
  ["check --staged --fix", /'--staged' 不能和 '--fix' 同时使用/],
  ["archive", /--older-than/],
])("the wrong usage `%s` is explained in Chinese", (command, message) => {
  const repo = chineseRepo();
  expect(runInChinese(repo, command.split(" "))).toMatch(message);
  expect(repo.run(command.split(" ")).status).toBe(2);
});

test.each([
  [["pni"], "error: unknown command 'pni'\n(Did you mean pin?)\n"],
  [["lig"], "error: unknown command 'lig'\n(Did you mean log?)\n"],
  [["xport"], "error: unknown command 'xport'\n(Did you mean export?)\n"],
  [["emport"], "error: unknown command 'emport'\n(Did you mean one of export, import?)\n"],
  [["zzzzzz"], "error: unknown command 'zzzzzz'\n"],
])("%j gets only the closest names", (args, stderr) => {
  expect(tempRepo({ git: false }).run(args)).toMatchObject({ status: 2, stderr });
});

test("receipts, notices and refusals are Chinese, and their columns line up", () => {
  const repo = chineseRepo({ progress: "- 支付还在开发" });
  const run = (...args) => runInChinese(repo, args);
  const screens = [run("log"), run("undo"), run("init"), run("-C", "无", "log"), run("-C", repo.home, "init")];
  screens.push(run("add", "issues", "很长".repeat(30)), run("update", repo.idOf("支付"), "支付已上线"));
  const id = repo.idOf("支付");
  for (const command of ["pin", "unpin", "archive", "restore", "purge"]) screens.push(run(command, id));
  screens.push(run("undo", "--dry-run"), run("undo"), run("log"), run("purge", id, "--yes"), run("undo"));
  screens.push(runInChinese(repo, ["edit"], { env: { EDITOR: "false" } }), run("inject", "--copy"));
  const labels = screens.join("").match(/^ {2}[-+~ ] \S+ +(?=[0-9a-f]{6} )/gm);
  expect(labels.length).toBeGreaterThan(10);
  expect(new Set(labels.map(columns))).toEqual(new Set([14]));
});

test("JSON keeps its kinds, and the files keep the memory's language", () => {
  const repo = tempRepo({ memory: memoryWith({ conventions: bullets(220) }) });
  repo.env.CMEM_LANG = "zh";
  const { changes, notices } = repo.json("add", "conventions", "Dates are UTC");
  expect(new Set(changes.map(({ kind }) => kind))).toEqual(new Set(["added", "archived"]));
  expect(notices).toEqual([expect.stringMatching(/\d+ 条约定也移入归档/)]);
  expect(Object.values(repo.files()).join("")).not.toMatch(CHINESE);
});

test("a secret that a refusal quotes is masked in Chinese too", () => {
  const reply = '```memory\n{"op":"add","section":"password=Tr0ub4dor88x","text":"慢"}\n```';
  const { status, stderr } = chineseRepo().apply(reply);
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringMatching(/没有名为.*\[secret\]/) });
  expect(stderr).not.toContain("Tr0ub4dor88x");
});

test.runIf(hasScript)("a question and its answers are Chinese", async () => {
  const repo = chineseRepo({ issues: "- 退款很慢" });
  const { screen } = await onTerminal(repo, `claude-mem purge ${repo.idOf("退款")}`, [["否", "y"]]);
  expect(screen).toContain("确定彻底删除");
  expect(screen).not.toMatch(/\b(?:Yes|No)\b/);
  expect(repo.texts()).toEqual([]);
});
