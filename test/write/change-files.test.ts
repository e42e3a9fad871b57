import fs from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { hookOf } from "../support/hook.js";
import { connect } from "../support/mcp.js";
import { startPage } from "../support/page.js";
import { MEMORY, tempRepo } from "../support/repo.js";

const START = `# Shop

## Overview

- A shop for used bicycles. <!-- 2026-11-01 -->

## Conventions

* Install packages with npm on every machine. <!-- 2026-11-02 #tools -->
* Prices are whole cents. <!-- 2026-11-03 -->

## Progress

- The basket is half done. <!-- 2026-11-04 -->

## Known issues

## Last session

- Worked on the basket. <!-- 2026-11-04 -->
`;
const NPM = "Install packages with npm on every machine.";
const PNPM = "Install packages with pnpm on every machine.";
const BUN = "Bun is the package manager.";

/** A project with change files on, and a git without the driver or the check. */
function team(memory = START) {
  const repo = tempRepo({ memory });
  repo.write(".claude-mem/config.json", '{"pullRequests": true}\n');
  repo.commit("Use change files");
  const changes = () => Object.keys(repo.files()).filter((name) => /^changes\/.*\.md$/.test(name));
  function branch(name, work, from = "main") {
    repo.git("checkout", "-qb", name, from);
    work();
    repo.commit(name);
    repo.git("checkout", "-q", "main");
  }
  const merge = (...names) => names.map((name) => repo.git("merge", "-q", "--no-edit", name));
  function squash(name) {
    repo.git("merge", "-q", "--squash", name);
    repo.commit(`Squash ${name}`);
  }
  function fold() {
    repo.ok("resolve", "--fold");
    repo.commit("Fold");
  }
  const entry = (part) => repo.json("list").find(({ text }) => text.includes(part));
  const archived = () => repo.json("list", "--archived").map(({ reason, text }) => `${reason}: ${text}`);
  const findings = (...args) => {
    const output = JSON.parse(repo.run(["check", "--json", ...args]).stdout);
    return output.findings ?? output;
  };
  const operate = (operation) => expect(repo.apply(JSON.stringify(operation)).status).toBe(0);
  const edit = (from, to) => {
    const script = `const fs=require("fs"),p=process.argv[2];fs.writeFileSync(p,fs.readFileSync(p,"utf8").replace(${JSON.stringify(from)},${JSON.stringify(to)}))`;
    repo.write(`${repo.top}/editor.cjs`, script);
    expect(repo.run(["edit"], { env: { EDITOR: `node ${repo.top}/editor.cjs` } }).stderr).toBe("");
  };
  return { ...repo, edit, changes, branch, merge, squash, fold, entry, archived, findings, operate };
}

describe("setup", () => {
  test("it is suggested with a remote, keeps the other settings, and turns off alone", () => {
    const repo = tempRepo({ memory: START });
    const config = '{\n\t"budget": 900\n}\n';
    repo.write(".claude-mem/config.json", config);
    expect(repo.ok("setup", "git")).not.toContain("--pull-requests");
    repo.git("remote", "add", "origin", repo.top);
    expect(repo.ok("setup", "git")).toContain("--pull-requests");
    repo.ok("setup", "git", "--pull-requests");
    expect(JSON.parse(repo.read(".claude-mem/config.json"))).toEqual({ budget: 900, pullRequests: true });
    expect(repo.ok("setup", "git")).not.toContain("--pull-requests");
    repo.ok("setup", "git", "--pull-requests", "--remove");
    expect(repo.read(".claude-mem/config.json")).toBe(config);
    expect(repo.exists(".gitattributes")).toBe(true);
  });
});

