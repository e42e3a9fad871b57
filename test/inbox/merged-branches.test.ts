import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { addWorktree, at, project } from "../support/worktrees.js";

const FACT = "Invoices are numbered by year.";

function begin(...options) {
  const repo = project();
  const [main, topic] = [at(repo, repo.dir), addWorktree(repo, "topic", ...options)];
  const drop = () => {
    main.git("worktree", "remove", topic.dir);
    main.git("branch", "-qD", "topic");
  };
  const squash = () => {
    main.commit("other");
    main.git("merge", "-q", "--squash", "topic");
    main.git("commit", "-qm", "Number invoices (#7)");
  };
  /** As a forge merges, leaving nothing in the reflog but the pull. */
  const arrive = (subject) => {
    const merge = main.git("commit-tree", "-p", "HEAD", "-p", "topic", "-m", subject, "topic^{tree}").trim();
    main.git("merge", "-q", merge);
  };
  const work = () => {
    topic.commit("a");
    topic.commit("b");
  };
  const propose = () => topic.propose(FACT);
  return { repo, main, topic, drop, squash, arrive, work, propose };
}

/** Each story is a list of steps: one that `begin` gives, or git's arguments in a checkout. */
const STORIES = [
  [true, "fast-forwarded", "propose; work; main merge topic"],
  [true, "merged and deleted", "propose; work; main merge --no-ff -m Done topic; drop"],
  [true, "merged by a forge and deleted", "propose; work; arrive Merge pull request #7 from shop/topic; drop"],
  [true, "merged by a forge under any subject", "propose; work; arrive Ship it"],
  [true, "squashed", "propose; work; squash"],
  [true, "squashed and deleted", "work; propose; squash; drop"],
  [true, "rebased by a forge", "propose; work; main commit --allow-empty -m x; main cherry-pick topic~1 topic"],
  [true, "renamed and merged", "propose; work; topic branch -m feat/new; main merge feat/new"],
  [false, "renamed only", "propose; work; topic branch -m feat/new"],
  [false, "fresh", "propose"],
  [false, "fresh and left behind", "propose; main commit --allow-empty -m x"],
  [false, "fresh and brought up to date", "propose; main commit --allow-empty -m x; topic merge main"],
  [false, "fresh and deleted", "propose; drop; main commit --allow-empty -m x"],
  [false, "abandoned", "work; propose; drop"],
  [false, "picked in part", "propose; work; main commit --allow-empty -m x; main cherry-pick topic"],
  [false, "merged and taken back", "propose; work; main merge topic; main reset --hard HEAD~2"],
] as const;

test.each(STORIES)("accept-all takes it: %s, if its branch was %s", (isTaken, _, story) => {
  const steps = begin();
  for (const [name, ...words] of story.split("; ").map((step) => step.split(" "))) {
    if (name === "main" || name === "topic") steps[name].git(...words);
    else steps[name](words.join(" "));
  }
  const { accepted, passedOver } = steps.main.json("review", "--accept-all");
  expect([accepted.length, passedOver.length]).toEqual(isTaken ? [1, 0] : [0, 1]);
});

test("a branch does not take the proposals of the one that it began from", () => {
  const repo = project();
  at(repo, repo.dir).propose(FACT);
  const topic = addWorktree(repo, "topic");
  topic.commit("a");
  expect(topic.json("inbox")).toMatchObject([{ branch: "main", otherBranch: true }]);
});

test("a renamed branch keeps its proposals, under its new name", () => {
  const { main, topic, propose } = begin();
  propose();
  topic.git("branch", "-m", "feat/new");
  expect(topic.hook("next").start()).toContain(FACT);
  expect(main.json("inbox")).toMatchObject([{ branch: "feat/new", otherBranch: true }]);
});

