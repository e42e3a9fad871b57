import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { bullets, jsonLines, memoryWith } from "../support/memory.js";
import { BIN, tempFolder, tempRepo } from "../support/repo.js";

const TOKEN = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
const list = (count, text) => Array.from({ length: count }, (_, n) => `- ${text(n)}`).join("\n");

function repoWith(files, memory = memoryWith()) {
  const repo = tempRepo({ memory });
  for (const [name, content] of Object.entries(files)) repo.write(name, content);
  return repo;
}
const placed = (repo, ...args) => repo.json("list", ...args).map(({ section, group, text }) => [section, group, text]);

const GUIDE = `# Shop

A web shop for tea.

## Code style

* Use tabs.
* Name things well:
  - no abbreviations

Never do these:

- force-push
- skip review

### SQL

| Table | Owner |
|---|---|
| orders | billing |

## Commands

Run the tests with:

\`\`\`sh
# not a heading
make test
\`\`\`

---

## Gotchas

### API

1. The sandbox sleeps at night.

## Next steps

- Refunds
`;

describe("Markdown", () => {
  test("blocks arrive whole, sorted by their headings, which they keep", () => {
    const repo = repoWith({ "CLAUDE.md": GUIDE });
    expect(repo.ok("import")).toContain("CLAUDE.md: 8 to the memory");
    expect(placed(repo)).toEqual([
      ["overview", "Shop", "A web shop for tea."],
      ["conventions", "Code style", "Use tabs."],
      ["conventions", "Code style", "Name things well:\n- no abbreviations"],
      ["conventions", "Code style", "Never do these:\n- force-push\n- skip review"],
      ["conventions", "Code style › SQL", "| Table | Owner |\n|---|---|\n| orders | billing |"],
      ["conventions", "Commands", "Run the tests with:\n```sh\n# not a heading\nmake test\n```"],
      ["progress", "Next steps", "Refunds"],
      ["issues", "Gotchas › API", "The sandbox sleeps at night."],
    ]);
    expect(repo.read("CLAUDE.md")).toBe(GUIDE);
    expect(repo.run(["check"]).status).toBe(0);
  });

  test.each([
    ["项目简介", "overview"],
    ["二、技术栈", "overview"],
    ["编码规范", "conventions"],
    ["当前进度 🚧", "progress"],
    ["目录结构", "progress"],
    ["常见问题", "issues"],
    ["コーディング規約", "conventions"],
    ["既知の問題", "issues"],
    ["Summary", "overview"],
    ["**Architecture rules**", "conventions"],
    ["Issue workflow", "conventions"],
    ["3. TROUBLESHOOTING:", "issues"],
  ])("the heading %s means %s", (heading, section) => {
    const repo = repoWith({ "AGENTS.md": `## ${heading}\n\n- x y z\n` });
    expect(repo.json("import").changes.map(({ entry }) => entry.section)).toEqual([section]);
  });

  test("a file from Windows gives the same entries", () => {
    const clean = repoWith({ "CLAUDE.md": GUIDE });
    const windows = repoWith({ "CLAUDE.md": `\uFEFF${GUIDE.replaceAll("\n", "\r\n")}` });
    for (const repo of [clean, windows]) repo.ok("import");
    expect(windows.read()).toBe(clean.read());
  });

  test("the same words under two headings are two entries", () => {
    const repo = repoWith({ "CLAUDE.md": "## Rules\n### Server\n- Use UTC\n- Use UTC\n### Client\n- Use UTC\n" });
    repo.ok("import");
    expect(repo.json("list").map(({ group }) => group)).toEqual(["Rules › Server", "Rules › Client"]);
  });

  test("comments, front matter and empty headings are kept, but not injected; a rule's scope is", () => {
    const rule = "---\ndescription: Components\nglobs: *.tsx\n---\n<!-- ask design -->\n\n- Use hooks.\n\n## Later\n";
    const repo = repoWith({ ".cursor/rules/react.mdc": rule });
    repo.ok("import");
    expect(placed(repo)).toEqual([["conventions", "Components", "Use hooks."]]);
    expect(repo.ok("inject")).toMatch(/Use hooks.*\*\.tsx/);
    expect(repo.texts("--archived")).toEqual([
      "```yaml\ndescription: Components\nglobs: *.tsx\n```",
      "<!-- ask design -->",
      "Later",
    ]);
  });

  test("an elision line is named, and not stored", () => {
    const repo = repoWith({ "CLAUDE.md": "## Rules\n- Use tabs.\n[... the rest is unchanged ...]\n\n- No changes\n" });
    expect(repo.ok("import")).toContain("CLAUDE.md:3: Skipped");
    expect(repo.texts()).toEqual(["Use tabs.", "No changes"]);
  });

  test("a block with a secret is skipped and named, and its neighbours arrive", () => {
    const repo = repoWith({
      "CLAUDE.md": `## Rules\nKeys:\n- Rotate them.\n- CI uses ${TOKEN}\n## ${TOKEN}\n- Be kind.`,
    });
    const output = repo.ok("import");
    expect(output).toMatch(/CLAUDE.md:4: Skipped .* secret[\s\S]*CLAUDE.md:5: Skipped/);
    expect(repo.texts().sort()).toEqual(["Be kind.", "Keys:\n- Rotate them."]);
    expect(output + JSON.stringify(repo.files())).not.toContain(TOKEN);
  });

  test.each([
    ["CLAUDE.md", "- a\n\n<<<<<<< HEAD\n- b\n=======\n- c\n>>>>>>> x\n", "CLAUDE.md:3: A merge conflict"],
    ["CLAUDE.md", Buffer.from("- 规范", "utf16le"), "UTF-8"],
    ["CLAUDE.md", "x".repeat(2 ** 21 + 1), "limit of 2 MB"],
    ["memory.jsonl", '{"type":"entity","name":"a","entityType":"b","observations":[]}\n{"type":', "memory.jsonl:2:"],
    ["memory.jsonl", '{"type":"entity","name":"a","entityType":"b"}', '"observations"'],
    ["memory.jsonl", '{"name":"shop"}', "not a memory"],
  ])("a bad %s stops the whole import (%#)", (name, content, message) => {
    const repo = repoWith({ "AGENTS.md": "- Use tabs.", [name]: content });
    expect(repo.run(["import"])).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
    expect(repo.read()).toBe(memoryWith());
  });
});

