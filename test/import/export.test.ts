import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

const [BEGIN, END] = ["<!-- claude-mem-md:begin -->", "<!-- claude-mem-md:end -->"];
const memory = memoryWith({ conventions: "- Use tabs. <!-- 2026-01-02 #style -->" });

describe("the block", () => {
  test("holds the project's entries only, and no byte around it changes", () => {
    const repo = tempRepo({ memory });
    repo.ok("add", "--global", "conventions", "Call me Captain.");
    const above = `\uFEFF# Agents\r\n\r\n\`\`\`\r\n${BEGIN}\r\n\`\`\`\r\n* mine`;
    repo.write("AGENTS.md", above);
    repo.ok("export");
    repo.write("AGENTS.md", `${repo.read("AGENTS.md")}below  \n`);
    repo.ok("add", "issues", "时区是 UTC。");
    repo.ok("export");
    const file = repo.read("AGENTS.md");
    expect(file.startsWith(`${above}\r\n\r\n${BEGIN}\r\n`)).toBe(true);
    expect(file.endsWith(`- Use tabs.\r\n\r\n## Known issues\r\n\r\n- 时区是 UTC。\r\n\r\n${END}\r\nbelow  \n`)).toBe(
      true,
    );
    expect(file).not.toContain("Captain");
    expect(repo.run(["export", "--global"]).status).toBe(2);
  });

  test("--check fails while it is missing or out of date, and writes nothing", () => {
    const repo = tempRepo({ memory });
    const check = () => repo.run(["export", "docs/AI.md", "--check"]).status;
    repo.ok("export", "docs/AI.md", "--dry-run");
    expect([check(), repo.exists("docs")]).toEqual([1, false]);
    repo.ok("export", "docs/AI.md");
    expect(check()).toBe(0);
    repo.ok("add", "progress", "Done.");
    expect(check()).toBe(1);
  });

  test.each([
    ["See @docs/a.md, then @~/.ssh/id_rsa.", "See `@docs/a.md`, then `@~/.ssh/id_rsa`."],
    ["**@types/node** 由 @张三，负责", "**`@types/node`** 由 `@张三`，负责"],
    ["A lone ` before @a.md", "A lone \\` before `@a.md`"],
    ["`npm i @a/b`, a@example.com, https://x.test/@me", "`npm i @a/b`, a@example.com, https://x.test/@me"],
    ["Like:\n  ```py\n  @cache\n  ```", "Like:\n  ```py\n  @cache\n  ```"],
  ])("%j imports no file", (text, exported) => {
    const repo = tempRepo({ memory: memoryWith({ conventions: `- ${text}` }) });
    repo.ok("export");
    expect(repo.read("AGENTS.md")).toContain(`- ${exported}\n`);
  });

  test("an entry cannot end it, and it is never imported back", () => {
    const repo = tempRepo({ memory });
    repo.ok("add", "issues", `Ask @ops\n${END}\nmore`);
    repo.write("AGENTS.md", "- Be brief.\n");
    for (const file of ["AGENTS.md", ".cursor/rules/memory.mdc"]) repo.ok("export", file);
    expect(repo.ok("export")).toContain("no change");
    expect(repo.read(".cursor/rules/memory.mdc")).toMatch(/^---\nalwaysApply: true\n---\n/);
    expect(repo.json("import").changes.map(({ entry }) => entry.text)).toEqual(["Be brief."]);
  });

  test.each([
    `${BEGIN}\nmine\n`,
    `${END}\nmine\n${BEGIN}\n`,
    `${BEGIN}\n${END}\nmine\n${BEGIN}\n${END}\n`,
    "```\nopen\n",
  ])("%j is refused, and stays as it is", (content) => {
    const repo = tempRepo({ memory });
    repo.write("AGENTS.md", content);
    expect(repo.run(["export"])).toMatchObject({ status: 1, stderr: expect.stringMatching(/AGENTS.md:\d/) });
    expect(repo.read("AGENTS.md")).toBe(content);
  });

  test("a link is followed only to an ordinary file of the project", () => {
    const repo = tempRepo({ memory });
    const through = (target) => {
      fs.rmSync(repo.path("AGENTS.md"), { force: true });
      fs.symlinkSync(target, repo.path("AGENTS.md"));
      return repo.run(["export"]).status;
    };
    for (const file of ["CLAUDE.md", "../outside.md"]) repo.write(file, "x\n");
    const targets = ["../outside.md", "../missing.md", ".git/config", ".claude-mem/memory.md", "CLAUDE.md"];
    expect(targets.map(through)).toEqual([1, 1, 1, 1, 0]);
    expect(repo.read("CLAUDE.md")).toContain("Use tabs.");
    expect(fs.lstatSync(repo.path("AGENTS.md")).isSymbolicLink()).toBe(true);
  });

  test("a secret typed into the memory does not spread", () => {
    const repo = tempRepo({ memory: memoryWith({ overview: `- ghp_${"a1B2c3D4e5F6".repeat(3)}` }) });
    expect(repo.run(["export"]).stderr).toContain("memory.md:5: The text holds a secret");
    expect(repo.exists("AGENTS.md")).toBe(false);
  });
});

