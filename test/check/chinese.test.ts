import { expect, test } from "vitest";
import { HEADINGS, SECTIONS } from "../../src/core/section.js";
import { MEMORY, tempRepo } from "../support/repo.js";

const memoryIn = (language, issues) =>
  SECTIONS.map((section) => `## ${HEADINGS[language][section]}\n\n${section === "issues" ? `${issues}\n\n` : ""}`).join(
    "",
  );

function say(repo, language, ...args) {
  const { stdout, stderr } = repo.run(args, { env: { CMEM_LANG: language } });
  return stdout + stderr;
}

/** Once commands are taken out, no three English words follow each other. */
function expectChinese(output, ...parts) {
  for (const part of parts) expect(output).toContain(part);
  expect(output.replace(/`.*?`|claude-mem .*/g, "")).not.toMatch(/[a-z]{2,} [a-z]+ [a-z]{2,}/i);
}

test("check speaks Chinese, keeps its codes, and shares its cache between the languages", () => {
  const repo = tempRepo({ memory: memoryIn("zh", "- 入口在 src/a.ts\n- 端口是 80\n- 端口是 80 <!-- 3/4/5 -->") });
  repo.write("src/a.ts", "export {};\n");
  repo.write(".claude-mem/config.json", '{"颜色": 1}');
  repo.commit();
  repo.git("mv", "src/a.ts", "src/b.ts");
  expectChinese(
    say(repo, "zh", "check"),
    "警告：已暂存的改动把 src/a.ts 改名为 src/b.ts",
    "行重复",
    "已忽略设置项",
    "0 个错误",
  );
  const codes = (language) => JSON.parse(say(repo, language, "check", "--json")).map(({ code }) => code);
  expect(codes("zh")).toEqual(codes("en"));

  repo.ok("archive", repo.idOf("入口"));
  const archive = `.claude-mem/${repo.json("list", "--archived")[0].file}`;
  repo.write(archive, repo.read(archive).replace("入口在 src/a.ts", "password=Tr0ub4dor9"));
  expect(say(repo, "en", "check")).toContain("A secret is here");
  const output = say(repo, "zh", "check");
  expectChinese(output, "错误：这里有密码");
  expect(output).toMatch(/`claude-mem purge [0-9a-f]{12}` 彻底删除/);
  expect(output).not.toContain("[secret]");
});

test("search, list and status speak Chinese, in columns that line up", () => {
  const repo = tempRepo({ memory: memoryIn("zh", "- 退款会超时 <!-- 2026-01-05 pinned -->") });
  expectChinese(say(repo, "zh", "search", "退款", "--explain"), "记忆 · issues", "得分", "命中：退款");
  expectChinese(say(repo, "zh", "search", "发票"), "没有匹配的条目");
  expectChinese(say(repo, "zh", "list"), "已固定");
  expectChinese(say(repo, "zh", "list", "--archived"), "没有条目");
  expectChinese(say(repo, "zh", "status"), "\n  issues       1 条\n", "\n  归档         空\n", "开始对话");
  for (const command of ["search", "list", "status", "check"])
    expect(say(repo, "zh", command, "--help")).toMatch(/^(?:在记忆|列出条目|查看记忆|检查记忆)/m);
});

test("the store's and git's refusals are Chinese", () => {
  const repo = tempRepo({ git: false });
  expectChinese(say(repo, "zh", "list"), "都没有 .claude-mem/memory.md");
  expectChinese(say(repo, "zh", "check", "--staged"), "不在 git 仓库里");
  repo.write(MEMORY, memoryIn("zh", "- 退款会超时"));
  repo.write(".claude-mem/config.json", '{"budget": 0}');
  expectChinese(say(repo, "zh", "status"), '设置项 "budget" 必须是大于 0 的数字');
});

test.each([
  ["en", "zh", "src/a.ts no longer exists"],
  ["zh", "en", "src/a.ts 已不存在"],
])("a stale path's mark follows the memory's language, %s, and not the user's", (language, users, mark) => {
  const repo = tempRepo({ memory: memoryIn(language, "- src/a.ts leaks") });
  repo.write("src/a.ts", "export {};\n");
  repo.commit();
  repo.git("rm", "-q", "src/a.ts");
  repo.commit();
  expect(say(repo, users, "inject")).toContain(mark);
});