describe("room", () => {
  const long = `## Changelog\n${list(100, (n) => `Release ${n}`)}\n## Endpoints\n${list(200, (n) => `GET /a/${n}`)}
## Rules\n${list(40, (n) => `Rule ${n}`)}\n`;

  test("history leaves first, then reference matter, and nothing that was there", () => {
    const repo = repoWith({ "CLAUDE.md": long }, memoryWith({ progress: bullets(60) }));
    expect(repo.json("import").lines).toBeLessThanOrEqual(180);
    const [kept, archived] = [repo.texts(), repo.texts("--archived")];
    const count = (start) => kept.filter((text) => text.startsWith(start)).length;
    expect([count("Step"), count("Rule"), count("Release")]).toEqual([60, 40, 0]);
    expect(count("GET")).toBeGreaterThan(30);
    expect(new Set([...kept, ...archived]).size).toBe(400);
  });

  test("no reference matter stays while a rule leaves", () => {
    const repo = repoWith({ "CLAUDE.md": `## Files\n- src/a.ts\n## Rules\n${list(300, (n) => `Rule ${n}`)}` });
    repo.ok("import");
    expect(repo.texts().length).toBeGreaterThan(140);
    expect(repo.texts("--archived")).toContain("src/a.ts");
  });

  test("a second import adds nothing, even what was removed or changed; one undo reverts the first", () => {
    const repo = repoWith({ "CLAUDE.md": long });
    const empty = repo.files();
    expect(repo.json("import", "--dry-run").changed).toBe(true);
    expect(repo.files()).toEqual(empty);
    repo.ok("import");
    repo.ok("undo");
    expect(repo.files()).toEqual(empty);
    repo.ok("import");
    repo.ok("remove", repo.idOf("Rule 1"));
    repo.ok("update", repo.idOf("Rule 2"), "Another rule");
    expect(repo.json("import")).toMatchObject({ changed: false, sources: [{ known: 340 }] });
  });
});