test("a branch of this checkout that was squashed and deleted counts as merged", () => {
  const repo = project();
  const main = at(repo, repo.dir);
  main.git("switch", "-qc", "topic");
  main.propose(FACT);
  main.commit("a");
  main.git("switch", "-q", "main");
  main.git("merge", "-q", "--squash", "topic");
  main.git("commit", "-qm", "Number invoices");
  main.git("branch", "-qD", "topic");
  expect(main.json("review", "--accept-all").accepted).toHaveLength(1);
});

test("a detached HEAD's proposals are its own, and those of the branch that is made for it", () => {
  const { repo, main, topic, propose } = begin("--detach");
  propose();
  const commit = main.git("rev-parse", "--short=7", "HEAD").trim();
  for (const other of [main, addWorktree(repo, "second", "--detach")])
    expect(other.json("inbox")).toMatchObject([{ branch: commit, otherBranch: true }]);
  topic.git("switch", "-qc", "named");
  expect(topic.json("review", "--accept-all", "--dry-run").accepted).toHaveLength(1);
  topic.commit("a");
  main.git("merge", "-q", "named");
  expect(main.json("review", "--accept-all").accepted).toHaveLength(1);
});

test("commits on a detached HEAD can be merged", () => {
  const { main, topic, propose, work } = begin("--detach");
  propose();
  work();
  expect(topic.hook("next").start()).toContain(FACT);
  expect(main.json("inbox")).toMatchObject([{ otherBranch: true }]);
  main.git("merge", "-q", topic.git("rev-parse", "HEAD").trim());
  expect(main.json("review", "--accept-all").accepted).toHaveLength(1);
});

test("a start sees a local merge without git", () => {
  const { repo, main, propose, work } = begin();
  propose();
  work();
  main.git("merge", "-q", "topic");
  const empty = path.join(repo.top, "empty");
  fs.mkdirSync(empty);
  const input = JSON.stringify({ hook_event_name: "SessionStart", source: "startup" });
  expect(repo.run(["hook"], { input, env: { PATH: empty } }).stdout).toContain(FACT);
});

test("the first chat after a squash gets its proposals, at the start if git is quick", async () => {
  const { main, propose, work, squash, drop } = begin();
  work();
  propose();
  squash();
  drop();
  const chat = main.hook("first");
  let told = chat.start();
  await expect.poll(() => (told += chat.prompt("Go on.")), { timeout: 30_000 }).toContain(FACT);
  expect((told + chat.prompt("Next.")).split(FACT)).toHaveLength(2);
});

test("what git printed before the time ran out is not taken for its whole answer", async () => {
  const { repo, main, propose, work, squash, drop } = begin();
  work();
  propose();
  squash();
  drop();
  // It exits at once, and its output comes later.
  const late =
    '#!/bin/sh\ncase "$*" in *patch-id*) input=$(cat); (sleep 0.5; echo "$input" | /usr/bin/git "$@") & ;; *) exec /usr/bin/git "$@" ;; esac\n';
  fs.writeFileSync(path.join(repo.top, "bin/git"), late, { mode: 0o755 });
  const chat = main.hook("first");
  expect(chat.start()).toContain("Passed over 1");
  await expect.poll(() => chat.prompt("Go on."), { timeout: 30_000, interval: 300 }).toContain(FACT);
});

test("if git is slow, they come once with a prompt, and with the next start", async () => {
  const { repo, main, propose, work, squash } = begin();
  propose();
  work();
  squash();
  fs.writeFileSync(path.join(repo.top, "bin/git"), '#!/bin/sh\nsleep 0.1\nexec /usr/bin/git "$@"\n', { mode: 0o755 });
  const chat = main.hook("first");
  expect(chat.start()).toContain("Passed over 1");
  await expect.poll(() => chat.prompt("Go on."), { timeout: 30_000, interval: 300 }).toContain(FACT);
  expect(chat.prompt("Next.")).toBe("");
  await expect.poll(() => main.hook(`chat${Date.now()}`).start(), { timeout: 30_000, interval: 300 }).toContain(FACT);
});
