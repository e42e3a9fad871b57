import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { bullets, memoryWith } from "../support/memory.js";
import { MEMORY, tempRepo } from "../support/repo.js";

const rules = (...texts) => `## Rules\n\n${texts.map((text) => `- ${text}\n`).join("")}`;
const [TABS, PORT, LOGS] = ["Indent with tabs.", "The dev server listens on port 3000.", "日志写到标准输出。"];
const NEW_PORT = "The dev server listens on port 4000.";

function imported(files, memory = memoryWith()) {
  const repo = tempRepo({ memory });
  for (const [name, content] of Object.entries(files)) repo.write(name, content);
  repo.ok("import");
  return repo;
}
const aged = (repo) => repo.json("list", "--archived").flatMap(({ reason, text }) => (reason === "aged" ? text : []));
const steps = (repo) => repo.json("status").next.join("\n");
const edit = (repo, from, to) => repo.write(MEMORY, repo.read().replace(from, to));

describe("a changed source", () => {
  test("updates in place, keeps a pin, retires, and is one undo", () => {
    const repo = imported({ "AGENTS.md": rules(PORT, TABS, LOGS) });
    repo.ok("pin", repo.idOf("3000"));
    const before = repo.files();
    expect(steps(repo)).not.toContain("AGENTS.md");
    repo.write("AGENTS.md", rules(NEW_PORT, TABS));
    expect(steps(repo)).toContain("claude-mem import AGENTS.md");
    const receipt = repo.json("import");
    expect(receipt.sources).toMatchObject([{ added: 0, updated: 1, retired: 1, known: 1 }]);
    expect(receipt.changes.map(({ kind }) => kind)).toEqual(["updated", "removed"]);
    expect(repo.json("list")).toMatchObject([{ text: NEW_PORT, pinned: true }, { text: TABS }]);
    expect(repo.texts("--archived").sort()).toEqual([PORT, LOGS].sort());
    expect(aged(repo)).toEqual([]);
    expect(steps(repo)).not.toContain("AGENTS.md");
    expect(repo.json("import").changed).toBe(false);
    repo.ok("undo");
    expect(repo.files()).toEqual(before);
  });

  test("retires what has aged, and brings back what the source says again", () => {
    const repo = imported({ "AGENTS.md": rules(PORT, TABS, LOGS) });
    repo.ok("archive", repo.idOf("3000"), repo.idOf("日志"));
    repo.write("AGENTS.md", rules(NEW_PORT, TABS));
    repo.ok("import");
    expect([repo.texts().sort(), aged(repo)]).toEqual([[TABS, NEW_PORT], []]);
    repo.write("AGENTS.md", rules(PORT, TABS, LOGS));
    repo.ok("import");
    expect(repo.texts().sort()).toEqual([TABS, PORT, LOGS]);
    expect(repo.texts("--archived")).toEqual([NEW_PORT]);
  });

  test.each(["update", "editor"])("leaves a rewording by %s alone, also in another clone", (way) => {
    const repo = imported({ "AGENTS.md": rules(PORT, TABS, LOGS) });
    const own = "Ask Ops which port is free.";
    if (way === "update") repo.ok("update", repo.idOf("3000"), own);
    else edit(repo, PORT, own);
    repo.ok("remove", repo.idOf("日志"));
    fs.rmSync(repo.path(".claude-mem/local"), { recursive: true });
    expect(repo.json("import").changed).toBe(false);
    expect(steps(repo)).not.toContain("AGENTS.md");
    repo.write("AGENTS.md", rules(LOGS));
    repo.ok("import");
    expect(repo.texts()).toEqual([own]);
  });

  test.each([true, false])("a line deleted in an editor stays away (committed: %s)", (isCommitted) => {
    const repo = imported({ "AGENTS.md": rules(PORT, TABS) });
    if (isCommitted) {
      repo.commit();
      fs.rmSync(repo.path(".claude-mem/local"), { recursive: true });
    }
    edit(repo, /- The dev.*\n/, "");
    repo.write("AGENTS.md", rules(PORT, TABS, LOGS));
    expect(repo.ok("import")).toContain("Left out 1 entry");
    expect(repo.texts()).toEqual([TABS, LOGS]);
  });

  test("a deleted line stays away if only a chat's archived entry is left of its commit", () => {
    const repo = imported({ "AGENTS.md": rules(TABS) });
    repo.commit();
    repo.write("AGENTS.md", rules(TABS, PORT));
    repo.ok("import");
    const operation = { op: "add", section: "progress", text: "Shipped the till", source: "claude:a1" };
    expect(repo.run(["apply", "--yes"], { input: JSON.stringify(operation) }).status).toBe(0);
    repo.commit();
    repo.ok("archive", repo.idOf("Shipped"));
    repo.commit();
    edit(repo, /- The dev.*\n/, "");
    expect(repo.ok("import")).toContain("Left out 1 entry");
    expect(repo.texts()).toEqual([TABS]);
  });

  test("an import that git took back can be repeated", () => {
    const repo = imported({ "AGENTS.md": rules(TABS) });
    repo.commit();
    repo.write("AGENTS.md", rules(TABS, PORT, LOGS));
    repo.ok("import");
    repo.git("checkout", MEMORY);
    repo.ok("import");
    expect(repo.texts()).toEqual([TABS, PORT, LOGS]);
  });

  test("so can one that was committed and then undone", () => {
    const repo = imported({ "AGENTS.md": rules(TABS) });
    repo.write("AGENTS.md", rules(TABS, PORT));
    repo.ok("import");
    repo.commit();
    repo.ok("undo");
    repo.ok("import");
    expect(repo.texts()).toEqual([TABS, PORT]);
  });

  test("a line follows its move to another heading", () => {
    const repo = imported({ "AGENTS.md": "## Next steps\n- Refunds\n- Coupons\n" });
    repo.write("AGENTS.md", "## Next steps\n- Coupons\n## Completed\n- Refunds\n");
    repo.ok("import");
    expect(repo.json("list").map(({ group, text }) => `${group}: ${text}`)).toEqual([
      "Next steps: Coupons",
      "Completed: Refunds",
    ]);
    expect(repo.json("import").changed).toBe(false);
  });

  test("a file of the same name elsewhere is another source", () => {
    const repo = imported({ "AGENTS.md": rules(TABS), "../other/AGENTS.md": rules(PORT) });
    repo.ok("import", "../other/AGENTS.md");
    repo.ok("import");
    expect(repo.texts()).toEqual([TABS, PORT]);
    repo.write("../other/AGENTS.md", rules(LOGS));
    repo.ok("import", "../other/AGENTS.md");
    expect(repo.texts()).toEqual([TABS, LOGS]);
    repo.ok("remove", "--source", "../other/AGENTS.md");
    expect(repo.texts()).toEqual([TABS]);
  });

  test("text that gave way to the exported block is not retired", () => {
    const repo = imported({ "AGENTS.md": rules(TABS, PORT) });
    repo.ok("export");
    expect(repo.json("import").changed).toBe(false);
    repo.write("AGENTS.md", repo.read("AGENTS.md").replace(rules(TABS, PORT), ""));
    expect(repo.json("import").changed).toBe(false);
  });

  test.each([
    [".claude/rules/code style.md", '".claude/rules/code style.md"'],
    [".claude/rules/$USER.md", "'.claude/rules/$USER.md'"],
  ])("a suggested command quotes %s for the shell", (name, quoted) => {
    const repo = imported({ [name]: rules(TABS) });
    repo.write(name, rules(TABS, PORT));
    expect(steps(repo)).toContain(`claude-mem import ${quoted}`);
    fs.rmSync(repo.path(name));
    expect(steps(repo)).toContain(`remove --source ${quoted}`);
    expect(repo.ok("import")).toContain(`remove --source ${quoted}`);
  });

  test("a renamed file keeps its entries, and a deleted one is noticed once", () => {
    const repo = imported({ "CLAUDE.md": rules(TABS) });
    fs.renameSync(repo.path("CLAUDE.md"), repo.path("AGENTS.md"));
    expect(repo.ok("import")).not.toContain("gone");
    expect(repo.json("list")).toMatchObject([{ text: TABS, source: "AGENTS.md" }]);
    fs.rmSync(repo.path("AGENTS.md"));
    expect(steps(repo)).toContain("remove --source AGENTS.md");
    expect(repo.ok("import")).toContain("AGENTS.md is gone");
    expect(repo.texts()).toEqual([TABS]);
    expect(steps(repo)).not.toContain("AGENTS.md");
    repo.ok("remove", "--source", "AGENTS.md");
    expect(repo.texts()).toEqual([]);
  });

  test("an entry without a stamp is retired only if git shows that the file held it", () => {
    const own = "Ask Ops which port is free.";
    const conventions = [TABS, LOGS, own].map((text) => `- ${text} <!-- source:AGENTS.md -->`).join("\n");
    const repo = tempRepo({ memory: memoryWith({ conventions }) });
    repo.write("AGENTS.md", rules(TABS, LOGS));
    repo.commit();
    repo.write("AGENTS.md", rules(TABS));
    expect(repo.ok("import")).toContain(`Kept ${repo.idOf("Ask Ops").slice(0, 6)}`);
    expect(repo.texts()).toEqual([TABS, own]);
    expect(repo.json("import").changed).toBe(false);
  });
});

