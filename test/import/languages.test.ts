import { expect, test } from "vitest";
import { bullets, memoryWith } from "../support/memory.js";
import { MEMORY, tempRepo } from "../support/repo.js";

const chinese = (sections = {}) => memoryWith(sections, "zh");

/** Runs a command in Chinese, and checks that outside code spans no line has three English words in a row. */
function sayInChinese(repo, ...args) {
  const { stdout, stderr } = repo.run(args, { env: { CMEM_LANG: "zh" } });
  const output = stdout + stderr;
  expect(output.replace(/`[^`\n]*`/g, "").replaceAll(repo.dir, "")).not.toMatch(/\b[a-z]+ [a-z]+ [a-z]+\b(?! server)/);
  return output;
}

test("import's tallies, notices and refusals are Chinese", () => {
  const repo = tempRepo({ memory: chinese() });
  expect(sayInChinese(repo, "import")).toContain("没有找到 CLAUDE.md");
  repo.write("a.md", "## 规范\n\n- 用 pnpm\n- 密码 password=Xk29fjq0Lm3z\n\n<!-- 备注 -->\n\n```\n未闭合\n");
  const output = sayInChinese(repo, "import", "a.md", "--yes");
  for (const part of ["2 条写入记忆、1 条放入归档", "a.md:4: 已跳过", "代码块没有闭合"]) expect(output).toContain(part);
  repo.write("b.json", '{"format":"claude-mem-md","version":2}');
  expect(sayInChinese(repo, "import", "b.json")).toContain('导出文件："version" 缺失或有误');
});

test("export's results and refusals are Chinese", () => {
  const repo = tempRepo({ memory: chinese({ conventions: "- 用 pnpm" }) });
  expect(sayInChinese(repo, "export", "--check")).toContain("导出块不存在或已过时");
  expect(sayInChinese(repo, "export")).toBe("AGENTS.md: 已写入 1 条\n");
  expect(sayInChinese(repo, "export", MEMORY)).toContain("不能导出到");
  expect(sayInChinese(repo, "export", "--global")).toContain("只能用 --json 导出");
});

test("setup git, resolve and the merge driver speak Chinese", () => {
  const repo = tempRepo({ memory: chinese({ conventions: "- 构建超时设为 10 分钟" }) });
  expect(sayInChinese(repo, "resolve")).toBe("记忆没有冲突。\n");
  for (const [branch, minutes] of Object.entries({ ours: 20, theirs: 30 })) {
    repo.git("checkout", "-qb", branch, "main");
    repo.write(MEMORY, chinese({ conventions: `- 构建超时设为 ${minutes} 分钟` }));
    repo.commit();
  }
  repo.exec("git", ["merge", "ours"]);
  expect(sayInChinese(repo, "resolve")).toContain("有 1 条双方都改过");
  for (const name of ["base", "ours", "theirs"]) repo.write(name, `${name}\n`);
  expect(sayInChinese(repo, "merge-driver", "base", "ours", "theirs")).toContain("ours 改为逐行合并");
  expect(sayInChinese(repo, "setup", "git")).toContain(".gitattributes: 已添加合并属性");
  expect(repo.run(["setup", "git", "--json"], { env: { CMEM_LANG: "zh" } }).stdout).toContain('"what":"merge driver"');
});

test.each([
  ["en", "zh", "Not shown: ", "writes this block", /^共 \d+ 条（另有 \d+ 条被省略），约 \d+ token\n$/],
  ["zh", "en", "未显示 ", "本段由", /^\d+ entries, \d+ left out, about \d+ tokens\n$/],
])("blocks of a memory in %s stay so for a user in %s", (language, user, omitted, generated, summary) => {
  const repo = tempRepo({ memory: memoryWith({ progress: bullets(20) }, language) });
  const env = { CMEM_LANG: user };
  const { stdout, stderr } = repo.run(["inject", "--budget", "100", "--no-rules"], { env });
  expect(stdout).toContain(omitted);
  expect(stdout).toBe(repo.ok("inject", "--budget", "100", "--no-rules"));
  expect(stderr).toMatch(summary);
  repo.run(["export"], { env });
  expect(repo.read("AGENTS.md")).toContain(generated);
});
