import { expect, test } from "vitest";
import { memoryWith } from "../support/memory.js";
import { MEMORY, tempRepo } from "../support/repo.js";

test("log lists writes, and undo walks back through them to the first bytes", () => {
  const repo = tempRepo({ memory: memoryWith({ progress: "* Old" }) });
  repo.ok("update", repo.idOf("Old"), "New");
  repo.ok("add", "issues", "Bug");
  expect(repo.json("log").map((write) => write.command)).toEqual(["add", "update"]);
  expect(repo.ok("undo")).toContain("Bug");
  repo.ok("undo");
  expect(repo.git("status", "--porcelain")).toBe("");
  expect(repo.json("log").map((write) => write.undone)).toEqual([true, true]);
  expect(repo.run(["undo"])).toMatchObject({ status: 1, stderr: expect.stringContaining("nothing to undo") });
});

test("undo refuses to overwrite a later hand edit", () => {
  const repo = tempRepo({ memory: memoryWith() });
  repo.ok("add", "issues", "Bug");
  const edited = `${repo.read()}\n- By hand\n`;
  repo.write(MEMORY, edited);
  expect(repo.run(["undo"])).toMatchObject({ status: 1, stderr: expect.stringContaining("edited after") });
  expect(repo.read()).toBe(edited);
});

test("purge needs a yes, and then leaves the text nowhere", () => {
  const repo = tempRepo({ memory: memoryWith({ progress: "- Other" }), git: false });
  repo.ok("add", "issues", 'Zanzibar "plan" leaked');
  const id = repo.idOf("Zanzibar");
  repo.ok("archive", id, repo.idOf("Other"));
  repo.ok("search", "plan");
  repo.ok("check");
  expect(repo.run(["purge", id])).toMatchObject({ status: 1, stderr: expect.stringContaining("--yes") });
  expect(repo.ok("purge", id, "--yes")).not.toContain("Zanzibar");
  expect(repo.exec("grep", ["-rli", "zanzibar", repo.dir, repo.home]).stdout).toBe("");
  expect(repo.texts("--archived")).toEqual(["Other"]);
  expect(repo.run(["undo"]).status).toBe(1);
});

const editWith = (repo, script) => repo.run(["edit"], { env: { EDITOR: `sed -i -e '${script}'` } });

test("edit saves a valid copy, and archives what it dropped", () => {
  const repo = tempRepo({ memory: memoryWith({ progress: "- Keep\n- Drop" }) });
  expect(editWith(repo, "s/Drop/Fresh/").status).toBe(0);
  expect(repo.texts()).toEqual(["Keep", "Fresh"]);
  expect(repo.texts("--archived")).toEqual(["Drop"]);
});

test.each([
  ["a lost heading", "/## Progress/d", /Progress/],
  ["a secret", "s/Keep/password=Tr0ub4dor9/", /secret/],
])("edit refuses %s, and says where the text is", (_, script, cause) => {
  const memory = memoryWith({ progress: "- Keep" });
  const repo = tempRepo({ memory });
  const { status, stderr } = editWith(repo, script);
  expect([status, repo.read()]).toEqual([1, memory]);
  expect(stderr).toMatch(cause);
  expect(repo.read(stderr.match(/your text is in (.*)/)[1])).not.toBe(memory);
});

test("edit never overwrites a write made meanwhile", () => {
  const repo = tempRepo({ memory: memoryWith() });
  const result = repo.run(["edit"], { env: { EDITOR: "claude-mem add issues Meanwhile; echo '- Mine' >>" } });
  expect(result.stderr).toContain("changed while you were editing");
  expect(repo.texts()).toEqual(["Meanwhile"]);
});

test("purge names the earlier wordings and copies that it leaves", () => {
  const repo = tempRepo({
    memory: memoryWith({ issues: "- Door code is on the mat", progress: "- Door code is under the mat" }),
  });
  const others = [repo.idOf("on the mat"), repo.idOf("under")].map((id) => id.slice(0, 6));
  repo.ok("update", others[0], "Door code is under the mat");
  const receipt = repo.ok("purge", repo.idOf("under", "issues"), "--yes");
  expect(
    receipt
      .match(/claude-mem purge (.*)/)[1]
      .split(" ")
      .sort(),
  ).toEqual(others.sort());
});
