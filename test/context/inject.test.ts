import { expect, test } from "vitest";
import { bullets, memoryWith } from "../support/memory.js";
import { CHINESE, ENGLISH } from "../support/replies.js";
import { tempRepo } from "../support/repo.js";

const tokens = (text) =>
  [...text].reduce((sum, character) => sum + (/[\u3000-\u9fff\uff00-\uffef]/.test(character) ? 1 : 0.25), 0);

test("the full block has every entry with its id, no comment, and then the rule", () => {
  const repo = tempRepo({ memory: `---\nowner: platform\n---\n${ENGLISH}` });
  const { stdout, stderr } = repo.run(["inject"]);
  for (const { id, text } of repo.json("list")) expect(stdout).toContain(`[${id.slice(0, 6)}] ${text.split("\n")[0]}`);
  expect(stdout).toMatch(/^<memory>\n.*user's word wins.*\n\n---\nowner: platform[\s\S]*<\/memory>\n[\s\S]*```memory/);
  expect(stdout).not.toContain("<!--");
  expect(stderr).toMatch(/8 entries, about \d+ tokens/);
  expect(repo.ok("inject", "--no-rules")).toBe(repo.json("inject").full);
  expect(repo.git("status", "--porcelain")).toBe("");
});

test.each([
  ["en", "No project memory yet."],
  ["zh", "暂无项目记忆"],
])("an empty memory says so in %s", (language, words) => {
  const repo = tempRepo();
  repo.ok("init", "--lang", language);
  expect(repo.json("inject")).toMatchObject({
    short: expect.stringContaining(words),
    full: expect.stringContaining(words),
    omitted: [],
  });
  expect(repo.apply(repo.ok("inject")).stdout).toContain("no change");
});

test.each([
  ["en", (n) => `Rule number ${n} says something fairly wordy.`],
  ["zh", (n) => `第 ${n} 条约定说的是一件比较长的事情。`],
])("the short block in %s fits 300 tokens, keeps what is pinned, and counts the rest", (language, text) => {
  const repo = tempRepo({
    memory: memoryWith(
      {
        overview: `- ${"x".repeat(2000)}\n- Small`,
        conventions: `${bullets(60, text)}\n- Vital <!-- pinned -->`,
        progress: "- Step",
      },
      language,
    ),
  });
  const { short, omitted } = repo.json("inject", "--short");
  expect(tokens(short)).toBeLessThanOrEqual(300);
  expect(tokens(short)).toBeGreaterThan(270);
  expect(short).toMatch(new RegExp(` ${omitted.length} .*memory.md[\\s\\S]*Small[\\s\\S]*Vital`));
  expect(short.match(/^- /gm).length + omitted.length).toBe(63);
  expect(repo.json("status").shortOmits).toEqual(omitted);
  expect(repo.apply(short).stdout).toContain("no change");
});

test("a budget drops the oldest progress, then issues, and nothing else", () => {
  const repo = tempRepo({
    memory: memoryWith({
      conventions: bullets(5, (n) => `Rule ${n}`),
      progress: `- Pinned <!-- 2001-01-01 pinned -->\n${bullets(40)}`,
      issues: bullets(9, (n) => `Bug ${n}`),
    }),
  });
  const roomy = repo.json("inject", "--budget", "300");
  expect(tokens(roomy.full)).toBeLessThanOrEqual(300);
  expect(roomy.omitted.map(({ text }) => text)).toEqual(roomy.omitted.map((_, n) => `Step ${n} is done.`));
  repo.write(".claude-mem/config.json", '\uFEFF{"budget": 1}\r\n');
  const tight = repo.json("inject");
  expect(tight.omitted).toHaveLength(37 + 6);
  expect(tight.full).toMatch(/43 entries[\s\S]*Rule 0[\s\S]*Pinned/);
});

test("personal memory is labelled, has no ids, and can be left out", () => {
  const repo = tempRepo({ memory: CHINESE });
  repo.ok("inject");
  expect(repo.exists(`${repo.home}/.local/share`)).toBe(false);
  repo.ok("--global", "add", "conventions", "回答尽量简短。");
  expect(repo.ok("inject")).toMatch(/## 个人记忆.*\n\n- 回答尽量简短。/);
  expect(repo.ok("inject", "--no-personal")).not.toContain("简短。");
  repo.userConfig({ personal: false });
  repo.write(".claude-mem/config.json", '{"personal": true}');
  expect(repo.ok("inject")).not.toContain("简短。");
  expect(repo.texts("--global")).toEqual(["回答尽量简短。"]);
  expect(repo.read()).toBe(CHINESE);
});

test("status shows the sizes, the sections and a next step", () => {
  const repo = tempRepo({ memory: memoryWith({ progress: bullets(150) }) });
  expect(repo.ok("status")).toMatch(
    /162 of 200[\s\S]*progress +150 entries[\s\S]*about \d+ tokens[\s\S]*inject --copy/,
  );
});

test("a broken personal memory is left out, with a word, and the project's still works", () => {
  const repo = tempRepo({ memory: ENGLISH });
  repo.ok("init", "--global");
  repo.write(`${repo.home}/.local/share/claude-mem-md/memory.md`, `${memoryWith()}\n## Notes\n`);
  for (const args of [["inject"], ["search", "leap"]]) {
    expect(repo.run(args)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("leap days"),
      stderr: expect.stringContaining("check --fix --global"),
    });
  }
});

test("personal memory stays out of the project inside a longer text, and through import", () => {
  const repo = tempRepo({ memory: ENGLISH });
  repo.ok("add", "conventions", "I work half days on Mondays and Fridays.", "--global");
  repo.apply(JSON.stringify({ op: "summary", text: "Noted that I work half days on Mondays and Fridays." }));
  expect(repo.run(["import", "-"], { input: repo.ok("inject") })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("inject"),
  });
  expect(repo.read()).toBe(ENGLISH);
});
