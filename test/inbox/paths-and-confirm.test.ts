import { expect, test } from "vitest";
import { jsonLines, memoryBlock, memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

function project() {
  const repo = tempRepo({ memory: memoryWith({ issues: "- Refunds lag. <!-- 2026-11-03 -->" }) });
  const hook = (fields) => repo.run(["hook"], { input: JSON.stringify({ session_id: "c", cwd: repo.dir, ...fields }) });
  return {
    repo,
    id: repo.idOf("Refunds").slice(0, 6),
    say: (...operations) => hook({ hook_event_name: "Stop", last_assistant_message: memoryBlock(...operations) }),
    edit(file, content = "") {
      repo.write(file, content);
      hook({ hook_event_name: "PostToolUse", tool_name: "Edit", tool_input: { file_path: repo.path(file) } });
    },
  };
}

test("a proposal without paths takes the edited files that match its words", () => {
  const { repo, say, edit } = project();
  edit("src/billing/retries.ts");
  edit("src/queue/index.ts", "const MAX_WORKERS = 4;");
  edit("README.md");
  const texts = ["A retry waits a minute.", "并发数由 MAX_WORKERS 决定。", "The source of truth is the wiki."];
  const given = {
    op: "add",
    section: "issues",
    text: "Retries are not logged.",
    paths: [repo.path("log.ts"), "/etc/x"],
  };
  const { stdout } = say(...texts.map((text) => ({ op: "add", section: "conventions", text })), given);
  expect(repo.json("inbox").map(({ paths }) => paths)).toEqual([
    ["src/billing/retries.ts"],
    ["src/queue/index.ts"],
    undefined,
    ["log.ts"],
  ]);
  expect(stdout).toContain("/etc/x is not inside the project");
});

test.each(["CHANGES.rst", "CHANGELOG.zh-CN.md", "docs/release-notes.md", "NEWS"])(
  "%s is a fact's path only if the fact names it",
  (changelog) => {
    const { repo, say, edit } = project();
    for (const file of [changelog, "src/history.ts"]) edit(file, "CliRunner");
    const texts = ["`CliRunner` misses some output.", `Each fix gets a line in ${changelog}.`];
    say(...texts.map((text) => ({ op: "add", section: "conventions", text })));
    expect(repo.json("inbox").map(({ paths }) => paths)).toEqual([["src/history.ts"], [changelog]]);
  },
);

test("a confirmation waits in the inbox, and then changes only the entry's comment", () => {
  const { repo, id, say } = project();
  const before = repo.read();
  say({ op: "confirm", id });
  expect(repo.read()).toBe(before);
  expect(repo.ok("inbox")).toMatch(/confirm.*\n +Refunds lag\./);
  expect(repo.ok("review", "--accept-all")).toContain(`confirmed ${id}`);
  expect(repo.read().replace(/ confirmed:\d{4}-[\d\-T:.]+Z/, " STAMP")).toBe(before.replace("11-03", "11-03 STAMP"));
  repo.ok("update", id, "Refunds are prompt.");
  expect(repo.read()).not.toContain("confirmed:");
});

test("a chat's confirmation takes back its removal, but not its new wording", () => {
  const { repo, id, say } = project();
  say({ op: "remove", id });
  say({ op: "confirm", id });
  expect(repo.json("inbox").map(({ op }) => op)).toEqual(["confirm"]);
  say({ op: "update", id, text: "Refunds lag a day." });
  say({ op: "confirm", id });
  expect(repo.json("inbox").map(({ op }) => op)).toEqual(["update"]);
});

test("rejecting a confirmation does not bar the next one", () => {
  const { repo, id, say } = project();
  say({ op: "confirm", id });
  repo.ok("review", "--reject", repo.json("inbox")[0].candidate);
  say({ op: "confirm", id });
  expect(repo.json("inbox")).toHaveLength(1);
});

test("an aged entry is confirmed where it lies, and a replaced one is refused", () => {
  const { repo, id } = project();
  repo.ok("archive", id);
  expect(repo.apply(jsonLines({ op: "confirm", id })).stdout).toContain("confirmed");
  expect([repo.texts(), repo.texts("--archived")]).toEqual([[], ["Refunds lag."]]);
  repo.ok("update", id, "Refunds are prompt.");
  expect(repo.apply(jsonLines({ op: "confirm", id: repo.idOf("lag", "--archived") })).stderr).toContain("replaced");
});

test("a file whose name is only part of a name in the text is not taken", () => {
  const { repo, say, edit } = project();
  edit("src/db.ts");
  say(...["Keep mongodb.ts small.", "连接写在db.ts里。"].map((text) => ({ op: "add", section: "conventions", text })));
  expect(repo.json("inbox").map(({ paths }) => paths)).toEqual([undefined, ["src/db.ts"]]);
});

test("an update takes paths under an id in brackets too, and an empty list takes them away", () => {
  const { repo, id, say, edit } = project();
  const acceptAndListPaths = () => {
    repo.ok("review", "--accept-all");
    return repo.json("list").map(({ paths }) => paths);
  };
  edit("src/refunds.ts");
  say({ op: "update", id: `[${id}]`, text: "Refunds lag a day." });
  expect(acceptAndListPaths()).toEqual([["src/refunds.ts"]]);
  say({ op: "update", id: repo.idOf("Refunds"), text: "All payments lag a day.", paths: [] });
  expect(acceptAndListPaths()).toEqual([[]]);
});

test.each([
  ["src/keys.ts", "The renderer now buffers input.", ["src/renderer.ts"]],
  ["src/keys.ts", "The renderer passes keys on.", ["src/keys.ts", "src/renderer.ts"]],
  ["src/keys.ts", "Input is buffered for 5 ms.", ["src/keys.ts"]],
  ["src/tty.ts", "The renderer now buffers input.", ["src/tty.ts", "src/renderer.ts"]],
  ["src/gone.ts", "The renderer now buffers input.", ["src/renderer.ts"]],
  ["input/", "The renderer now buffers input.", ["input/"]],
])("an update of an entry about %s to %j takes edited files, and keeps what fits", (path, text, paths) => {
  const { repo, say, edit } = project();
  for (const file of ["src/keys.ts", "src/tty.ts"]) repo.write(file, "");
  repo.ok("add", "conventions", "Keys are buffered.", "--path", path);
  edit("src/renderer.ts");
  say({ op: "update", id: repo.idOf("Keys"), text });
  repo.ok("review", "--accept-all");
  expect(repo.json("list").find((entry) => entry.text === text).paths).toEqual(paths);
});
