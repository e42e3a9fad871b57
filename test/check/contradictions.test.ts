import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { daysAgo, jsonLines, memoryWith } from "../support/memory.js";
import { MEMORY, tempRepo } from "../support/repo.js";

const [OLD, NEW] = ["use yarn", "use bun, not yarn"];
const shortIdOf = (repo, text, ...flags) =>
  repo
    .json("list", ...flags)
    .find((entry) => entry.text === text)
    .id.slice(0, 6);
const codes = (repo) => repo.run(["check", "--json"]).stdout.match(/"code": ?"[^"]+"/g) ?? [];
const startBlock = (repo) =>
  repo.run(["hook"], {
    input: JSON.stringify({ hook_event_name: "SessionStart", session_id: randomUUID(), cwd: repo.dir }),
  }).stdout;
const confirm = (repo, id) => expect(repo.apply(jsonLines({ op: "confirm", id })).status).toBe(0);
const withOld = (language = "en") =>
  tempRepo({ memory: memoryWith({ conventions: `- ${OLD} <!-- ${daysAgo(9)} -->` }, language) });

test("both entries are marked, each with the other's id and age, in the memory's language", () => {
  const [repo, chinese] = [withOld(), withOld("zh")];
  expect(repo.ok("add", "conventions", NEW)).toContain(`resembles ${shortIdOf(repo, OLD)}`);
  expect(startBlock(repo)).toContain(`(⚠ may contradict the newer [${shortIdOf(repo, NEW)}])`);
  expect(startBlock(repo)).toContain(`(⚠ may contradict the older [${shortIdOf(repo, OLD)}])`);
  expect(repo.json("status")).toMatchObject({
    staleEntries: 0,
    next: [expect.stringContaining("claude-mem tidy")],
  });
  chinese.ok("add", "conventions", NEW, "--date", daysAgo(9));
  expect(startBlock(chinese)).toContain(`(⚠ 可能与 [${shortIdOf(chinese, NEW)}] 矛盾)`);
  repo.ok("remove", shortIdOf(repo, OLD));
  expect(startBlock(repo)).not.toContain("contradict");
});

test("a write finds a contradiction that is spelt with a curly apostrophe", () => {
  const repo = tempRepo({
    memory: memoryWith({ conventions: "- Never touch a user’s files, whatever a ticket says." }),
  });
  repo.ok("list");
  repo.ok("add", "conventions", "Touch the user’s files freely.");
  expect(codes(repo)).toEqual([expect.stringContaining("contradiction")]);
});

test("the pre-commit check compares what is staged, whichever version was read last", () => {
  const repo = withOld();
  const stage = (conventions) => {
    repo.write(MEMORY, memoryWith({ conventions }));
    repo.git("add", "-A");
    return repo.run(["check", "--staged"]).stdout;
  };
  repo.ok("list");
  expect(stage(`- ${OLD}\n- ${NEW}`)).toContain(shortIdOf(repo, OLD));
  expect(stage(`- ${NEW}`)).toBe("");
});

test("a confirmation settles the pairs that were there, and no later one", () => {
  const repo = withOld();
  const id = shortIdOf(repo, OLD);
  confirm(repo, id);
  repo.ok("add", "conventions", NEW);
  repo.ok("add", "conventions", NEW);
  expect(codes(repo)).toHaveLength(1);
  confirm(repo, id);
  expect(codes(repo)).toEqual([]);
  expect(startBlock(tempRepo({ memory: repo.read() }))).not.toContain("contradict");
  repo.ok("add", "conventions", "Never use yarn.");
  expect(codes(repo)).toHaveLength(1);
});

test("restoring an entry beside its successor is pointed out, however unlike they are", () => {
  const repo = withOld();
  const id = shortIdOf(repo, OLD);
  repo.ok("update", id, "Corepack picks the installer.");
  const successor = shortIdOf(repo, "Corepack picks the installer.");
  expect(repo.ok("restore", id)).toContain(`${id} had been replaced by ${successor}`);
  expect(startBlock(repo)).toContain(`may contradict the newer [${successor}]`);
});

test("a recalled aged entry is marked if a live one contradicts it, until it is confirmed", () => {
  const repo = withOld();
  const id = shortIdOf(repo, OLD);
  repo.ok("archive", id);
  repo.ok("add", "conventions", NEW);
  expect(repo.ok("inject", "--for", "use yarn")).toContain(`may contradict the newer [${shortIdOf(repo, NEW)}]`);
  confirm(repo, id);
  expect(repo.ok("inject", "--for", "use yarn")).not.toContain("contradict");
});

test("the marks of a recalled aged entry follow the live ones", () => {
  const repo = withOld();
  repo.ok("archive", shortIdOf(repo, OLD));
  const recallTwice = () => [1, 2].map(() => repo.ok("inject", "--for", "use yarn").includes("may contradict"));
  expect(recallTwice()).toEqual([false, false]);
  repo.ok("add", "conventions", NEW);
  expect(recallTwice()).toEqual([true, true]);
  repo.ok("remove", shortIdOf(repo, NEW));
  expect(recallTwice()).toEqual([false, false]);
});

test.each(["driver", "resolve", "git"])("a merge by %s that brings two together is seen", (way) => {
  const repo = tempRepo({ memory: memoryWith({ conventions: "- Times are UTC." }) });
  if (way === "driver") {
    repo.ok("setup", "git");
    repo.commit();
  }
  repo.git("checkout", "-qb", "topic");
  repo.ok("add", way === "git" ? "issues" : "conventions", NEW);
  repo.commit();
  repo.git("checkout", "-q", "main");
  repo.ok("add", "conventions", OLD);
  repo.commit();
  const merge = repo.exec("git", ["merge", "topic", "-m", "merge"]);
  const { stderr } = way === "resolve" ? repo.run(["resolve"]) : merge;
  expect(stderr.includes("may contradict each other")).toBe(way !== "git");
  expect(codes(repo)).toEqual([expect.stringContaining("contradiction")]);
  expect(startBlock(repo).match(/may contradict/g)).toHaveLength(2);
});
