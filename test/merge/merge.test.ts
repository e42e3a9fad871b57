import fs from "node:fs";
import { expect, test } from "vitest";
import { bullets, memoryWith } from "../support/memory.js";
import { MEMORY, tempRepo } from "../support/repo.js";

const BASE = memoryWith({
  conventions: "- Use pnpm for every package.\n- Sessions last thirty days after the login.\n- Dates are UTC.",
  progress: bullets(6),
  summary: "- Talked about logins.",
});
const SHARED = ".claude-mem/archive/2026-01-05-archive.md";
const indexCounts = (source) => Array.from(source.matchAll(/\.md\) (\d+) entr/g), ([, count]) => Number(count)).sort();

/** A repository on `main` after `ours`, with the branch `topic` after `theirs`. */
function diverged(ours, theirs, { driver = true, memory = BASE, before = (_repo) => {} } = {}) {
  const repo = tempRepo({ memory });
  if (driver) repo.ok("setup", "git");
  // These tests are about merging, and the hook only slows them down.
  fs.rmSync(repo.path(".git/hooks/pre-commit"), { force: true });
  before(repo);
  repo.write("start", "");
  repo.commit();
  repo.git("checkout", "-qb", "topic");
  theirs(repo);
  repo.commit();
  repo.git("checkout", "-q", "main");
  ours(repo);
  repo.commit();
  return repo;
}

const reply =
  (...operations) =>
  (repo) =>
    expect(repo.apply(JSON.stringify(operations)).status).toBe(0);
const byHand = (from, to) => (repo) => repo.write(MEMORY, repo.read().replace(from, to));
const update =
  (part, ...texts) =>
  (repo) => {
    for (const [at, text] of texts.entries()) repo.ok("update", repo.idOf(texts[at - 1] ?? part), text);
  };
const merge = (repo) => repo.exec("git", ["merge", "--no-edit", "topic"]);

function expectRightIndex(repo) {
  expect(repo.json("check")).toEqual([]);
  expect(repo.run(["check", "--fix", "--dry-run"]).stdout).toContain("no change");
}

const work = (name, steps) => (repo) => {
  const entries = repo.json("list");
  repo.ok("archive", ...steps.map((step) => entries.find(({ text }) => text.startsWith(`Step ${step}`)).id));
  reply(
    { op: "add", section: "conventions", text: `Ask ${name} first.` },
    { op: "add", section: "issues", text: "The cache is cold.", date: name === "ops" ? "2026-01-01" : "2026-02-02" },
    { op: "add", section: "progress", text: `Step ${name} is done.` },
    { op: "summary", text: `Talked to ${name}.` },
  )(repo);
};

const WAYS = {
  merge: (repo) => repo.git("merge", "--no-edit", "topic"),
  rebase: (repo) => repo.git("rebase", "topic"),
  "cherry-pick": (repo) => repo.git("cherry-pick", "topic"),
  resolve(repo) {
    expect(merge(repo).status).toBe(1);
    expect(repo.run(["check"]).stdout).toContain("claude-mem resolve");
    const conflicted = repo.read();
    repo.ok("resolve", "--dry-run");
    expect(repo.read()).toBe(conflicted);
    repo.ok("resolve");
    repo.git("commit", "--no-edit");
  },
};

test.each(Object.keys(WAYS))("%s combines two days' work, and lists each archived entry once", (way) => {
  const repo = diverged(work("ops", [0, 1]), work("legal", [1, 2]), { driver: way !== "resolve" });
  WAYS[way](repo);

  expect(repo.git("status", "--porcelain")).toBe("");
  expect(repo.texts("conventions").slice(3).sort()).toEqual(["Ask legal first.", "Ask ops first."]);
  expect(repo.json("list", "issues")).toMatchObject([{ text: "The cache is cold.", date: "2026-02-02" }]);
  expect(repo.texts("progress").sort()).toEqual([3, 4, 5, "legal", "ops"].map((step) => `Step ${step} is done.`));
  expect(repo.texts("summary").sort()).toEqual(["Talked to legal.", "Talked to ops."]);
  expect(repo.texts("--archived").sort()).toEqual(
    [0, 1, 2].map((n) => `Step ${n} is done.`).concat("Talked about logins."),
  );
  expect(indexCounts(repo.read())).toEqual([3, 3]);
  expectRightIndex(repo);
});

