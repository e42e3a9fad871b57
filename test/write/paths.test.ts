import fc from "fast-check";
import { expect, test } from "vitest";
import { emptyMetadata } from "../../src/core/metadata.js";
import { cleanPaths } from "../../src/core/paths.js";
import { formatMetadata, parseMetadata } from "../../src/format/comment.js";
import { connect } from "../support/mcp.js";
import { jsonLines, memoryBlock, memoryWith } from "../support/memory.js";
import { MEMORY, tempRepo } from "../support/repo.js";

const pathsOf = (repo, ...args) => repo.json("list", ...args).map((entry) => entry.paths);

test("add keeps paths in the comment, and they are no part of the id", () => {
  const [repo, plain] = [tempRepo({ memory: memoryWith() }), tempRepo({ memory: memoryWith() })];
  const paths = ["src/pay/", "src/**/*.{ts,tsx}", "文档/支付 说明.md", "app/[id]/page.tsx"];
  repo.ok("add", "issues", "Refunds lag.", "--date", "2027-01-02", ...paths.flatMap((path) => ["--path", path]));
  plain.ok("add", "issues", "Refunds lag.");
  expect(repo.read()).toContain(
    '<!-- 2027-01-02 path:src/pay/ path:"src/**/*.{ts,tsx}" path:"文档/支付 说明.md" path:"app/[id]/page.tsx" -->',
  );
  expect(pathsOf(repo)).toEqual([paths]);
  expect(repo.idOf("Refunds")).toBe(plain.idOf("Refunds"));
});

test("a path is stored as the project names it, and one outside it is refused", () => {
  const repo = tempRepo({ memory: memoryWith() });
  repo.write("src/a.ts", "");
  const given = [repo.path("lib/b.ts"), "lib\\c.ts", "a.ts", "../d.ts", "docs/e.md"];
  repo.run(["add", "issues", "Slow.", ...given.flatMap((path) => ["--path", path])], { cwd: repo.path("src") });
  expect(pathsOf(repo)).toEqual([["lib/b.ts", "lib/c.ts", "src/a.ts", "d.ts", "docs/e.md"]]);
  for (const path of ["/etc/hosts", "../other/a.ts", "C:\\other\\a.ts", "~/notes.md"]) {
    const { status, stderr } = repo.run(["add", "issues", "Other.", "--path", path]);
    expect([status, stderr]).toEqual([1, expect.stringContaining("not inside the project")]);
  }
  expect(repo.texts()).toEqual(["Slow."]);
});

test("an update keeps the paths unless it names some, and saying a fact again adds to them", () => {
  const repo = tempRepo({ memory: memoryWith() });
  repo.ok("add", "issues", "Slow.", "--path", "a.ts");
  repo.ok("add", "issues", "Slow.", "--path", "b.ts");
  repo.ok("update", repo.idOf("Slow"), "Slower.");
  expect(pathsOf(repo)).toEqual([["a.ts", "b.ts"]]);
  repo.apply(jsonLines({ op: "update", id: repo.idOf("Slow"), text: "Slowest.", paths: ["c.ts"] }));
  expect(pathsOf(repo)).toEqual([["c.ts"]]);
  repo.ok("archive", repo.idOf("Slow"));
  repo.ok("update", repo.idOf("Slowest", "--archived"), "--path", "d.ts");
  repo.ok("restore", repo.idOf("Slowest", "--archived"));
  expect(pathsOf(repo)).toEqual([["d.ts"]]);
  repo.ok("update", repo.idOf("Slow"), "--path", "");
  expect([repo.texts(), pathsOf(repo)]).toEqual([["Slowest."], [[]]]);
});

