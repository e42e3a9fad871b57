import fs from "node:fs";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { hookOf } from "../support/hook.js";
import { memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

const REMINDER = "`git add` it";

function withChangeFiles() {
  const repo = tempRepo({ memory: memoryWith() });
  repo.ok("setup", "git", "--pull-requests");
  repo.commit();
  return repo;
}

test("only the write that begins a change file says to add it, and the count is the memory's", () => {
  const repo = withChangeFiles();
  const add = (...args) => repo.ok("add", "issues", ...args);
  expect(add("Refunds lag.", "--dry-run")).toMatch(/^\S+: the memory would have \d+ of 200 lines\n.*\n$/);
  expect(add("Refunds lag.")).toMatch(/^(\S+changes\S+): the memory has \d+ of 200 lines\n.*\n.*`git add` it.*: \1\n$/);
  expect(add("Labels print blank.")).not.toContain(REMINDER);
  repo.commit();
  expect(add("The till freezes.")).toContain(REMINDER);
});

test.each([
  ["in git", {}, "", true],
  ["outside git", { git: false }, "", false],
  ["where git ignores the memory", {}, ".claude-mem/\n", false],
])("a new archive file %s", (_, options, ignored, isSaid) => {
  const repo = tempRepo(options);
  repo.write(".gitignore", ignored);
  repo.write(".claude-mem/memory.md", memoryWith({ issues: "- Refunds lag." }));
  expect(repo.ok("archive", repo.idOf("Refunds")).includes(REMINDER)).toBe(isSaid);
});

test("a start sees an edit in place of the oldest change file", async () => {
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
