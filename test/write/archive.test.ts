import { expect, test } from "vitest";
import { bullets, daysAgo, jsonLines, memoryWith, today } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

const lineCount = (text) => text.split("\n").length - 1;

test("past 200 lines, the oldest progress moves to the archive, with an index back to it", () => {
  const progress = `- Typed without a date\n- Ancient but pinned <!-- 2001-01-01 pinned -->\n${bullets(170)}`;
  const repo = tempRepo({ memory: memoryWith({ progress, issues: bullets(15, (n) => `Bug ${n}`) }) });
  repo.ok("add", "progress", "Backdated, but just written", "--date", "2002-02-02");

  const archived = repo.json("list", "--archived");
  expect(lineCount(repo.read())).toBe(180);
  expect(archived.map((entry) => entry.text)).toEqual(archived.map((_, n) => `Step ${n} is done.`));
  expect(archived[0]).toMatchObject({ section: "progress", reason: "aged", date: daysAgo(170) });
  expect(repo.read()).toContain(`## Archive index\n\n- [${today()}](${archived[0].file}) ${archived.length} entries`);
  expect(repo.run(["check", "--strict"]).status).toBe(0);
});

test("issues follow progress, the newest three of each stay, and conventions go only as a last resort", () => {
  const repo = tempRepo({
    memory: memoryWith({
      conventions: bullets(190, (n) => `Rule ${n}`),
      progress: bullets(6),
      issues: bullets(6, (n) => `Bug ${n}`),
    }),
  });
  expect(repo.ok("summary", "Busy day")).toMatch(/last resort, \d+ conventions/);
  expect(lineCount(repo.read())).toBe(200);
  expect(repo.texts("issues")).toEqual(["Bug 3", "Bug 4", "Bug 5"]);
  expect(repo.texts("progress")).toHaveLength(3);
  expect(repo.texts("conventions", "--archived")[0]).toBe("Rule 0");
});

test("when even that is not enough, conventions stay and the receipt says what to shorten", () => {
  const repo = tempRepo({ memory: memoryWith({ overview: bullets(220), conventions: "- One rule" }) });
  expect(repo.ok("add", "conventions", "Another")).toContain('Shorten "Overview"');
  expect(repo.texts("--archived")).toEqual([]);
});

test("restore returns an entry of any shape to its section and group", () => {
  const sources = [
    "* An item <!-- 2026-01-01 #a -->\n  * nested",
    "| a | b |\n|---|---|\n| 1 | 2 |",
    "````md\n```\n## Overview\n```\n````",
    "A paragraph.",
  ];
  const repo = tempRepo({ memory: memoryWith({ issues: `### Build\n\n${sources.join("\n\n")}` }) });
  const before = repo.json("list");
  const ids = before.map((entry) => entry.id);
  repo.ok("archive", ...ids);
  expect(repo.json("list", "--archived")).toMatchObject(before);
  repo.ok("restore", ...ids);
  expect(repo.json("list")).toEqual(before);
  expect(repo.texts("--archived")).toEqual([]);
  expect(repo.read()).not.toContain("Archive index");
});

test("taking an entry out never joins its neighbours", () => {
  const repo = tempRepo({
    memory: memoryWith({ overview: "Above\n```\ncode\n```\nBelow\n\n- item\n\nmiddle\n\n    indented code" }),
  });
  repo.ok("remove", repo.idOf("```"), repo.idOf("middle"));
  expect(repo.texts()).toEqual(["Above", "Below", "item", "    indented code"]);
});

test("adding archived text brings it back", () => {
  const repo = tempRepo({ memory: memoryWith({ conventions: "- Use yarn <!-- 2026-01-01 #tools -->" }) });
  repo.ok("remove", repo.idOf("yarn"));
  expect(repo.ok("add", "conventions", "Use yarn")).toContain("restored");
  expect(repo.json("list")).toMatchObject([{ text: "Use yarn", tags: ["tools"], date: today() }]);
  expect(repo.texts("--archived")).toEqual([]);
});

test("--older-than takes dated progress and issues, unless a section is named", () => {
  const old = (text) => `- ${text} <!-- ${daysAgo(20)} -->`;
  const repo = tempRepo({
    memory: memoryWith({
      conventions: old("Rule"),
      progress: `${old("Step")}\n- Undated\n- New <!-- ${daysAgo(14)} -->`,
      issues: old("Bug"),
    }),
  });
  repo.ok("archive", "--older-than", "2w");
  expect(repo.texts()).toEqual(["Rule", "Undated", "New"]);
  repo.ok("archive", "conventions", "--older-than", "14d");
  expect(repo.texts()).toEqual(["Undated", "New"]);
});

test("a large archive rolls over, and the index stays short while reaching every file", () => {
  const repo = tempRepo({ memory: memoryWith() });
  repo.apply(
    jsonLines(...Array.from({ length: 16_000 }, (_, n) => ({ op: "add", section: "progress", text: `Item ${n}` }))),
  );
  const index = repo.read().split("## Archive index\n\n")[1];
  expect(Object.keys(repo.files()).join()).toContain(`archive/${today()}-archive-10-`);
  expect(lineCount(index)).toBe(5);
  expect(index).toContain("](archive/)");
  expect(repo.texts().length + repo.texts("--archived").length).toBe(16_000);
  repo.ok("restore", repo.idOf("Item 0", "--archived"));
  expect(repo.texts()).toContain("Item 0");
});

test("text typed below the index is kept, and reaches the model", () => {
  const repo = tempRepo({ memory: memoryWith({ progress: "- A\n- B" }) });
  repo.ok("archive", repo.idOf("A"));
  repo.write(".claude-mem/memory.md", `${repo.read()}- Appended by a script\n`);
  repo.ok("archive", repo.idOf("B"));
  expect(repo.ok("inject")).toContain("Appended by a script");
});

test("an aged entry can still be corrected or retired by its id, as after a recall", () => {
  const repo = tempRepo({ memory: memoryWith({ progress: "- Port is 80\n- Host is alpha" }) });
  const [port, host] = [repo.idOf("Port"), repo.idOf("Host")];
  repo.ok("archive", port, host);
  repo.apply(jsonLines({ op: "update", id: port, text: "Port is 443" }, { op: "remove", id: host }));
  expect(repo.json("search", "port host").map(({ text }) => text)).toEqual(["Port is 443"]);
  expect(repo.json("list", "--archived").map(({ reason }) => reason)).toEqual(["replaced", "removed"]);
});

test("a log's own dates decide what is oldest, and a lead-in outlasts its list", () => {
  const log = Array.from({ length: 190 }, (_, n) => `- ${daysAgo(n + 20)}: step ${n}`).join("\n");
  const repo = tempRepo({ memory: memoryWith({ progress: `So far:\n\n${log}` }) });
  repo.ok("add", "issues", "One more");
  expect(repo.texts("progress").slice(0, 2)).toEqual(["So far:", `${daysAgo(20)}: step 0`]);
  expect(repo.texts("--archived")[0]).toContain("step 189");
});
