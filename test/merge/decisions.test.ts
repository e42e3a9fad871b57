import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { entryId } from "../../src/core/id.js";
import { parseMemory } from "../../src/format/document.js";
import { mergeMemory } from "../../src/merge/merge-files.js";
import { memoryWith } from "../support/memory.js";
import { MEMORY, tempRepo } from "../support/repo.js";

const RULE = "Invoices are sent on the first working day.";
const idOf = (text) => entryId("conventions", text);

describe.each(["driver", "resolve"])("with %s", (way) => {
  /** A repository on `main`, with a branch `topic`. */
  function team(conventions = `- ${RULE}`) {
    const repo = tempRepo({ memory: memoryWith({ conventions }) });
    if (way === "driver") repo.ok("setup", "git");
    fs.rmSync(repo.path(".git/hooks/pre-commit"), { force: true });
    repo.write("start", "");
    repo.commit();
    repo.git("branch", "topic");
    let neighbours = 0;
    return {
      repo,
      /** Commits each of `steps` on `branch`: a command's arguments, or `{ from, to }` for an edit by hand. */
      on(branch, ...steps) {
        repo.git("checkout", "-q", branch);
        for (const step of steps) {
          if (Array.isArray(step)) repo.ok(...step);
          else repo.write(MEMORY, repo.read().replace(step.from, step.to));
          repo.commit();
        }
      },
      /** A step that makes the two sides conflict by lines, so that git asks us. */
      neighbour: () => ["add", "issues", `Bug ${++neighbours}`],
      /** Runs a git command to its end. False if a person is needed. */
      settle(...args) {
        const options = { env: { GIT_EDITOR: ":" } };
        for (let result = repo.exec("git", args, options); result.status !== 0; ) {
          expect(repo.git("ls-files", "-u"), result.stderr).not.toBe("");
          if (repo.run(["resolve"]).status !== 0) return false;
          if (args[0] === "stash") break;
          result = repo.exec("git", args[0] === "rebase" ? ["rebase", "--continue"] : ["commit", "-qm", "m"], options);
        }
        return true;
      },
      squash() {
        repo.git("checkout", "-q", "main");
        repo.git("merge", "--squash", "topic");
        // With the branch's own message, the squash of one commit could be that very commit.
        repo.commit("Squash");
      },
    };
  }
  const deleted = { from: /- Invoices.*\n/, to: "" };

  test("a restore conflicts with a hand edit that was rebased over the ageing", () => {
    const { repo, on, neighbour, settle } = team();
    on("main", ["archive", idOf(RULE)], neighbour());
    repo.git("branch", "other");
    on("topic", { from: "first", to: "last" });
    expect(settle("rebase", "main")).toBe(true);
    on("topic", neighbour());
    on("other", ["restore", idOf(RULE)], neighbour());
    expect(settle("merge", "topic")).toBe(false);
    expect(repo.read()).toMatch(/<{7}.*\n- .* first working .*\n={7}\n- .* last working .*\n>{7}/);
  });

  test("a revert of an update brings the old wording back, though a squash has copied that wording", () => {
    const { repo, on, neighbour, settle, squash } = team("");
    on("topic", ["add", "conventions", RULE]);
    squash();
    on("topic", ["update", idOf(RULE), "Billing runs weekly."]);
    const update = repo.git("rev-parse", "HEAD").trim();
    expect(settle("merge", "main")).toBe(true);
    on("topic", ["summary", "One."], ["summary", "Two."], neighbour());
    expect(settle("revert", "--no-edit", update)).toBe(true);
    expect(repo.texts("conventions")).toEqual([RULE]);
  });

  test("a restore after a squash stands when the branch carries on", () => {
    const { repo, on, neighbour, settle, squash } = team();
    on("topic", ["archive", idOf(RULE)]);
    squash();
    on("main", ["restore", idOf(RULE)], neighbour());
    on("topic", neighbour());
    expect(settle("merge", "main")).toBe(true);
    expect([repo.texts("conventions"), repo.texts("--archived"), repo.json("check")]).toEqual([[RULE], [], []]);
  });

  test.each([
    ["a deletion", deleted, []],
    ["an edit", { from: "first", to: "last" }, [{ text: RULE.replace("first", "last") }]],
    ["a pin", ["pin", idOf(RULE)], [{ text: RULE, pinned: true }]],
  ])("%s after a squash stands, though the base lacks the entry", (_, step, expected) => {
    const { repo, on, neighbour, settle, squash } = team("");
    on("topic", ["add", "conventions", RULE]);
    squash();
    on("main", neighbour());
    on("topic", step, neighbour());
    expect(settle("merge", "main")).toBe(true);
    expect(repo.json("list", "conventions")).toMatchObject(expected);
  });

  test("an unrelated entry that is typed in a deleted one's place is no rival of an update", () => {
    const { repo, on, settle } = team(`- Use tabs.\n- ${RULE}\n- Use pnpm.`);
    on("topic", { from: RULE, to: "Logs are JSON." });
    on("main", ["update", idOf(RULE), "Invoices are sent on Mondays."]);
    expect(settle("merge", "topic")).toBe(true);
    expect(repo.texts().sort()).toEqual(["Invoices are sent on Mondays.", "Logs are JSON.", "Use pnpm.", "Use tabs."]);
  });

  test("a deletion by hand and an addition are no rival of an update", () => {
    const { repo, on, settle } = team();
    on("topic", { from: `- ${RULE}\n`, to: "" }, ["add", "conventions", "Use pnpm."]);
    on("main", ["update", idOf(RULE), "Invoices are sent on Mondays."]);
    expect(settle("merge", "topic")).toBe(true);
    expect(repo.texts().sort()).toEqual(["Invoices are sent on Mondays.", "Use pnpm."]);
  });

  test("a revert of a squashed removal stands, and check tells of the record that comes back", () => {
    const { repo, on, neighbour, settle, squash } = team();
    on("topic", ["remove", idOf(RULE)]);
    squash();
    repo.git("revert", "--no-edit", "HEAD");
    on("main", neighbour());
    on("topic", neighbour());
    expect(settle("merge", "main")).toBe(true);
    expect([repo.texts("conventions"), repo.json("check")]).toMatchObject([[RULE], [{ code: "retired" }]]);
  });

  test("an unpin after a squashed pin stands", () => {
    const { repo, on, neighbour, settle, squash } = team();
    on("topic", ["pin", idOf(RULE)]);
    squash();
    on("main", ["unpin", idOf(RULE)], neighbour());
    on("topic", neighbour());
    expect(settle("merge", "main")).toBe(true);
    expect(repo.json("list", "conventions")).toMatchObject([{ pinned: false }]);
  });

  test("a pin that was dropped in one merge stays dropped in the next, whose two bases conflict over the entry", () => {
    const { repo, on, neighbour, settle } = team();
    on("main", deleted);
    const deletion = repo.git("rev-parse", "HEAD").trim();
    on("topic", ["pin", idOf(RULE)]);
    repo.git("checkout", "-q", "main");
    expect(settle("merge", "topic")).toBe(true);
    const unpinned = `- ${RULE.replace("first", "last")}`;
    repo.write(MEMORY, repo.read().replace(/- Invoices.*/, unpinned));
    repo.git("commit", "-qa", "--amend", "--no-edit");
    on("topic");
    expect(settle("merge", deletion)).toBe(true);
    on("topic", neighbour());
    on("main", neighbour());
    expect(repo.git("merge-base", "--all", "main", "topic").trim().split("\n")).toHaveLength(2);
    expect(settle("merge", "topic")).toBe(true);
    expect(repo.read().match(/- Invoices.*/g)).toEqual([unpinned]);
  });

  test("a second hand edit is no rival of the first, which was squashed", () => {
    const { repo, on, settle, squash } = team();
    on("topic", { from: "first", to: "second" });
    squash();
    on("topic", { from: "second", to: "third" });
    expect(settle("merge", "main")).toBe(true);
    expect(repo.texts()).toEqual([RULE.replace("first", "third")]);
  });

  test.each([
    ["updates", ["update", idOf(RULE), "发票每周五寄出。"], ["update", idOf(RULE), "Nobody sends invoices."]],
    ["hand edits", { from: "first", to: "second" }, { from: "first", to: "last" }],
  ])("rival %s conflict, though the base lacks the entry", (_, ours, theirs) => {
    const { repo, on, settle, squash } = team("");
    on("topic", ["add", "conventions", RULE]);
    squash();
    on("main", theirs);
    on("topic", ours);
    expect(settle("merge", "main")).toBe(false);
    expect(repo.read()).toMatch(/<{7} ours\n- .*\n={7}\n- .*\n>{7} theirs/);
  });

  test("a rebase keeps an entry that the branch typed, deleted and typed again", () => {
    const { repo, on, neighbour, settle } = team("- Tabs.");
    const typed = { from: "- Tabs.\n", to: `- Tabs.\n- ${RULE}\n` };
    on("main", neighbour(), ["add", "conventions", "UTC."]);
    on("topic", typed, deleted, typed);
    expect(settle("rebase", "main")).toBe(true);
    expect(repo.texts("conventions").sort()).toEqual([RULE, "Tabs.", "UTC."]);
  });

  test("a restore does not bring back a wording that the other side has corrected by hand", () => {
    const { repo, on, settle } = team();
    on("main", ["archive", idOf(RULE)]);
    repo.git("branch", "-f", "topic");
    on("main", ["restore", idOf(RULE)], { from: "first", to: "last" });
    on("topic", ["restore", idOf(RULE)]);
    expect(settle("merge", "main")).toBe(true);
    expect(repo.texts()).toEqual([RULE.replace("first", "last")]);
  });

  test("a purge beats a pin, and the index does not quote the copy that comes back", () => {
    const other = "Mallory owes the shop money.";
    const { repo, on, settle } = team(`- ${RULE}\n- ${other}`);
    on("main", ["purge", "--yes", idOf(RULE), idOf(other)]);
    on("topic", ["pin", idOf(RULE)], ["archive", idOf(other)]);
    expect(settle("merge", "main")).toBe(true);
    expect(repo.read()).not.toMatch(/Invoices|Mallory/);
  });

  test.each([["stash"], ["stash", "-u"]])("git %s %s keeps a removal, its record and the index", (...stash) => {
    const { repo, on, settle } = team(`- ${RULE}\n- Tabs.`);
    on("topic", ["remove", idOf("Tabs.")]);
    on("main");
    repo.ok("remove", idOf(RULE));
    repo.git(...stash);
    repo.git("merge", "topic");
    expect(settle("stash", "pop")).toBe(true);
    expect([repo.texts(), repo.texts("--archived").sort()]).toEqual([[], [RULE, "Tabs."]]);
    expect(repo.ok("check", "--fix", "--dry-run")).toContain("no change");
  });

  test("a pull from a path, to which no ref leads, reads the other side's archive", () => {
    const { repo, on, settle } = team();
    repo.git("clone", "-q", ".", "../other");
    repo.ok("-C", "../other", "remove", idOf(RULE));
    repo.git("-C", "../other", "add", "-A");
    repo.git("-C", "../other", "commit", "-qm", "Remove");
    on("main", ["pin", idOf(RULE)]);
    expect(settle("pull", "--no-rebase", "../other", "main")).toBe(true);
    expect([repo.texts(), repo.json("check")]).toEqual([[], []]);
  });
});

