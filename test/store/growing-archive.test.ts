import { expect, test } from "vitest";
import { entryId } from "../../src/core/id.js";
import old from "../fixtures/project-0.1.0.json";
import { hookOf } from "../support/hook.js";
import { memoryWith } from "../support/memory.js";
import { MEMORY, tempRepo } from "../support/repo.js";

const FACT = "The zeppelin exporter drops trailing commas.";
const LINE = `- ${FACT} <!-- path:src/zeppelin.ts -->`;
const ID = entryId("issues", FACT);
const project = () => tempRepo({ memory: memoryWith({ progress: "- One\n- Two\n- Three", issues: LINE }) });
const archiveFiles = (repo) => Object.keys(repo.files()).filter((name) => name.startsWith("archive/"));
const codes = (repo, ...args) => JSON.parse(repo.run(["check", "--json", ...args]).stdout).map(({ code }) => code);
const writeRecord = (repo, name, reason) =>
  repo.write(`.claude-mem/archive/${name}.md`, `## Known issues (${reason})\n\n${LINE}\n`);

let chats = 0;
/** The readers that show the fact. */
function findShowing(repo) {
  repo.write("src/zeppelin.ts", "");
  const hook = () => hookOf(repo, { session_id: `chat${++chats}` });
  const outputs = {
    list: repo.ok("list"),
    archived: repo.ok("list", "--archived"),
    export: repo.ok("export", "--json"),
    search: repo.run(["search", "zeppelin"]).stdout,
    start: hook().start(),
    prompt: hook().prompt("why does the zeppelin exporter drop trailing commas?"),
    tool: hook().read("src/zeppelin.ts"),
  };
  return Object.keys(outputs).filter((name) => outputs[name].includes("trailing commas"));
}

test("no two branches, clones or worktrees make a file of one name", () => {
  const repo = project();
  repo.git("clone", "-q", ".", "../clone");
  repo.git("worktree", "add", "-q", "../worktree");
  const archiveIn = (folder) => {
    repo.ok("-C", folder, "archive", ID);
    repo.git("-C", folder, "add", "-A");
    repo.git("-C", folder, "commit", "-qm", "Archive");
    return repo.git("-C", folder, "ls-files", ".claude-mem/archive").trim();
  };
  const names = [".", "../clone", "../worktree"].map(archiveIn);
  repo.git("checkout", "-qb", "topic", "main~");
  names.push(archiveIn("."));
  expect(new Set(names).size).toBe(4);
  for (const name of names) expect(name).toMatch(/^\.claude-mem\/archive\/\d{4}-\d\d-\d\d-archive[a-z0-9-]+\.md$/);
});

test("writes share a file until it is committed, and never change it afterwards", () => {
  const repo = project();
  for (const text of ["One", "Two"]) repo.ok("archive", repo.idOf(text));
  expect(archiveFiles(repo)).toHaveLength(1);
  repo.commit();
  repo.ok("restore", repo.idOf("One", "--archived"));
  repo.ok("remove", repo.idOf("Two", "--archived"));
  expect(archiveFiles(repo)).toHaveLength(2);
  expect(repo.git("diff", "--name-only")).toBe(`${MEMORY}\n`);
});

test("a restored entry that is then deleted by hand stays hidden", () => {
  const repo = project();
  repo.ok("archive", ID);
  expect(findShowing(repo)).toEqual(["archived", "export", "search", "prompt", "tool"]);
  repo.commit();
  repo.ok("restore", ID);
  repo.write(MEMORY, repo.read().replace(/- The zeppelin.*\n/, ""));
  expect(Object.values(repo.files()).join()).toContain(FACT);
  expect(findShowing(repo)).toEqual([]);
});

test.each(["2020-01-01", "2020-03-03"])("a removal on %s beats ageing that did not know of it", (day) => {
  const repo = tempRepo({ memory: memoryWith() });
  writeRecord(repo, "2020-02-02-archive-a0000001", "aged");
  expect(findShowing(repo)).toEqual(expect.arrayContaining(["search", "prompt", "tool"]));
  writeRecord(repo, `${day}-archive-b0000002`, "removed");
  expect(findShowing(repo)).toEqual(["archived", "export"]);
  expect(repo.json("list", "--archived")).toMatchObject([{ reason: "removed" }]);
});

/** A project in which a merge has brought a purged entry back, to the memory and to the archive. */
function withPurgedCopies() {
  const repo = project();
  const memory = repo.read();
  repo.ok("purge", "--yes", ID);
  repo.commit();
  repo.write(MEMORY, memory);
  writeRecord(repo, "2020-02-02-archive-a0000001", "aged");
  return repo;
}

test("a purged entry that comes back is shown nowhere, fails both checks, and is erased by --fix", () => {
  const repo = withPurgedCopies();
  expect(findShowing(repo)).toEqual([]);
  expect(codes(repo)).toEqual(["purged", "purged"]);
  repo.git("add", "-A");
  expect(codes(repo, "--staged")).toEqual(["purged", "purged"]);
  expect(repo.run(["check", "--staged"]).status).toBe(1);
  repo.ok("check", "--fix");
  expect(Object.values(repo.files()).join()).not.toContain("zeppelin");
  expect(codes(repo)).toEqual([]);
});

test("a write does not quote a purged copy in the index", () => {
  const repo = withPurgedCopies();
  repo.ok("archive", repo.idOf("One"));
  expect(repo.read()).not.toContain("zeppelin");
});

test("adding a purged text again lifts the purge", () => {
  const repo = withPurgedCopies();
  repo.ok("add", "issues", FACT);
  expect(repo.texts("issues")).toEqual([FACT]);
  expect(Object.keys(repo.files()).filter((name) => name.startsWith("purged"))).toEqual([]);
  expect(codes(repo)).not.toContain("purged");
});

test.each([
  ["remove", []],
  ["restore", [FACT]],
])("check warns of a live entry that a record says was removed, and %s settles it", (command, live) => {
  const repo = project();
  writeRecord(repo, "2020-02-02-archive-a0000001", "removed");
  repo.ok("check", "--fix");
  expect(repo.texts("issues")).toEqual([FACT]);
  const findings = repo.json("check");
  expect(findings).toMatchObject([{ code: "retired", severity: "warning" }]);
  expect(findings[0].message).toContain(`claude-mem ${command} ${ID.slice(0, 6)}`);
  repo.ok(command, ID);
  expect([repo.texts("issues"), codes(repo)]).toEqual([live, []]);
});

test("removing a repeated line leaves nothing to warn of", () => {
  const repo = tempRepo({ memory: memoryWith({ issues: `${LINE}\n${LINE}` }) });
  repo.ok("remove", repo.json("list")[1].id);
  expect([repo.texts(), codes(repo)]).toEqual([[FACT], []]);
});

test("an archive of 0.1.0 opens whole, and a restore leaves its file as it is", () => {
  const repo = tempRepo();
  const files = Object.entries(old.files).filter(([name]) => /^\.claude-mem\/(?:memory|archive)/.test(name));
  for (const [name, content] of files) repo.write(name, content);
  repo.commit();
  const texts = old.archived.map(({ text }) => text);
  expect(repo.texts("--archived")).toEqual(texts);
  repo.ok("restore", repo.idOf(texts.at(-1), "--archived"));
  expect(repo.texts("--archived")).toEqual(texts.slice(0, -1));
  expect(repo.git("diff", "--name-only")).toBe(`${MEMORY}\n`);
});
