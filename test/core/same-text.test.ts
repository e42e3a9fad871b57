import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { memoryBlock, memoryWith, today } from "../support/memory.js";
import { propose } from "../support/page.js";
import { MEMORY, tempRepo } from "../support/repo.js";

const kinds = (receipt) => receipt.changes.map(({ kind }) => kind);

test.each([
  ["List with `ls -r`.", "List with `ls -R`."],
  ["主键是 `orderid`。", "主键是 `orderId`。"],
  ['Quote as `"$x"`.', "Quote as `'$x'`."],
  ["Split on `a, b`.", "Split on `a,b`."],
])("code counts to the letter: %s and %s are two facts", (first, second) => {
  const repo = tempRepo({ memory: memoryWith() });
  for (const text of [first, second]) expect(kinds(repo.json("add", "issues", text))).toEqual(["added"]);
  expect(repo.texts()).toEqual([first, second]);
});

test("another spelling replaces the stored one, which is archived and can be restored", () => {
  const repo = tempRepo({ memory: memoryWith({ issues: "- Export db_host first. <!-- 2026-01-01 #env pinned -->" }) });
  const id = repo.idOf("db_host");
  expect(kinds(repo.json("add", "issues", "Export DB_HOST first."))).toEqual(["updated"]);
  expect(repo.json("list")).toMatchObject([{ id, text: "Export DB_HOST first.", tags: ["env"], pinned: true }]);
  expect(repo.texts("--archived")).toEqual(["Export db_host first."]);

  repo.ok("restore", id);
  expect([repo.texts(), repo.texts("--archived")]).toEqual([["Export db_host first."], ["Export DB_HOST first."]]);
  repo.ok("purge", id, "--yes");
  expect([repo.texts(), repo.texts("--archived")]).toEqual([[], []]);
});

test("adding another spelling of an archived entry leaves that one in the archive", () => {
  const repo = tempRepo({ memory: memoryWith({ issues: "- Pass -v to tar." }) });
  repo.ok("archive", repo.idOf("tar"));
  expect(kinds(repo.json("add", "issues", "Pass -V to tar."))).toEqual(["replaced", "added"]);
  expect([repo.texts(), repo.texts("--archived")]).toEqual([["Pass -V to tar."], ["Pass -v to tar."]]);
});

test("a summary takes the spelling given", () => {
  const repo = tempRepo({ memory: memoryWith({ summary: "- Renamed it to userid." }) });
  repo.ok("summary", "Renamed it to userId.");
  expect([repo.texts(), repo.texts("--archived")]).toEqual([["Renamed it to userId."], ["Renamed it to userid."]]);
});

test("an update keeps the fields that it does not name", () => {
  const repo = tempRepo({
    memory: memoryWith({ progress: "### API\n\n- Half <!-- #a pinned source:docs/plan.md ask -->" }),
  });
  const id = repo.idOf("Half");
  repo.ok("update", id, "Done");
  expect(repo.read()).toContain(
    `### API\n\n- Done <!-- ${today()} #a pinned source:docs/plan.md replaces:${id} ask -->`,
  );
});

test("a proposal that corrects an identifier is news, and one that only recapitalises prose is not", () => {
  const repo = tempRepo({ memory: memoryWith({ issues: "- Send userid in the header." }) });
  const add = (text) => propose(repo, memoryBlock({ op: "add", section: "issues", text }));
  add("send userid in the header");
  expect(repo.json("inbox")).toEqual([]);
  add("Send USER_ID in the header.");
  repo.ok("review", "--reject", repo.json("inbox")[0].candidate);
  add("Send user_id in the header.");
  expect(repo.json("inbox")).toMatchObject([{ text: "Send user_id in the header." }]);
});

test.each([
  ["Set MODE to Release.", "Set MODE to release."],
  ["Quote with ' only.", 'Quote with " only.'],
])("a proposal that corrects %s is news", (stored, text) => {
  const repo = tempRepo({ memory: memoryWith({ issues: `- ${stored}` }) });
  propose(repo, memoryBlock({ op: "add", section: "issues", text }));
  expect(repo.json("inbox")).toMatchObject([{ text }]);
});

test("the receipt says what could not be stored as given", () => {
  const repo = tempRepo({ memory: memoryWith() });
  const { notices } = repo.json("add", "issues", "Red \x1b[31mtext", "--tag", "two words");
  expect(notices).toEqual([expect.stringContaining("#two-words"), expect.stringContaining("Control characters")]);
});

test("an id that release 0.1.0 wrote in replaces: still resolves", () => {
  const former = createHash("sha256").update("issues\nuse `fooBar`".toLowerCase()).digest("hex").slice(0, 12);
  const repo = tempRepo({ memory: memoryWith({ issues: `- Use \`baz\`. <!-- 2026-01-01 replaces:${former} -->` }) });
  repo.write(".claude-mem/archive/2026-01-01-archive.md", "## Known issues (replaced)\n\n- Use `fooBar`.\n");
  expect(repo.idOf("fooBar", "--archived")).not.toBe(former);
  expect(repo.run(["update", former, "Use neither."]).stderr).toContain('"Use `baz`."');
  repo.ok("restore", former);
  expect(repo.texts()).toContain("Use `fooBar`.");
});

function merging(base, ours, theirs) {
  const repo = tempRepo({ memory: memoryWith({ issues: base }) });
  repo.ok("setup", "git");
  repo.commit();
  repo.git("checkout", "-qb", "theirs");
  theirs(repo);
  repo.commit();
  repo.git("checkout", "-q", "main");
  ours(repo);
  repo.commit();
  return { repo, status: repo.exec("git", ["merge", "--no-edit", "theirs"]).status };
}
const adding = (text) => (repo) => repo.ok("add", "issues", text);

test.each([
  ["Use `grep -e`.", "Use `grep -E`."],
  ["Use grep -e.", "Use grep -E."],
])("a merge keeps both %s and %s, in the memory and in the archive", (ours, theirs) => {
  expect(merging("", adding(ours), adding(theirs)).repo.texts().sort()).toEqual([theirs, ours]);
  const retiring = (text) => (repo) => repo.ok("remove", repo.json("add", "issues", text).changes[0].entry.id);
  expect(merging("", retiring(ours), retiring(theirs)).repo.texts("--archived").sort()).toEqual([theirs, ours]);
});

test("one side's new spelling wins a merge, and rival spellings conflict", () => {
  const { repo } = merging("- Set apikey.", adding("Other."), adding("Set apiKey."));
  expect(repo.texts()).toEqual(["Set apiKey.", "Other."]);
  const rivals = merging("- Set apikey.", adding("Set APIKEY."), adding("Set apiKey."));
  expect(rivals.status).toBe(1);
  expect(rivals.repo.read(MEMORY)).toMatch(/<<<<<<< ours\n- Set APIKEY\..*\n=======\n- Set apiKey\./);
});