test("a stash merges too", () => {
  const repo = diverged(byHand("UTC", "local"), work("legal", [1, 2]), {
    before: (repo) => repo.ok("archive", repo.idOf("Step 5")),
  });
  work("ops", [0, 1])(repo);
  repo.git("stash");
  repo.git("checkout", "-q", "topic");
  repo.git("stash", "pop");
  expect(repo.texts("summary").sort()).toEqual(["Talked to legal.", "Talked to ops."]);
  expect(indexCounts(repo.read())).toEqual([1, 3, 3]);
  expectRightIndex(repo);
});

test.each([
  ["update", update("Sessions", "Tokens expire hourly."), update("Sessions", "Nobody logs in.")],
  [
    "a chain of updates",
    update("Sessions", "First try.", "Tokens expire hourly."),
    update("Sessions", "Nobody logs in."),
  ],
  ["hand", byHand("thirty days", "one hour"), byHand("thirty", "ninety")],
])("rival edits by %s conflict around just that entry", (_, ours, theirs) => {
  const repo = diverged(ours, (repo) => [theirs(repo), repo.ok("add", "conventions", "Tabs.")]);
  expect(merge(repo).status).toBe(1);
  expect(repo.read()).toMatch(
    /package\.\n<{7} ours\n- .*hour.*\n={7}\n- (?:Nobody|.*ninety).*\n>{7} theirs\n- Dates are UTC\.\n- Tabs\./,
  );
  const conflicted = repo.read();
  expect(repo.run(["resolve"]).status).toBe(1);
  expect(repo.read()).toBe(conflicted);
});

test.each(["remove", "archive"])("an edit beats %s on the other side, and the old text is listed once", (command) => {
  const repo = diverged((repo) => repo.ok(command, repo.idOf("Sessions")), update("Sessions", "Tokens expire hourly."));
  expect(merge(repo).status).toBe(0);
  expect(repo.texts("conventions")).toEqual(["Use pnpm for every package.", "Tokens expire hourly.", "Dates are UTC."]);
  expect(repo.json("list", "--archived")).toMatchObject([{ reason: "replaced" }]);
  expectRightIndex(repo);
});

test("a pin beats ageing, but not a removal", () => {
  const repo = diverged(
    (repo) => [repo.ok("archive", repo.idOf("Step 0")), repo.ok("remove", repo.idOf("Step 1"))],
    (repo) => repo.ok("pin", repo.idOf("Step 0"), repo.idOf("Step 1")),
  );
  expect(merge(repo).status).toBe(0);
  expect(repo.texts("progress").slice(0, 2)).toEqual(["Step 0 is done.", "Step 2 is done."]);
});

/** Archives entries as release 0.1.0 did, in a file that is named for the day alone. */
const archiveByDay =
  (...steps) =>
  (repo) => {
    const lines = steps.map((step) => repo.read().match(new RegExp(`- Step ${step} .*\n`))[0]);
    for (const line of lines) byHand(line, "")(repo);
    repo.write(SHARED, `# Archive 2026-01-05\n\n## Progress (aged)\n\n${lines.join("")}`);
    repo.ok("check", "--fix");
  };

test.each([true, false])("two branches that share a day's file merge into one (driver: %s)", (driver) => {
  const repo = diverged(archiveByDay(0, 1), archiveByDay(1, 2), { driver });
  expect(merge(repo).status).toBe(driver ? 0 : 1);
  repo.ok("resolve");
  expect(repo.texts("--archived")).toEqual([0, 1, 2].map((step) => `Step ${step} is done.`));
  expect(indexCounts(repo.read())).toEqual([3]);
  expectRightIndex(repo);
});

test.each([true, false])("two purges in one file both hold (driver: %s)", (driver) => {
  const purge = (part) => (repo) => repo.ok("purge", "--yes", repo.idOf(part, "--archived"));
  const repo = diverged(purge("Step 0"), purge("Step 1"), { driver, before: archiveByDay(0, 1, 2) });
  merge(repo);
  repo.ok("resolve");
  expect(Object.values(repo.files()).join()).not.toMatch(/Step [01]/);
  expect(repo.texts("--archived")).toEqual(["Step 2 is done."]);
  expectRightIndex(repo);
});