test("what an earlier release kept of a file's words about itself is retired, and is no change of the source", () => {
  const repo = tempRepo({ memory: memoryWith({ conventions: "- See @AGENTS.md <!-- source:CLAUDE.md -->" }) });
  repo.write("CLAUDE.md", "See @AGENTS.md\n");
  expect(steps(repo)).not.toContain("CLAUDE.md");
  repo.ok("import");
  expect([repo.texts(), repo.texts("--archived")]).toEqual([[], ["See @AGENTS.md"]]);
  expect(repo.json("import").changed).toBe(false);
});

describe("remove --source", () => {
  test("retires live and aged entries in one write, and the file can be imported again", () => {
    const repo = imported({ "AGENTS.md": rules(TABS, PORT, LOGS, "Sign commits."), "GEMINI.md": rules("Be brief.") });
    repo.ok("archive", repo.idOf("3000"));
    repo.ok("remove", repo.idOf("日志"));
    repo.ok("update", repo.idOf("Sign"), "Sign tags.");
    const before = repo.files();
    const { changes } = repo.json("remove", "--source", "./AGENTS.md");
    expect(changes.map(({ kind, entry }) => `${kind} ${entry.text}`)).toEqual([`removed ${TABS}`, `removed ${PORT}`]);
    expect([repo.texts(), aged(repo)]).toEqual([["Sign tags.", "Be brief."], []]);
    repo.ok("undo");
    expect(repo.files()).toEqual(before);
    repo.ok("remove", "--source", "AGENTS.md");
    repo.ok("import");
    expect(repo.texts().sort()).toEqual(["Be brief.", TABS, "Sign tags.", PORT]);
  });

  test("an unknown source is refused with the known ones, and so is a call with both or neither", () => {
    const repo = imported({ "AGENTS.md": rules(TABS) });
    const { status, stderr } = repo.run(["remove", "--source", "AGENT.md"]);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/AGENT\.md[\s\S]*AGENTS\.md/)]);
    for (const args of [[], ["abc", "--source", "AGENTS.md"]])
      expect(repo.run(["remove", ...args]).stderr).toContain("either ids or --source");
  });
});