test.each([
  ["later instants win", "confirmed:2026-01", "confirmed:2026-03", "confirmed:2026-02", { confirmed: "2026-03" }],
  ["paths come and go", "path:a.ts", "path:b.ts", "path:a.ts path:c.ts", { paths: ["b.ts", "c.ts"] }],
  ["each side's settled rivals stay settled", "", "beside:bbbbbb", "beside:aaaaaa", { beside: "aaaaaa+bbbbbb" }],
])("fields: %s", (_, ...row) => {
  const [base, ours, theirs] = row.slice(0, 3).map((fields) => memoryWith({ issues: `- Slow. <!-- ${fields} -->` }));
  expect(parseMemory(mergeMemory({ base, ours, theirs }).source).entries).toMatchObject([row[3]]);
});

test("a confirmation of the old wording does not pass to the new one, and a path does", () => {
  const [base, ours, theirs] = [
    RULE,
    `${RULE} <!-- path:bill.ts confirmed:2026-03 baseline:abc restored:2026-02 -->`,
    `Invoices go out weekly. <!-- replaces:${idOf(RULE)} -->`,
  ].map((line) => memoryWith({ conventions: `- ${line}` }));
  expect(mergeMemory({ base, ours, theirs }).source).toContain(`weekly. <!-- path:bill.ts replaces:${idOf(RULE)} -->`);
});

test.each([RULE, "发票在每月第一个工作日寄出。\n- 节假日顺延"])(
  "what a squash keeps after its removal is marked: %j",
  (text) => {
    const repo = tempRepo({ memory: memoryWith({ conventions: "- Use tabs." }) });
    const squash = () => {
      repo.commit();
      repo.git("checkout", "-q", "main");
      repo.git("merge", "--squash", "topic");
      repo.commit("Squash");
    };
    const MARK = "(⚠ was removed, perhaps on another branch)";
    repo.git("checkout", "-qb", "topic");
    repo.ok("add", "conventions", text);
    squash();
    expect(repo.ok("inject")).not.toContain(MARK);
    repo.git("checkout", "-q", "topic");
    repo.ok("remove", idOf(text));
    squash();

    expect(repo.ok("inject").split(MARK)).toHaveLength(2);
    expect(repo.ok("list")).toContain("removed elsewhere");
    expect(repo.json("list").map(({ retired }) => retired)).toEqual([undefined, "removed"]);
    repo.ok("restore", idOf(text));
    expect(repo.ok("inject")).not.toContain(MARK);
    repo.ok("remove", idOf(text));
    repo.ok("add", "conventions", text);
    expect(repo.ok("inject")).not.toContain(MARK);
  },
);