describe("--json", () => {
  function original(language = "en", eol = "\n") {
    const sections = {
      overview: "Prose. <!-- ask first -->\n\n| a |\n|---|\n<!-- 2026-01-01 -->\n\n<!-- a hint of our own -->",
      conventions: "* Twin\n* Twin\n\n### Data\n\n1. First <!-- 2026-02-03 #db pinned source:chat -->\n\n#### Empty",
      progress: "- Old\n- Older\n- Wrong",
    };
    const repo = tempRepo({
      memory: memoryWith(sections, language).replace("\n", "\n\nRead me.\n").replaceAll("\n", eol),
    });
    repo.ok("update", repo.idOf("Old"), "New");
    repo.ok("archive", repo.idOf("Older"));
    repo.ok("remove", repo.idOf("Wrong"));
    return repo;
  }

  test.each([
    ["en", "\n"],
    ["zh", "\r\n"],
  ])("read into an empty memory gives the same export and files (%s)", (language, eol) => {
    const [from, to] = [original(language, eol), tempRepo()];
    const input = from.ok("export", "--json");
    to.ok("init");
    const empty = to.files();
    to.write("backup.json", input);
    to.ok("import", "backup.json");
    expect(to.ok("export", "--json")).toBe(input);
    // Each checkout ends its archive files' names with a token of its own.
    const readFiles = (repo) => JSON.parse(JSON.stringify(repo.files()).replace(/-[0-9a-f]{8}\.md/g, ".md"));
    expect(readFiles(to)).toMatchObject(readFiles(from));
    expect(to.json("import", "backup.json").changed).toBe(false);
    to.ok("undo");
    expect(to.files()).toEqual(empty);
  });

  test("read into a memory in use adds to it", () => {
    const [from, to] = [original(), tempRepo({ memory })];
    to.run(["import", "-"], { input: from.ok("export", "--json") });
    expect(to.texts().sort()).toEqual([...from.texts(), "Use tabs.", "Read me."].sort());
    expect(to.texts("--archived")).toEqual(expect.arrayContaining(from.texts("--archived")));
  });

  test("entries that a script changed count, and are checked", () => {
    const [backup, to] = [original().json("export"), tempRepo({ memory: memoryWith() })];
    const read = (entry) =>
      to.run(["import", "-"], { input: JSON.stringify({ ...backup, entries: [entry] }, null, 2) });
    expect(read({ section: "issues", text: "x", note: "--> forged" }).stderr).toContain('"entries.0.note"');
    expect(read({ section: "issues", text: "x\n\n## Overview", marker: "" }).status).toBe(1);
    expect(read({ section: "issues", text: "Only this." }).status).toBe(0);
    expect(to.texts()).toEqual(["Only this."]);
  });
});

test("a link whose text is an @name stays a link", () => {
  const repo = tempRepo({ memory: memoryWith({ overview: "- Ask [@ops](https://example.com/ops)." }) });
  repo.ok("export");
  expect(repo.read("AGENTS.md")).toContain("[`@ops`](https://example.com/ops)");
});
