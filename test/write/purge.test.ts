import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { memoryBlock, memoryWith } from "../support/memory.js";
import { MEMORY, tempRepo } from "../support/repo.js";

const project = (sections = {}) => tempRepo({ memory: memoryWith(sections), git: false });
const holders = (repo, word) => repo.exec("grep", ["-rl", word, repo.top]).stdout.split("\n").filter(Boolean);
const add = (text) => ({ op: "add", section: "issues", text });
const propose = (repo, ...operations) =>
  repo.run(["hook"], {
    input: JSON.stringify({
      hook_event_name: "Stop",
      session_id: "a",
      last_assistant_message: memoryBlock(...operations),
    }),
  });
const cachesOf = (repo) => path.join(repo.home, ".cache/claude-mem-md");

test.each([1, 12])("purging %i entries erases their other spellings from the history", (count) => {
  const repo = project();
  const apply = (spell) =>
    repo.run(["apply", "--yes"], { input: memoryBlock(...Array.from({ length: count }, (_, n) => add(spell(n)))) });
  apply((n) => `ＺＥＢＲＡ  number ${n} is late.`);
  repo.ok("undo");
  apply((n) => `zebra number ${n} is late`);
  expect(holders(repo, "ＺＥＢＲＡ")).not.toEqual([]);
  repo.ok("purge", ...repo.json("list").map(({ id }) => id), "--yes");
  expect([...holders(repo, "ＺＥＢＲＡ"), ...holders(repo, "zebra")]).toEqual([]);
});

test.each([
  ["Deploy on Fridays", "Deploy on Fridays only after 16:00"],
  ["周五发布", "周五发布之前先备份"],
])("purging %s leaves what merely holds its words, and says so", (text, longer) => {
  const repo = project();
  propose(repo, add(text), add(`${longer}, says ops`), { op: "summary", text: `- ${text}\n- Fixed the cart` });
  repo.ok("add", "progress", longer);
  repo.ok("add", "conventions", text);
  repo.write(".claude-mem/local/drop/mine.md", `Notes: ${text}.`);
  const before = repo.json("inbox").map(({ candidate }) => candidate.slice(0, 6));
  const id = repo.idOf(text, "conventions");
  expect(repo.ok("purge", id, "--dry-run")).toContain(`Would remove from the inbox: the proposal ${before[0]}`);
  expect(repo.json("inbox")).toHaveLength(3);

  const receipt = repo.ok("purge", id, id.slice(0, 6), "--yes");
  expect(repo.json("inbox").map((proposal) => proposal.text)).toEqual([`${longer}, says ops`, "Fixed the cart"]);
  expect(repo.json("log").flatMap(({ changes }) => changes.map(({ entry }) => entry.text))).toEqual([longer]);
  expect(repo.read(".claude-mem/local/drop/mine.md")).toBe(`Notes: ${text}.`);
  for (const named of [...before, ".claude-mem/local/drop/mine.md"]) expect(receipt).toContain(named);
});

test("an entry that is only in an undone write is purged, and other writes can still be undone", () => {
  const repo = project();
  repo.ok("add", "issues", "Carts time out");
  const [{ entry }] = repo.json("add", "issues", 'The "Quokka" deal\nis off').changes;
  repo.ok("search", "deal");
  repo.ok("undo");
  expect(repo.ok("purge", entry.id.slice(0, 6), "--yes")).toContain("purged");
  expect(holders(repo, "Quokka")).toEqual([]);
  expect(repo.run(["purge", entry.id, "--yes"]).stderr).toContain("No entry has the id");
  repo.ok("undo");
  expect(repo.texts()).toEqual([]);
});

test("an entry that was typed and deleted by hand is purged from the history's copies of the file", () => {
  const repo = project({ issues: "- The Quokka deal\n  is off" });
  const id = repo.idOf("Quokka");
  repo.ok("add", "progress", "Carts work");
  repo.write(MEMORY, memoryWith({ progress: "- Carts work" }));
  repo.ok("purge", id, "--yes");
  expect(holders(repo, "Quokka")).toEqual([]);
});