test("an update without a text does what `update --path` does", () => {
  const memory = memoryWith({ issues: "- Slow. <!-- 2026-11-03 #db path:a.ts -->" });
  const [repo, typed] = [tempRepo({ memory }), tempRepo({ memory })];
  const update = (fields) => repo.apply(memoryBlock({ op: "update", id: repo.idOf("Slow"), ...fields }));
  expect(update({ paths: ["./b.ts"] }).stdout).toBe(typed.ok("update", typed.idOf("Slow"), "--path", "b.ts"));
  expect(repo.files()).toEqual(typed.files());
  update({ tags: ["perf"] });
  const tagged = memory.replace("#db path:a.ts", "#db #perf path:b.ts");
  expect(repo.read()).toBe(tagged);
  for (const fields of [{}, { text: "" }, { paths: ["c.ts"], date: "2027-01-01" }, { paths: ["../c.ts"] }])
    expect(update(fields).status).toBe(1);
  expect(repo.read()).toBe(tagged);
  const id = repo.idOf("Slow");
  repo.apply(memoryBlock({ op: "update", id, paths: [] }, { op: "update", id, text: "Slower." }));
  expect([repo.texts(), pathsOf(repo)]).toEqual([["Slower."], [[]]]);
});

test("a model's paths are read in the forms that it gives them, without the example's blank", () => {
  const repo = tempRepo({ memory: memoryWith() });
  const fields = [{ paths: "a.ts, src/*.{js,ts}" }, { path: "./b.ts" }, { files: ["c.ts"] }, { paths: ["<file>"] }];
  repo.apply(
    memoryBlock(...fields.map((given, n) => ({ op: "add", section: "issues", text: `Fault ${n}.`, ...given }))),
  );
  expect(pathsOf(repo)).toEqual([["a.ts", "src/*.{js,ts}"], ["b.ts"], ["c.ts"], []]);
});

test.each([
  ["paths: src/a.ts, src/b.ts", ["src/a.ts", "src/b.ts"], undefined],
  ["Paths：src\\a.ts，Makefile", ["src/a.ts", "Makefile"], undefined],
  ["path: `./src/a.ts`, 2026/11/3, pinned, #db", ["src/a.ts"], undefined],
  ["paths:*.{c,h}, source:a.md", ["*.{c,h}"], undefined],
  ["path: ask the platform team", [], "path: ask the platform team"],
])("a typed comment, %s", (comment, paths, note) => {
  expect(parseMetadata(comment)).toMatchObject({ paths });
  expect(parseMetadata(comment).note).toBe(note);
});

test("any path comes back from its comment, and cannot close it", () => {
  const anyPath = fc.string({ unit: fc.constantFrom(...'ab/*{},，; "<>-#:\\中`.'), minLength: 1 });
  const property = fc.property(fc.array(anyPath, { maxLength: 3 }), (given) => {
    const paths = cleanPaths(given.map((path) => `x${path}x`).filter((path) => !/\.\.|^x:[/\\]/.test(path)));
    const comment = formatMetadata({ ...emptyMetadata(), paths, source: "a b" });
    expect(comment).not.toContain(">");
    expect(parseMetadata(comment)).toEqual({ ...emptyMetadata(), paths, source: "a b" });
  });
  fc.assert(property, { seed: 731, numRuns: 500 });
});

test("paths pass through MCP, an export and an import", async () => {
  const [repo, copy] = [tempRepo({ memory: memoryWith() }), tempRepo({ memory: memoryWith() })];
  const { call } = await connect(repo);
  await call("remember", { section: "issues", text: "Refunds lag.", paths: ["a.ts"] });
  await call("update", { id: repo.idOf("Refunds"), text: "Refunds lag a day.", paths: ["src/refund.ts"] });
  expect(await call("recall", { paths: ["src/refund.ts"] })).toContain("Refunds lag a day.");
  copy.write("backup.json", repo.ok("export", "--json"));
  copy.ok("import", "backup.json", "--yes");
  expect(pathsOf(copy)).toEqual([["src/refund.ts"]]);
});

test("an unedited rule of release 0.1.0 stands for today's, and an edited one gains only what it lacks", () => {
  const repo = tempRepo({ memory: memoryWith() });
  const start = (chat) =>
    repo.run(["hook"], { input: jsonLines({ hook_event_name: "SessionStart", session_id: chat, cwd: repo.dir }) })
      .stdout;
  const today = repo.ok("inject");
  const rule = MEMORY.replace("memory.md", "update_rule.md");
  repo.write(rule, repo.read(new URL("../../templates/en/update_rule-0.1.0.md", import.meta.url).pathname));
  expect(repo.ok("inject")).toBe(today);
  repo.write(rule, "Save decisions only. Never confirm.");
  expect(start("a")).toContain("one to three files");
  expect(start("b")).not.toContain("working in that code anyway");
});