describe("one checkout", () => {
  test("a write leaves memory.md and the archive alone, and every reader sees it", () => {
    const repo = team();
    const receipt = repo.json("update", repo.idOf("npm"), PNPM);
    const [name] = repo.changes();
    expect(receipt.file).toBe(`.claude-mem/${name}`);
    expect(repo.git("status", "--porcelain")).toBe("?? .claude-mem/changes/\n");
    expect(repo.read(receipt.file).replace(/-[0-9a-f]{8}|(?<=pnpm.*)\d{4}-\d\d-\d\d | replaces:\w+/g, "")).toBe(
      `# Memory change 0001\n\n## Conventions (replaced)\n\n* ${NPM} <!-- 2026-11-02 #tools -->\n\n## Conventions (added)\n\n* ${PNPM} <!-- #tools -->\n`,
    );
    expect(repo.texts("conventions")).toEqual([PNPM, "Prices are whole cents."]);
    expect(repo.archived()).toEqual([`replaced: ${NPM}`]);
    expect(hookOf(repo).start()).toContain(PNPM);
    expect(repo.ok("export", "--json")).toContain(PNPM);
    expect(repo.ok("search", "pnpm", "--json")).toContain(name);
  });

  test("writes share a file until a commit, after which it never changes, not even by undo", () => {
    const repo = team();
    const before = repo.texts();
    repo.ok("add", "issues", "The map is slow.");
    repo.ok("update", repo.idOf("npm"), PNPM);
    repo.ok("remove", repo.idOf("cents"));
    repo.ok("pin", repo.idOf("bicycles"));
    repo.ok("add", "issues", "Undone at once.");
    repo.ok("undo");
    expect(repo.changes()).toHaveLength(1);
    repo.commit();
    for (let count = 0; count < 4; count++) repo.ok("undo");
    expect(repo.git("status", "--porcelain")).toMatch(/^\?\? .claude-mem\/changes\/0002-\w+\.md\n$/);
    expect(repo.texts().sort()).toEqual(before.sort());
    expect(repo.entry("bicycles").pinned).toBe(false);
    expect(repo.archived().sort()).toEqual(["removed: The map is slow.", `replaced: ${PNPM}`]);
  });

  test("the MCP server, watch and a chat's hook follow the files as they change", async () => {
    const repo = team();
    const { output } = repo.start(["watch", "--out", "block.md"]);
    const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 50 });
    await eventually(() => expect(output.stdout).toContain("is valid"));
    const { call } = await connect(repo);
    await call("remember", { section: "issues", text: "The map of dealers is slow." });
    await eventually(() => expect(repo.read("block.md")).toContain("map of dealers"));
    await call("forget", { id: repo.idOf("cents") });
    expect(await call("recall", { query: "cents" })).toContain("Nothing matches");
    expect(repo.read()).toBe(START);
    const file = `.claude-mem/${repo.changes()[0]}`;
    hookOf(repo).start();
    repo.write(file, repo.read(file).replace("slow", "blank"));
    expect(hookOf(repo, { session_id: "s2" }).start()).toContain("dealers is blank");
    expect(await call("recall", { query: "dealers" })).toContain("is blank");
  });

  test("a staged file takes no more writes, and a merged fold brings no filler", () => {
    const repo = team();
    repo.ok("add", "issues", "The map is slow.");
    repo.fold();
    repo.ok("remove", repo.idOf("map"));
    repo.git("add", "-A");
    repo.ok("add", "issues", "Photos are too large.");
    expect(repo.git("status", "--porcelain")).toMatch(/^A {2}\S+\n\?\? \S+\n$/);
    expect(JSON.stringify(repo.files())).not.toContain("filler");
  });

  test("nothing ages until a fold, which can be undone", () => {
    const repo = team();
    const text = (at) => `Step ${at} of the move is finished.`;
    repo.operate(Array.from({ length: 220 }, (_, at) => ({ op: "add", section: "progress", text: text(at) })));
    expect(repo.archived()).toEqual([]);
    expect(repo.ok("status")).toContain("resolve --fold");
    const before = repo.files();
    repo.ok("resolve", "--fold");
    expect(repo.changes()).toEqual([]);
    expect(repo.read().split("\n").length).toBeLessThan(200);
    expect(repo.texts("progress").length + repo.archived().length).toBe(221);
    repo.ok("undo");
    expect(repo.files()).toEqual(before);
  });

  test("with the setting off, files still apply, and a write folds them", () => {
    const repo = team();
    repo.ok("update", repo.idOf("npm"), PNPM);
    repo.write(".claude-mem/config.json", "{}");
    repo.ok("remove", repo.idOf("pnpm"));
    expect(repo.changes()).toEqual([]);
    expect(repo.texts("conventions")).toEqual(["Prices are whole cents."]);
    expect(repo.archived()).toEqual([`replaced: ${NPM}`, `removed: ${PNPM}`]);
  });

  test("an edit puts entries in a change file, and only other text in memory.md", () => {
    const repo = team();
    const { edit } = repo;
    edit("with npm", "with pnpm");
    expect(repo.read()).toBe(START);
    edit("# Shop", "# Bicycle shop");
    expect(repo.read()).toBe(START.replace("# Shop", "# Bicycle shop"));
    expect(repo.texts("conventions")).toEqual([PNPM, "Prices are whole cents."]);
  });

  test("import and check --fix write change files", () => {
    const repo = team();
    repo.write("src/old.ts", "export const basket = 1;\n");
    repo.write("CLAUDE.md", "# Rules\n\n- Never edit `src/old.ts` by hand.\n");
    repo.ok("import", "CLAUDE.md");
    repo.commit();
    repo.git("mv", "src/old.ts", "src/new.ts");
    expect(repo.findings("--staged")).toMatchObject([{ code: "stale-path", file: `.claude-mem/${repo.changes()[0]}` }]);
    repo.commit();
    repo.ok("check", "--fix");
    expect(repo.read()).toBe(START);
    expect(repo.entry("Never edit").text).toContain("src/new.ts");
  });

  test("a hand-written file applies with CRLF and a BOM; a broken one and a secret are found on their lines", () => {
    const repo = team();
    const file = ".claude-mem/changes/12-by-hand.md";
    repo.write(
      file,
      "\uFEFF# Why\r\n\r\nSee the meeting.\r\n\r\n## 已知问题与踩坑记录（added）\r\n\r\n- 地图很慢。\r\n",
    );
    expect(repo.texts("issues")).toEqual(["地图很慢。"]);
    const key = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
    repo.write(file, `## Known issues (added)\n\n- The token is ${key}\n`);
    expect(repo.ok("inject")).not.toContain(key);
    repo.git("add", "-A");
    for (const flags of [[], ["--staged"]])
      expect(repo.findings(...flags)).toMatchObject([{ file, line: 3, code: "secret" }]);
    repo.write(file, "# Note\n\n## Known issues\n\n- The map is slow.\n");
    expect(repo.run(["list"]).stderr).toContain(`${file}:3`);
    expect(repo.findings()).toMatchObject([{ file, line: 3, code: "bad-change" }]);
  });

  test("an interrupted fold is finished by the next write", () => {
    const repo = team();
    repo.ok("update", repo.idOf("npm"), PNPM);
    const [name] = repo.changes();
    const source = repo.files()[name];
    repo.ok("resolve", "--fold");
    const after = repo.files();
    const record = repo.path(".claude-mem/local/history/00000002");
    fs.renameSync(`${record}.done.json`, `${record}.writing.json`);
    fs.rmSync(repo.path(`.claude-mem/${Object.keys(after).find((file) => file.endsWith(".folded"))}`));
    repo.write(`.claude-mem/${name}`, source);
    expect(repo.texts("conventions")).toEqual([PNPM, "Prices are whole cents."]);
    repo.ok("resolve", "--fold");
    expect(repo.files()).toEqual(after);
  });
});