test("a proposal is purged by its id, also once an undo has returned it", () => {
  const repo = project();
  propose(repo, add("The Quokka deal is off"), add("Carts time out"));
  const [{ candidate }] = repo.json("inbox");
  repo.ok("review", "--accept-all");
  repo.ok("undo");
  expect(repo.ok("purge", candidate, "--yes")).toContain("inbox");
  expect(holders(repo, "Quokka")).toEqual([]);
  expect(repo.json("inbox").map(({ text }) => text)).toEqual(["Carts time out"]);
});

test("the log keeps the other wording of an update", () => {
  const repo = project({ issues: "- The Quokka deal is off" });
  const id = repo.idOf("Quokka");
  repo.ok("update", id, "A deal is off");
  repo.ok("purge", id, "--yes");
  expect(holders(repo, "Quokka")).toEqual([]);
  expect(repo.ok("log")).toContain("A deal is off");
});

test.each([
  ["nothing", () => {}],
  ["a link", (repo, moved) => fs.symlinkSync(moved, repo.dir)],
  ["another project", (repo) => repo.write(MEMORY, memoryWith())],
])("purge reaches the cache of a project that moved and left %s behind", (_, leave) => {
  const repo = project({ issues: "- The Quokka deal is off" });
  const id = repo.idOf("Quokka");
  const cwd = path.join(repo.top, "renamed");
  fs.renameSync(repo.dir, cwd);
  leave(repo, cwd);
  repo.write(path.join(cachesOf(repo), "unowned-1a2b3c4d5/memory"), "The Quokka deal is off");
  expect(repo.run(["purge", id, "--yes"], { cwd }).status).toBe(0);
  expect(fs.readdirSync(cachesOf(repo)).filter((name) => name !== "node-compile-cache")).toEqual([]);
});

test("a cold run removes the caches of projects that are gone, and a warm one looks at none", () => {
  const repo = project();
  const others = ["gone", "alive"].map((name) => path.join(repo.top, name));
  for (const cwd of others) {
    repo.write(path.join(cwd, MEMORY), memoryWith());
    repo.run(["list"], { cwd });
  }
  repo.write(path.join(cachesOf(repo), "node-compile-cache/code"), "");
  repo.ok("list");
  fs.rmSync(others[0], { recursive: true });
  const names = () =>
    fs
      .readdirSync(cachesOf(repo))
      .map((name) => name.split("-")[0])
      .sort();
  repo.ok("list");
  expect(names()).toEqual(["alive", "gone", "node", "the project"]);
  repo.ok("add", "issues", "Carts time out");
  expect(names()).toEqual(["alive", "node", "the project"]);
});

test.each(["live", "archived"])("a secret is purged only together with its %s copy", (place) => {
  const secret = ["Xk9m", "Q2vLp7"].join("");
  const repo = project({
    issues: `- DB_PASSWORD=${secret}\n- Connect to staging with ${secret} when asked.\n- Carts time out`,
  });
  const [labelled, copy] = [repo.idOf("DB_PASSWORD"), repo.idOf("Connect")];
  if (place === "archived") repo.ok("archive", copy);
  const before = repo.read();
  const refusal = repo.run(["purge", labelled, "--yes"]);
  expect([refusal.status, repo.read()]).toEqual([1, before]);
  expect(refusal.stderr).not.toContain(secret);
  const idsIn = (output) => /claude-mem purge ([\da-f ]+)/.exec(output)[1].split(" ");
  const starts = (ids) => ids.map((id) => id.slice(0, 6));
  const findings = JSON.parse(repo.run(["check", "--json"]).stdout);
  expect(Object.keys(findings[0])).toEqual(["file", "line", "severity", "code", "message"]);
  for (const output of [refusal.stderr, findings[0].message])
    expect(starts(idsIn(output))).toEqual(starts([labelled, copy]));
  repo.ok("purge", ...idsIn(findings[0].message), "--yes");
  expect([holders(repo, secret), repo.texts()]).toEqual([[], ["Carts time out"]]);
});

test("an entry that labels the same secret, or has its plain word, does not hold up a purge", () => {
  const repo = project({
    issues: "- DB_PASSWORD=Fang@2027\n- MQ_PASSWORD=Fang@2027\n- password=marmalade\n- We sell marmalade",
  });
  repo.ok("purge", repo.idOf("DB_PASSWORD"), repo.idOf("password="), "--yes");
  expect(repo.ok("inject")).toMatch(/MQ_PASSWORD=\[secret\].*We sell marmalade/s);
});