test("resolve never overwrites a hand edit, and says what to do once git has forgotten the conflict", () => {
  const add = (text) => (repo) => repo.ok("add", "issues", text);
  const repo = diverged(add("One."), add("Two."), { driver: false });
  expect(repo.ok("resolve")).toContain("no conflict");
  merge(repo);
  byHand("Two.", "Two, I think.")(repo);
  expect(repo.run(["resolve"]).stderr).toContain("edited after the conflict");
  expect(repo.read()).toContain("I think");
  repo.git("add", "-A");
  expect(repo.run(["resolve"]).stderr).toContain("git checkout --merge");
  repo.git("checkout", "--merge", "--", MEMORY);
  repo.ok("resolve");
  expect(repo.texts("issues")).toEqual(["One.", "Two."]);
});

test("a version that is invalid is merged by lines, with markers", () => {
  const repo = diverged(byHand("- Dates are UTC.", "## Extra"), byHand("UTC", "local"));
  const result = merge(repo);
  expect(result.stderr).toContain("is not one of the five sections");
  expect(repo.read()).toMatch(/<{7} ours\n## Extra\n={7}\n- Dates are local/);
});

test("outside a repository, the three versions alone give the index", () => {
  const repo = diverged(work("ops", [0, 1]), work("legal", [1, 2]), { driver: false });
  const files = ["main~", "main", "topic"].map((commit, at) => {
    repo.write(`../${at}`, repo.git("show", `${commit}:${MEMORY}`));
    return String(at);
  });
  expect(repo.run(["merge-driver", ...files], { cwd: repo.top }).status).toBe(0);
  expect(indexCounts(repo.read("../1"))).toEqual([3, 3]);
});

test("after a squash, what the branch has since replaced stays out; a revert brings it back", () => {
  const add = (repo) => repo.ok("add", "issues", "The cache is cold.");
  const repo = diverged(add, (repo) => [add(repo), update("cache", "Warm-up takes a minute.")(repo)]);
  expect(merge(repo).status).toBe(0);
  expect(repo.texts("issues")).toEqual(["Warm-up takes a minute."]);

  for (const part of ["Step 1", "Step 2"]) {
    repo.ok("remove", repo.idOf(part));
    repo.commit();
  }
  repo.git("revert", "--no-edit", "HEAD~");
  expect(repo.texts("progress").slice(1, 3)).toEqual(["Step 1 is done.", "Step 3 is done."]);
  expectRightIndex(repo);
});

test("a driver merges a project in a subfolder, with CRLF checked out", () => {
  const repo = tempRepo();
  repo.git("config", "core.autocrlf", "true");
  repo.write(`apps/订单 app/${MEMORY}`, BASE.replaceAll("\n", "\r\n"));
  repo.ok("setup", "git");
  repo.commit();
  const run = (...args) => repo.ok("-C", "apps/订单 app", ...args);
  const ids = JSON.parse(run("list", "progress", "--json")).map(({ id }) => id);
  for (const [at, branch] of ["topic", "second"].entries()) {
    repo.git("checkout", "-qb", branch, "main");
    run("archive", ids[at], ids[2]);
    run("add", "issues", branch);
    repo.commit();
  }
  expect(merge(repo).status).toBe(0);
  expect(run("check", "--fix", "--dry-run")).toContain("no change");
  expect(repo.read(`apps/订单 app/${MEMORY}`)).toMatch(/^(?:.*\r\n)*- .* 2 entries.*\r\n$/);
});

test("resolve corrects an index that git merged without a conflict, and can be undone", () => {
  const remove = (text) => (repo) => {
    byHand(new RegExp(`- ${text}.*\n`), "")(repo);
    repo.write(SHARED, `## Progress (removed)\n\n- ${text}\n`);
    repo.ok("check", "--fix");
  };
  const repo = diverged(remove("Step 0 is done."), remove("Step 3 is done."), { driver: false });
  merge(repo);
  const conflicted = repo.files();
  expect(indexCounts(repo.read())).toEqual([1]);
  repo.ok("resolve");
  expect(indexCounts(repo.git("show", `:${MEMORY}`))).toEqual([2]);
  expectRightIndex(repo);
  repo.ok("undo");
  expect(repo.files()).toEqual(conflicted);
});

test("an edit of only the spacing in a command rivals another edit", () => {
  const memory = memoryWith({ conventions: "- Clean with `rm -r out /tmp`." });
  const repo = diverged(
    update("Clean", "Always clean with `rm -r out /tmp`."),
    update("Clean", "Clean with `rm -r out/tmp`."),
    { memory },
  );
  expect(merge(repo).status).toBe(1);
  expect(repo.read()).toContain("`rm -r out/tmp`");
});
