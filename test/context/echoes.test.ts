import { expect, test } from "vitest";
import { connect } from "../support/mcp.js";
import { memoryBlock, memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

const MEMORY = memoryWith({
  conventions: [
    "- Indent by four spaces. <!-- 2026-05-01 path:**/*.{py,pyi} path:tools/ -->",
    "- 金额用分存储。 <!-- 2026-05-02 -->",
    "- Build with: <!-- 2026-05-03 -->\n  ```sh\n  make\n  ```",
    "- Folders are named like {2026-01-01}",
    "- Logs are named like {2026-01-01} <!-- 2026-05-04 -->",
    "- Run the importer (⚠ slow)",
    "\n| a | b |\n|---|---|\n| 1 | 2 |",
  ].join("\n"),
  issues: "- Routes in `src/routes.ts` load twice. <!-- 2026-05-05 -->",
  summary: "- We shipped the till. <!-- 2026-05-06 -->",
});

function repoWithMark() {
  const repo = tempRepo({ memory: MEMORY });
  repo.write("src/routes.ts", "export {};\n");
  repo.commit();
  repo.git("rm", "-q", "src/routes.ts");
  repo.commit();
  // A block waits only so long for git.
  repo.run(["check"]);
  return repo;
}

test.each([
  ["as it is", (block) => block],
  ["without its frame", (block) => block.slice(block.indexOf("## "), block.indexOf("</memory>"))],
  ["without ids", (block) => block.replace(/\[[0-9a-f]{6}\]\s+/g, "")],
  ["wrapped", (block) => block.replace(", paths: ", ",\n  paths: ")],
  ["escaped", (block) => block.replace(/\{(2026-05-\d\d)\}/g, "\\{$1\\}")],
  ["as 0.1.0 printed it", (block) => block.replace(/\s+\{2026-05.*\}/g, "")],
])("a block that comes back %s changes nothing", (_, change) => {
  const repo = repoWithMark();
  expect(repo.apply(change(repo.ok("inject", "--no-rules")), "--prune")).toMatchObject({ status: 0 });
  expect(repo.read()).toBe(MEMORY);
});

test.each([[[]], [["--short"]]])("a rewrite of inject %s stores no label", (flags) => {
  const repo = repoWithMark();
  const block = repo.ok("inject", "--no-rules", ...flags).replace("four spaces", "two spaces");
  repo.apply(
    block
      .slice(block.indexOf("## "), block.indexOf("</memory>"))
      .replace(/^.*金额/m, "- Freeze on Friday (2026-06-05) {2026-06-01}\n$&"),
    "--partial",
  );
  expect(repo.texts()).toEqual(expect.arrayContaining(["Indent by two spaces.", "Freeze on Friday (2026-06-05)"]));
  expect(repo.read()).not.toMatch(/\{2026-0[56]|paths:/);
});

test("an operation stores no id, label or mark that it copied, and keeps what only looks like one", () => {
  const repo = repoWithMark();
  const line = (part) =>
    repo
      .ok("inject")
      .split("\n")
      .find((line) => line.includes(part))
      .slice(2);
  const mark = /\(⚠.*/.exec(line("Routes"))[0];
  const own = [
    "2026-06-05: froze main",
    "Freeze ends 2026-06-09",
    "Shipped (2026-06-05)",
    "[deadbeef] broke it",
    "Reindex (⚠ locks)",
    "Aliases are in {paths: [a]}",
  ];
  const { stdout } = repo.apply(
    memoryBlock(
      { op: "update", id: repo.idOf("Routes"), text: line("Routes").replace("twice", "thrice") },
      { op: "add", section: "progress", text: line("Indent").replace("Indent", "Reindented") },
      { op: "add", section: "progress", text: "已改用元。{2026-06-01}" },
      { op: "add", section: "progress", text: `Routes moved. ${mark}` },
      { op: "add", section: "progress", text: "[0a1b2c] (archived) Old till. {2020-01-01}" },
      ...own.map((text) => ({ op: "add", section: "progress", text })),
    ),
  );
  expect(repo.texts("progress")).toEqual([
    "Reindented by four spaces.",
    "已改用元。",
    "Routes moved.",
    "Old till.",
    ...own,
  ]);
  expect(repo.texts("issues")).toEqual(["Routes in `src/routes.ts` load thrice."]);
  expect(stdout).toContain("copied from the memory block");
});

test("through MCP too, a label is not stored, and a first cut is told", async () => {
  const repo = tempRepo({ memory: MEMORY });
  repo.ok("setup", "claude");
  const { call } = await connect(repo);
  await call("remember", { section: "progress", text: "The till is live. {2026-06-01} (progress)" });
  expect(repo.texts("progress")).toEqual(["The till is live."]);
  expect(await call("remember", { section: "progress", text: "Far too long. ".repeat(700) })).toContain(
    "no longer fits",
  );
});
