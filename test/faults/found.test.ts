// Faults at one exact place, which a sample of the campaign would seldom meet.
import { expect, test } from "vitest";
import { hookOf } from "../support/hook.js";
import { BIN, MEMORY } from "../support/repo.js";
import { at, project } from "../support/worktrees.js";
import { TYPED } from "./interrupt.js";
import { listChangeFiles, teamRepo } from "./team.js";

test("status counts the change files that hold archived entries", () => {
  const repo = teamRepo();
  repo.ok("remove", repo.idOf("npm"));
  expect(repo.ok("status")).toContain("1 entry in 1 file");
  repo.ok("resolve", "--fold");
  for (const part of ["Port", "cents"]) {
    repo.ok("remove", repo.idOf(part));
    repo.commit();
  }
  expect(repo.json("status").archive).toEqual({ entries: 3, files: 3 });
  repo.ok("restore", repo.idOf("npm", "--archived"));
  expect(repo.json("status").archive).toEqual({ entries: 2, files: 2 });
});

/** Runs the CLI with `script` called once, before the first call of `fs[name]` on a path that matches `pattern`. */
function runWith(repo, args, name, pattern, script) {
  const preload = `${repo.top}/preload.cjs`;
  repo.write(
    preload,
    `const fs = require("node:fs"), original = fs.${name};
    fs.${name} = (...args) => {
      if (args.slice(0, 2).some((path) => typeof path === "string" && ${pattern}.test(path))) {
        fs.${name} = original;
        ${script};
      }
      return original(...args);
    };`,
  );
  return repo.exec(process.execPath, ["--require", preload, BIN, ...args]);
}
const typeInto = (file) => `fs.appendFileSync(${JSON.stringify(file)}, "\\n- ${TYPED}\\n")`;

const PLACES = { "is replaced": /changes.\d+-\w+\.md$/, "has been read": /change-documents/ };

test.each([
  ["write", "is replaced", "renameSync"],
  ["write", "has been read", "renameSync"],
  ["fold", "is replaced", "unlinkSync"],
  ["fold", "has been read", "renameSync"],
])("a %s keeps what an editor saves just as a change file %s", (kind, place, name) => {
  const repo = teamRepo();
  repo.ok("add", "issues", "Begun");
  if (kind === "fold") repo.write(".claude-mem/config.json", "{}");
  const save = typeInto(`.claude-mem/${listChangeFiles(repo)[0]}`);
  expect(runWith(repo, ["add", "issues", "Fresh"], name, PLACES[place], save)).toMatchObject({ status: 0 });
  expect(repo.texts("issues")).toEqual(["Begun", TYPED, "Fresh"]);
});

test("an undo that dies once it has reversed a committed change file counts as done", () => {
  const repo = teamRepo();
  repo.ok("add", "issues", "Begun");
  repo.commit();
  expect(runWith(repo, ["undo"], "renameSync", /undone\.json$/, "process.kill(process.pid, 9)").signal).toBe("SIGKILL");
  expect(repo.run(["undo"]).stderr).toContain("nothing to undo");
  expect(repo.texts("issues")).toEqual([]);
});

test("a fold that can neither go on nor go back is finished by the next write", () => {
  const repo = teamRepo();
  repo.ok("add", "issues", "Begun");
  const fill = `(fs.writeFileSync = () => { throw Object.assign(new Error("full"), { code: "ENOSPC" }); })()`;
  expect(runWith(repo, ["resolve", "--fold"], "renameSync", /\.folded$/, fill).stderr).toContain("disk is full");
  repo.ok("add", "issues", "Next");
  repo.ok("undo");
  expect([listChangeFiles(repo), repo.texts("issues")]).toEqual([[], ["Begun"]]);
});

test("an undo that fails returns nothing to the inbox", () => {
  const repo = project();
  at(repo, repo.dir).propose("Proposed");
  repo.ok("review", "--accept-all");
  expect(runWith(repo, ["undo"], "renameSync", /undoing\.json$/, typeInto(MEMORY)).stderr).toContain("edited after");
  expect(repo.json("inbox")).toEqual([]);
});

test.each(["over", "target", "source", "time"])("a proposal whose %s is no text is still reviewed", (field) => {
  const repo = project();
  const operation = field === "over" ? { op: "summary" } : { op: "update", id: repo.idOf("3000") };
  const proposal = { operation: { ...operation, text: "Port 8080" }, [field]: { toString: 1 } };
  repo.write(".git/claude-mem/.inbox/000000000000001-000000000001.json", JSON.stringify(proposal));
  expect(repo.ok("inbox")).toContain("Port 8080");
  repo.ok("review", "--accept-all");
  expect(repo.texts()).toContain("Port 8080");
});

test("the start block tells of archived entries that only change files hold", () => {
  const repo = teamRepo();
  const note = "Older entries are archived";
  repo.ok("remove", repo.idOf("Port"));
  repo.ok("archive", repo.idOf("npm"));
  expect(hookOf(repo).start()).toContain(note);
  repo.ok("restore", repo.idOf("npm", "--archived"));
  expect(repo.ok("inject")).not.toContain(note);
});

test("a write that folds erases the purged copies that have come back, and can be undone", () => {
  const repo = teamRepo();
  const texts = ["Quibble is the landlord.", "Quibble was late."];
  repo.ok("add", "issues", texts[1]);
  repo.ok("remove", repo.idOf("late"));
  repo.ok("resolve", "--fold");
  repo.ok("add", "overview", texts[0]);
  const ids = [repo.idOf("landlord"), repo.idOf("late", "--archived")];
  // As if a teammate's purge had been merged.
  for (const id of ids) repo.write(`.claude-mem/purged/${id}-a`, "");
  repo.write(".claude-mem/config.json", "{}");
  at(repo, repo.dir).propose("Fresh");
  const { notices } = repo.json("add", "progress", "Next", "--dry-run");
  expect(notices).toContain("This also erases 2 purged copies that a merge brought back.");
  const { stdout, stderr } = repo.run(["review", "--accept-all"]);
  expect(stdout + stderr).toContain("erases 2 purged copies");
  expect([repo.read().includes("Fresh"), listChangeFiles(repo)]).toEqual([true, []]);
  repo.ok("undo");
  expect(repo.exec("grep", ["-rl", "Quibble", ".claude-mem", repo.home]).stdout).toBe("");
  repo.ok("check");
});

test.each([
  ["existsSync", /purged$/],
  ["readdirSync", /changes$/],
  ["readFileSync", /change-documents/],
])("a reader that a fold passes at %s of %s misses nothing", (name, pattern) => {
  const repo = teamRepo();
  repo.ok("add", "issues", "Begun");
  const fold = `require("node:child_process").execFileSync("claude-mem", ["resolve", "--fold"])`;
  expect(runWith(repo, ["list"], name, pattern, fold).stdout).toContain("Begun");
  expect(listChangeFiles(repo)).toEqual([]);
});