describe("branches", () => {
  test.each([false, true])("rival updates both show, marked, until someone picks (fold between: %s)", (folds) => {
    const repo = team();
    const id = repo.idOf("npm");
    repo.branch("a", () => repo.ok("update", id, PNPM));
    repo.branch("b", () => repo.ok("update", id, BUN));
    repo.merge("a");
    if (folds) repo.fold();
    repo.merge("b");
    for (const step of [() => {}, repo.fold]) {
      step();
      expect(repo.entry("pnpm").rivals).toEqual([repo.idOf("Bun")]);
      expect(repo.ok("inject").match(/rival version/g)).toHaveLength(2);
      const [{ code, file, line }] = repo.findings();
      expect([code, repo.read(file).split("\n")[line - 1]]).toEqual(["rival", expect.stringMatching(/pnpm|Bun/)]);
      expect(repo.archived()).toEqual([`replaced: ${NPM}`]);
    }
    repo.ok("remove", repo.idOf("Bun"));
    expect(repo.ok("inject")).not.toContain("rival");
    expect(repo.findings()).toEqual([]);
  });

  test("an update of an entry that was reworded by hand is its rival", () => {
    const repo = team();
    repo.ok("update", repo.idOf("npm"), BUN);
    repo.write(MEMORY, START.replace(NPM, PNPM));
    expect(repo.entry("Bun").rivals).toEqual([repo.idOf(PNPM)]);
  });

  test.each([
    ["rewritten", "confirm", false],
    ["rewritten", "update", true],
    ["deleted", "confirm", true],
  ])("an update of an entry that was %s by hand is marked until a %s", (edit, op, folds) => {
    const repo = team(START.replace("2026-11-03", "2026-11-02 #tools"));
    repo.ok("update", repo.idOf("npm"), BUN);
    repo.commit("Update");
    repo.write(MEMORY, repo.read(MEMORY).replace(/\* Install.*\n/, edit === "deleted" ? "" : "* 只用 Yarn。\n"));
    if (folds) repo.fold();
    // A neighbour with the same comment is no rival.
    expect(repo.entry("Prices").rivals).toBeUndefined();
    expect(repo.ok("list")).toMatch(/Bun.*rival of a hand edit/);
    expect(repo.ok("inject")).toMatch(/Bun.*may have a rival version/);
    expect(repo.findings().map(({ code }) => code)).toEqual(["rival"]);
    repo.operate({ op, id: repo.idOf("Bun"), text: op === "update" ? "Bun runs the scripts too." : undefined });
    expect(repo.ok("inject")).not.toContain("rival");
    expect(repo.findings()).toEqual([]);
  });

  test("an update that a hand edit has made too is not marked", () => {
    const repo = team();
    repo.ok("update", repo.idOf("npm"), BUN);
    repo.write(MEMORY, START.replace(NPM, BUN));
    expect(repo.findings()).toEqual([]);
  });

  /** Runs each on its own branch, so that their files apply in the order given. */
  function inOrder(repo, works, folds) {
    for (const [at, work] of works.entries()) {
      repo.branch(`b${at}`, () => {
        work();
        const [name] = repo.changes();
        fs.renameSync(repo.path(`.claude-mem/${name}`), repo.path(`.claude-mem/changes/0001-${at}.md`));
      });
    }
    for (const at of works.keys()) {
      repo.merge(`b${at}`);
      if (folds) repo.fold();
    }
  }
  const ORDERS = [
    ["forwards", false],
    ["backwards", false],
    ["forwards", true],
    ["backwards", true],
  ];

  test.each(ORDERS)("a rewording, a pin, tags and a move merge field by field (%s, folds: %s)", (order, folds) => {
    const repo = team();
    const id = repo.idOf("npm");
    const works = [
      () => repo.ok("update", id, PNPM),
      () => repo.ok("pin", id),
      () => repo.operate({ op: "update", id, text: NPM, tags: ["ci"], paths: ["package.json"] }),
      () =>
        repo.edit(
          START,
          START.replace(/\* Install.*\n/, "").replace("- A shop", `- ${NPM} <!-- 2026-11-02 #tools -->\n- A shop`),
        ),
    ];
    inOrder(repo, order === "forwards" ? works : works.reverse(), folds);
    expect(repo.json("list").filter(({ text }) => text.includes("packages"))).toMatchObject([
      { text: PNPM, section: "overview", pinned: true, tags: ["tools", "ci"], paths: ["package.json"] },
    ]);
  });

  test.each(ORDERS)(
    "an edit beats a removal, one add is kept once, and summaries all stay (%s, folds: %s)",
    (order, folds) => {
      const repo = team();
      const id = repo.idOf("npm");
      const work = (operation, tag) => () =>
        repo.operate([
          operation,
          { op: "add", section: "issues", text: "The map is slow.", tags: [tag] },
          { op: "summary", text: `Worked on ${tag}.` },
        ]);
      const works = [work({ op: "update", id, text: PNPM }, "tools"), work({ op: "remove", id }, "maps")];
      inOrder(repo, order === "forwards" ? works : works.reverse(), folds);
      expect(repo.texts("conventions").sort()).toEqual([PNPM, "Prices are whole cents."]);
      expect(repo.json("list", "issues").map(({ tags }) => tags.sort())).toEqual([["maps", "tools"]]);
      expect(repo.texts("summary").sort()).toEqual(["Worked on maps.", "Worked on tools."]);
      expect(repo.findings().filter(({ code }) => code === "rival")).toEqual([]);
    },
  );

  test("a restore on an old branch still names its record after a fold", () => {
    const repo = team();
    const id = repo.idOf("cents");
    repo.ok("archive", id);
    repo.commit();
    expect(repo.ok("search", "cents")).toContain("whole cents");
    repo.branch("old", () => repo.ok("restore", id));
    repo.fold();
    expect(repo.archived()).toEqual(["aged: Prices are whole cents."]);
    repo.merge("old");
    expect([repo.idOf("cents"), repo.archived()]).toEqual([id, []]);
    repo.fold();
    expect([repo.idOf("cents"), repo.archived(), repo.findings()]).toEqual([id, [], []]);
  });

  test("a branch carries on after its squash and a fold, and its folded file changes nothing", () => {
    const repo = team();
    repo.branch("topic", () => repo.ok("add", "issues", "The map is slow."));
    repo.squash("topic");
    repo.ok("remove", repo.idOf("map"));
    repo.fold();
    repo.git("checkout", "-q", "topic");
    repo.ok("add", "issues", "Photos are too large.");
    repo.commit();
    repo.git("checkout", "-q", "main");
    repo.squash("topic");
    expect([repo.changes().length, repo.texts("issues")]).toEqual([2, ["Photos are too large."]]);
    repo.fold();
    expect([repo.changes(), repo.archived()]).toEqual([[], ["removed: The map is slow."]]);
  });

  test("git takes no new file for a folded one that was renamed", () => {
    const repo = team();
    const long = `The map ${"is slow and heavy, ".repeat(25)}so wait.`;
    repo.ok("add", "issues", long);
    repo.commit();
    repo.branch("topic", () => repo.ok("resolve", "--fold"));
    repo.squash("topic");
    repo.branch("more", () => repo.ok("remove", repo.idOf("map")), "topic");
    repo.squash("more");
    expect(repo.texts("issues")).toEqual([]);
  });

  test.each(["check --fix", "resolve --fold"])("a purged copy that comes back is hidden, and %s erases it", (fix) => {
    const repo = team();
    const text = "The landlord is called Quibble.";
    repo.branch("old", () => repo.ok("add", "overview", text));
    repo.ok("add", "overview", text);
    repo.ok("update", repo.idOf("npm"), PNPM);
    repo.commit();
    repo.ok("pin", repo.idOf("Quibble"));
    repo.ok("purge", repo.idOf("Quibble"), repo.idOf("with npm", "--archived"), "--yes");
    expect(JSON.stringify(repo.files())).not.toMatch(/Quibble|with npm/);
    expect(repo.entry("pnpm")).toBeDefined();
    repo.commit();
    repo.merge("old");
    expect(repo.ok("inject")).not.toContain("Quibble");
    expect(repo.findings()).toMatchObject([{ code: "purged", file: expect.stringContaining("changes/"), line: 5 }]);
    repo.ok(...fix.split(" "));
    expect(repo.exec("grep", ["-rl", "Quibble", ".claude-mem"]).stdout).toBe("");
  });
});