describe("room", () => {
  const advice = (count) => Array.from({ length: count }, (_, n) => `Favour small functions in part ${n}.`);
  const HARD = ["Never log a card number.", "发布前必须跑完回归测试。"];
  const learn = (repo, count) => {
    const operations = Array.from({ length: count }, (_, n) => ({ op: "add", section: "issues", text: `Trap ${n}` }));
    expect(repo.apply(JSON.stringify(operations)).status).toBe(0);
  };

  test("hard rules are conventions under any heading, and outlast advice", () => {
    const repo = imported({ "CLAUDE.md": `${rules(...advice(250))}\n## Files\n- ${HARD[0]}\n## 简介\n- ${HARD[1]}\n` });
    const conventions = repo.json("list").flatMap(({ section, text }) => (section === "conventions" ? text : []));
    expect(conventions).toEqual(expect.arrayContaining(HARD));
  });

  test("a new hard rule takes the place of advice that was imported before", () => {
    const repo = imported({ "CLAUDE.md": rules(...advice(180)) });
    const more = Array.from({ length: 30 }, (_, n) => `Never drop table t${n}.`);
    repo.write("AGENTS.md", rules(...more));
    expect(repo.json("import").lines).toBeLessThanOrEqual(200);
    expect(repo.texts()).toEqual(expect.arrayContaining(more));
  });

  test("what the source still holds leaves before anything learned, hard rules last", () => {
    const repo = imported({ "CLAUDE.md": rules(...advice(140), ...HARD) }, memoryWith({ progress: bullets(20) }));
    learn(repo, 60);
    expect(aged(repo).length).toBeGreaterThan(40);
    expect(aged(repo).filter((text) => !text.startsWith("Favour"))).toEqual([]);
  });

  test("once the source is gone, its rules are conventions like any other", () => {
    const repo = imported({ "CLAUDE.md": rules(...advice(140)) }, memoryWith({ progress: bullets(40) }));
    fs.rmSync(repo.path("CLAUDE.md"));
    learn(repo, 15);
    expect(aged(repo)).toContain("Step 0 is done.");
    expect(aged(repo).filter((text) => text.startsWith("Favour"))).toEqual([]);
  });

  test("an import into a full memory ages nothing that was there", () => {
    const base = memoryWith({ progress: bullets(1) }).split("\n").length - 1;
    const repo = imported({ "CLAUDE.md": rules(...advice(9)) }, memoryWith({ progress: bullets(200 - base) }));
    expect(aged(repo)).toEqual(advice(9));
  });
});
