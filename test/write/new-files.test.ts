import fs from "node:fs";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { hookOf } from "../support/hook.js";
import { memoryBlock, memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

function withChangeFiles() {
  const repo = tempRepo({ memory: memoryWith() });
  repo.ok("setup", "git", "--pull-requests");
  repo.commit();
  return repo;
}

test("a write that begins a change file gives the memory's count, and no more", () => {
  const repo = withChangeFiles();
  const add = (...args) => repo.ok("add", "issues", ...args);
  expect(add("Refunds lag.", "--dry-run")).toMatch(/^\S+: the memory would have \d+ of 200 lines\n.*\n$/);
  expect(add("Refunds lag.")).toMatch(/^\S+changes\S+: the memory has \d+ of 200 lines\n.*\n$/);
});

test("a commit that leaves out a change file says so, and goes through", () => {
  const repo = withChangeFiles();
  expect(repo.json("add", "issues", "Refunds lag.").notices).toEqual([]);
  repo.write("till.js", "");
  repo.git("add", "till.js");
  expect(repo.run(["check", "--staged", "--strict"]).status).toBe(0);
  const { status, stderr } = repo.exec("git", ["commit", "-qam", "Add the till"]);
  expect(status).toBe(0);
  expect(stderr).toMatch(/^This commit leaves out 1 untracked file .*: \.claude-mem\/changes\/\S+\n$/);
  repo.git("add", "-A");
  expect(repo.run(["check", "--staged"]).stderr).toBe("");
});

test.each([
  ["", true],
  ["archive/\n", false],
])("an untracked archive file of an inner project, with %j ignored", (ignored, isSaid) => {
  const repo = tempRepo();
  repo.write(".gitignore", ignored);
  repo.write("shop/.claude-mem/memory.md", memoryWith({ issues: "- Refunds lag." }));
  repo.commit();
  repo.write("shop/.claude-mem/scratch.txt", "");
  const [{ id }] = repo.json("-C", "shop", "list");
  expect(repo.ok("-C", "shop", "archive", id)).not.toContain("git add");
  const said = /^This commit leaves out 1 untracked file .*: shop\/\.claude-mem\/archive\/\S+\n$/;
  expect(repo.run(["check", "--staged"])).toMatchObject({
    status: 0,
    stderr: isSaid ? expect.stringMatching(said) : "",
  });
});

test("a start and a capture see an edit in place of the oldest change file", async () => {
  const repo = withChangeFiles();
  for (const text of ["Refunds lag.", "Labels print blank.", "The till freezes."]) {
    repo.ok("add", "issues", text);
    repo.commit();
  }
  // Until then a file's times are not trusted, and every hook reads it.
  await setTimeout(2100);
  expect(hookOf(repo).start()).toContain("Refunds lag.");
  const file = `.claude-mem/changes/${fs.readdirSync(repo.path(".claude-mem/changes")).find((name) => name.startsWith("0001"))}`;
  repo.write(file, repo.read(file).replace("lag", "fail"));
  expect(hookOf(repo, { session_id: "next" }).start()).toContain("Refunds fail.");

  await setTimeout(2100);
  hookOf(repo, { session_id: "third" }).start();
  repo.write(file, repo.read(file).replace("fail", "stall"));
  const reply = memoryBlock({ op: "add", section: "issues", text: "Refunds fail." });
  hookOf(repo).send("Stop", { last_assistant_message: reply });
  expect(repo.json("inbox")).toMatchObject([{ text: "Refunds fail." }]);
});

test.each([
  ["git@example.com:team/shop.git", "shop"],
  ["https://user:pw@example.com/team/商店/", "商店"],
  ["https://example.com/shop?token=abc", "the project"],
  ["", "the project"],
])("init in a linked work tree takes its title from the remote %j", (url, title) => {
  const repo = tempRepo();
  repo.git("commit", "-qm", "Start", "--allow-empty");
  if (url) repo.git("remote", "add", "origin", url);
  repo.git("worktree", "add", "-q", "../lead");
  repo.ok("-C", "../lead", "init");
  expect(repo.read("../lead/.claude-mem/memory.md").split("\n")[0]).toBe(`# ${title} memory`);
});