describe("when nobody folds", () => {
  function writeMany(repo, heading) {
    for (let file = 1; file <= 14; file++) {
      const lines = Array.from({ length: 390 }, (_, at) => `- Step ${file}x${at} is done. <!-- 2026-12-01 -->\n`);
      repo.write(`.claude-mem/changes/${file}-steps.md`, `## ${heading} (added)\n\n${lines.join("")}`);
    }
  }

  test("a memory past the limit of memory.md is read, written, edited and folded", () => {
    const repo = team();
    writeMany(repo, "Progress");
    repo.ok("add", "conventions", "Dates are UTC.");
    expect(repo.json("export").entries).toHaveLength(14 * 390 + 6);
    repo.edit("whole cents", "whole pence");
    expect(repo.ok("inject", "--short")).toContain("whole pence");
    repo.ok("resolve", "--fold");
    expect(repo.read(MEMORY).split("\n").length).toBeLessThanOrEqual(201);
    expect(repo.ok("search", "3x77")).toContain("Step 3x77 is done.");
  }, 120_000);

  test("no fold or single write makes a file that is past the limit", () => {
    const repo = team();
    expect(repo.apply(JSON.stringify({ op: "add", section: "issues", text: "a b ".repeat(140_000) })).status).toBe(1);
    writeMany(repo, "Overview");
    expect(repo.run(["resolve", "--fold"]).stderr).toContain("5,000 lines");
    expect(repo.read(MEMORY)).toBe(START);
  }, 120_000);
});

