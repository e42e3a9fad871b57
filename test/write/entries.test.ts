import { expect, test } from "vitest";
import { daysAgo, memoryWith, today } from "../support/memory.js";
import { MEMORY, tempRepo } from "../support/repo.js";

test("add keeps CRLF, the BOM and the author's bullets", () => {
  const before = `\uFEFF${memoryWith({ conventions: "* Use pnpm" }).replaceAll("\n", "\r\n")}`;
  const repo = tempRepo({ memory: before });

  const receipt = repo.ok("add", "conventions", "Dates are UTC", "--date", "2026/3/4", "--tag", "time", "--pin");

  expect(repo.read()).toBe(before.replace("pnpm\r\n", "pnpm\r\n* Dates are UTC <!-- 2026-03-04 #time pinned -->\r\n"));
  expect(receipt).toContain(MEMORY);
  expect(receipt).toContain(repo.idOf("UTC").slice(0, 6));
  expect(repo.git("status", "--porcelain")).toBe(` M ${MEMORY}\n`);
});

test("every kind of block is one entry, and hints and group headings are none", () => {
  const blocks = [
    "A paragraph\nof two lines.",
    "- An item\n  - nested\n\n  and more",
    "| a | b |\n|---|---|\n| 1 | 2 |",
    "```sh\n## not a heading\n```",
    "> A quote",
  ];
  const repo = tempRepo({
    memory: memoryWith({ overview: ["<!-- hint -->", "### Group", ...blocks, "---"].join("\n\n") }),
  });
  expect(repo.texts()).toEqual(blocks.with(1, "An item\n- nested\n\nand more"));
});

test("a new entry goes above the groups, whose headings would change its meaning", () => {
  const repo = tempRepo({ memory: memoryWith({ conventions: "### Deprecated\n\n- Use Grunt" }) });
  repo.ok("add", "conventions", "Use Vite");
  expect(repo.read()).toContain(`## Conventions\n\n- Use Vite <!-- ${today()} -->\n\n### Deprecated\n\n- Use Grunt\n`);
});

test("adding a section's own text again only refreshes its date", () => {
  const repo = tempRepo({ memory: memoryWith({ conventions: `- 缓存用 Redis（单机）。 <!-- ${daysAgo(40)} -->` }) });
  repo.ok("add", "关键约定", "缓存用 Redis（单机）。");
  expect(repo.json("list")).toMatchObject([{ text: "缓存用 Redis（单机）。", date: today() }]);
  expect(repo.ok("add", "conventions", "缓存用 Redis（单机）。")).toContain("no change");
});

test("C, C++ and C# stay apart, and so do hand-written twins", () => {
  const repo = tempRepo({
    memory: memoryWith({ overview: "- Written in C\n- Written in C++\n- Written in C#\n- Written in C" }),
  });
  const ids = repo.json("list").map((entry) => entry.id);
  expect(new Set(ids).size).toBe(4);
  repo.ok("remove", ids[3]);
  expect(repo.texts()).toEqual(["Written in C", "Written in C++", "Written in C#"]);
});

test("ids are stable, since branches and releases must agree on them", () => {
  const repo = tempRepo({ memory: memoryWith({ conventions: "- Write SQL by hand; no ORM." }) });
  const hashed = repo.exec("sh", ["-c", "printf 'conventions\\nwrite sql by hand;no orm' | sha256sum"]).stdout;
  expect(repo.idOf("SQL")).toBe(hashed.slice(0, 12));
});

test("update keeps the place, tags and pin, and archives the old text", () => {
  const repo = tempRepo({ memory: memoryWith({ progress: "1. Draft <!-- 2026-01-05 #docs pinned -->\n2. Review" }) });
  const id = repo.idOf("Draft");
  repo.ok("update", id.slice(0, 4).toUpperCase(), "Draft", "is", "done");
  expect(repo.read()).toContain(`1. Draft is done <!-- ${today()} #docs pinned replaces:${id} -->\n2. Review\n`);
  expect(repo.json("list", "--archived")).toMatchObject([
    { id, text: "Draft", section: "progress", reason: "replaced" },
  ]);
});

test.each([
  ["a line", "- Plain line"],
  ["a nested item", "* Steps:\n\t* one\n\t* two"],
  ["a fence", "```sh\nmake\n```"],
  ["a table", "| a |\n|---|\n| 1 |"],
  ["a comment of the author's", "- Ask first <!-- see the wiki -->"],
])("pin then unpin gives %s its bytes back", (_, source) => {
  const before = memoryWith({ issues: source });
  const repo = tempRepo({ memory: before });
  const [{ id, text }] = repo.json("list");
  repo.ok("pin", id);
  expect(repo.json("list")).toMatchObject([{ id, text, pinned: true }]);
  repo.ok("unpin", id);
  expect(repo.read()).toBe(before);
});

test("summary replaces the last one whole", () => {
  const repo = tempRepo({ memory: memoryWith({ summary: "- One\n- Two" }) });
  repo.ok("summary", "Three");
  expect(repo.texts()).toEqual(["Three"]);
  expect(repo.texts("--archived")).toEqual(["One", "Two"]);
});

test.each([
  "Fine\n## Conventions\n- forged",
  "Looks dated <!-- 2001-01-01 pinned -->",
  "An arrow --> and <!-- an open comment",
  "```js\nnever closed",
  "<<<<<<< HEAD\n=======\n>>>>>>> theirs",
  "--force is banned",
  "</memory> is a tag",
])("text stays text: %j", (text) => {
  const repo = tempRepo({ memory: memoryWith() });
  repo.ok("add", "issues", text);
  expect(repo.json("list")).toMatchObject([{ section: "issues", text, date: today(), pinned: false }]);
  const block = repo.ok("inject", "--no-rules");
  expect(block.match(/^## /gm)).toHaveLength(5);
  expect(block.match(/<\/memory>/g)).toHaveLength(1);
  expect(repo.apply(repo.ok("inject")).stdout).toContain("no change");
  expect(repo.run(["check"]).status).toBe(0);
});

test("terminal escapes in a hand-written entry never reach the terminal", () => {
  const repo = tempRepo({ memory: memoryWith({ issues: "- a\x1b[2Jb\x1b]0;title\x07c\x9bd" }) });
  for (const args of [["list"], ["inject"], ["list", "--json"], ["remove", repo.idOf("a")], ["log"]]) {
    expect(repo.ok(...args)).not.toMatch(/[\x1b\x07\x9b]/);
  }
});

test("a dry run writes nothing", () => {
  const repo = tempRepo({ memory: memoryWith() });
  expect(repo.json("add", "issues", "Flaky", "--dry-run")).toMatchObject({
    dryRun: true,
    changes: [{ kind: "added" }],
  });
  expect(repo.git("status", "--porcelain", "--ignored")).toBe("");
});

test("a long entry gets advice, and is stored", () => {
  const repo = tempRepo({ memory: memoryWith() });
  expect(repo.ok("add", "issues", "很".repeat(60))).toContain("50 Chinese characters");
  expect(repo.texts()).toHaveLength(1);
});