describe("sources", () => {
  test("every tool's files are found, once, and init names them", () => {
    const repo = tempRepo();
    const names = [
      "CLAUDE.md",
      "GEMINI.md",
      ".cursorrules",
      ".cursor/rules/web/a.mdc",
      ".github/copilot-instructions.md",
      ".github/instructions/a.instructions.md",
      "memory-bank/progress.md",
    ];
    for (const name of [...names, "CLAUDE.local.md", "README.md"]) repo.write(name, `- From ${name}\n- Use tabs.`);
    fs.symlinkSync("CLAUDE.md", repo.path("AGENTS.md"));
    expect(repo.run(["init"]).stderr).toMatch(/Found CLAUDE.md, .* and 2 more\.\n.*claude-mem import/);
    expect(repo.json("import").sources.map(({ file }) => file)).toEqual(names);
    expect(repo.texts().sort()).toEqual([...names.map((name) => `From ${name}`), "Use tabs."].sort());
  });

  test("a link that leaves the project is not read", () => {
    const repo = repoWith({ "../outside/notes.md": "- Private." });
    fs.symlinkSync("../outside/notes.md", repo.path("CLAUDE.md"));
    fs.symlinkSync("../outside", repo.path("memory-bank"));
    expect(repo.ok("import")).toContain("Found no CLAUDE.md");
    expect(repo.run(["import", "CLAUDE.md"]).stderr).toContain("link that leaves the project");
    repo.ok("import", path.join(repo.top, "outside/notes.md"));
    expect(repo.json("list")).toMatchObject([{ text: "Private.", source: "notes.md" }]);
  });

  test("auto memory is found from a worktree too, without notes about the user", () => {
    const repo = repoWith({});
    const folder = path.join(repo.home, ".claude/projects", repo.dir.replace(/[^a-z\d]/gi, "-"), "memory");
    const note = (name, type, body) =>
      `---\nname: ${name}\ndescription: ${body}\nmetadata:\n  type: ${type}\n---\nWhy: ${name}`;
    repo.write(`${folder}/MEMORY.md`, "- [DB](db.md) — transactions\n- [Me](me.md) — new to Go\n");
    repo.write(`${folder}/db.md`, note("Writes", "feedback", "Wrap writes in a transaction"));
    repo.write(`${folder}/me.md`, note("Me", "user", "Is new to Go"));
    repo.git("worktree", "add", "-q", "../tree");
    expect(repo.json("-C", "../tree", "import").sources).toHaveLength(3);

    expect(repo.ok("import")).toContain("import --global");
    expect(placed(repo)).toEqual([
      ["conventions", "Writes", "Wrap writes in a transaction"],
      ["conventions", "Writes", "Why: Writes"],
    ]);
    expect(JSON.stringify(repo.files())).not.toMatch(new RegExp(`new to Go|${repo.top}`));
    repo.ok("import", "--global", `${folder}/me.md`);
    expect(repo.texts("--global")).toContain("Is new to Go");
  });

  test("the MCP memory server's graph becomes sentences", () => {
    const repo = repoWith({});
    const input = jsonLines(
      { type: "entity", name: "Billing", entityType: "service", observations: ["Written in Go", `Uses ${TOKEN}`] },
      { type: "entity", name: "Queue", entityType: "decision", observations: ["Redis, not Kafka"] },
      { type: "relation", from: "Billing", to: "Queue", relationType: "reads_from" },
    );
    expect(repo.run(["import", "-"], { input }).stdout).toContain("stdin:1: Skipped");
    expect(placed(repo)).toEqual([
      ["overview", undefined, "Billing reads_from Queue"],
      ["overview", "service", "Billing: Written in Go"],
      ["conventions", "decision", "Queue: Redis, not Kafka"],
    ]);
  });

  test("another memory keeps its metadata and archive, and does not replace the summary", () => {
    const other = tempRepo({
      memory: memoryWith(
        { issues: "- 会超时 <!-- 2026-03-04 #支付 pinned -->\n- 旧的\n- （其余不变）", summary: "- 那边" },
        "zh",
      ),
    });
    other.ok("remove", other.idOf("旧的"));
    const repo = repoWith({}, memoryWith({ summary: "- Ours" }));
    repo.ok("import", other.dir);
    expect(repo.json("list")).toMatchObject([
      { section: "issues", text: "会超时", date: "2026-03-04", tags: ["支付"], pinned: true },
      { text: "Ours" },
    ]);
    expect(repo.json("list", "--archived")).toMatchObject([{ text: "那边" }, { text: "旧的", reason: "removed" }]);
  });

  test.skipIf(process.platform !== "linux").each([
    ["n", []],
    ["y", ["Use tabs."]],
  ])("a terminal gets a preview, and the answer %s counts", async (key, texts) => {
    const repo = repoWith({ "CLAUDE.md": "- Use tabs." });
    const child = spawn("script", ["-qec", `stty cols 100 rows 40; node "${BIN}" import`, "/dev/null"], {
      cwd: repo.dir,
      env: repo.env,
    });
    onTestFinished(() => void child.kill());
    let screen = "";
    child.stdout.setEncoding("utf8").on("data", (text) => {
      if (!screen.includes("Yes") && (screen + text).includes("Yes")) child.stdin.write(key);
      screen += text;
    });
    await once(child, "close");
    expect(screen).toMatch(/would be[\s\S]*Use tabs/);
    expect(repo.texts()).toEqual(texts);
  });

  test("a missing path or an empty folder is refused by name", () => {
    const repo = repoWith({});
    expect(repo.run(["import", "nope.md"]).stderr).toContain("nope.md: No such file");
    expect(repo.run(["import", tempFolder()]).stderr).toContain("holds nothing to import");
  });
});