describe("unfolded files", () => {
  test("another project imports the memory as its readers see it", () => {
    const [repo, other] = [team(), tempRepo()];
    repo.ok("update", repo.idOf("npm"), BUN);
    repo.ok("remove", repo.idOf("cents"));
    other.ok("init");
    other.ok("import", repo.dir);
    const texts = (...args) => other.json("list", ...args).map(({ text }) => text);
    expect(texts("conventions")).toEqual([BUN]);
    expect(texts("--archived")).toEqual(expect.arrayContaining([NPM, "Prices are whole cents."]));
  });

  test.each(["999999999", "20270102123000123456"])("a write follows a file that is numbered %s", (number) => {
    const repo = team();
    repo.write(`.claude-mem/changes/${number}-note.md`, "## Conventions (added)\n\n- Dates are local.\n");
    repo.ok("update", repo.idOf("Dates"), "Dates are UTC.");
    expect(repo.changes()).toContainEqual(expect.stringContaining(`/${BigInt(number) + 1n}-`));
    expect(repo.entry("Dates").text).toBe("Dates are UTC.");
  });

  test("the page and the library read and write through change files", async () => {
    const repo = team();
    repo.ok("update", repo.idOf("npm"), PNPM);
    repo.commit("Update");
    const page = await startPage(repo);
    await page.call("change", { operation: { op: "update", id: repo.idOf("pnpm"), text: BUN }, seen: PNPM });
    await page.call("restore", { id: repo.idOf("with npm", "--archived"), seen: NPM });
    const [{ time }] = await page.call("history");
    await page.call("undo", { time });
    expect(JSON.stringify(await page.call("archive", { page: 0 }))).toContain(NPM);
    expect((await page.call("state")).entries.map(({ text }) => text)).toContain(BUN);

    const library = new URL("../../dist/library/index.js", import.meta.url);
    const script = `const memory = await (await import("${library}")).openMemory(".");
      await memory.apply('{"op":"add","section":"issues","text":"The till is slow."}');
      console.log(await memory.systemPrompt());`;
    const { stdout } = repo.exec("node", ["--input-type=module", "-e", script]);
    for (const text of [BUN, "The till is slow."]) expect(stdout).toContain(text);
    expect(stdout).not.toContain(NPM);
    expect(repo.git("diff", "--name-only")).toBe("");
    expect(repo.changes()).toHaveLength(2);
  });

  test("undo names the change file that it writes", () => {
    const repo = team();
    repo.ok("add", "conventions", "Dates are UTC.");
    repo.commit("Add");
    expect(repo.json("undo").file).toBe(`.claude-mem/${repo.changes().sort()[1]}`);
  });
});
