import { describe, expect, test } from "vitest";
import { connect } from "../support/mcp.js";
import { memoryBlock, memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

function project(language = "en") {
  const repo = tempRepo({ memory: memoryWith({ progress: "- Export is planned." }, language), git: false });
  const hook = (chat, fields) => {
    const input = JSON.stringify({ session_id: chat, cwd: repo.dir, ...fields });
    return JSON.parse(repo.run(["hook"], { input }).stdout || "{}").hookSpecificOutput?.additionalContext ?? "";
  };
  const id = repo.idOf("Export").slice(0, 6);
  return {
    repo,
    id,
    hook,
    update: (text, more = {}) => ({ op: "update", id, text, ...more }),
    say: (chat, ...operations) =>
      hook(chat, { hook_event_name: "Stop", last_assistant_message: memoryBlock(...operations) }),
    ask: (chat) => hook(chat, { hook_event_name: "UserPromptSubmit", prompt: "go on" }),
  };
}

describe("the paste loop", () => {
  test("follows its own updates, within a reply and across replies, until the next inject", () => {
    const { repo, update } = project();
    repo.apply(memoryBlock(update("Export is drafted."), update("Export is in review.")));
    repo.apply(memoryBlock(update("Export is live.")));
    expect(repo.texts()).toEqual(["Export is live."]);
    repo.ok("inject");
    expect(repo.apply(memoryBlock(update("Export is off."))).status).toBe(1);
  });

  test("removes what it has updated, but not in the reply that updates it", () => {
    const { repo, id, update } = project();
    repo.apply(memoryBlock(update("Export is live."), { op: "remove", id }));
    expect(repo.texts()).toEqual(["Export is live."]);
    repo.apply(memoryBlock({ op: "remove", id }));
    expect(repo.texts()).toEqual([]);
  });

  test.each(["en", "zh"])("refuses to follow someone else's update, and quotes the present entry (%s)", (language) => {
    const { repo, id, update } = project(language);
    repo.apply(memoryBlock(update("Export is drafted.")));
    repo.ok("update", repo.idOf("drafted"), "Export is cancelled.");
    for (const operation of [update("Export is live."), { op: "remove", id }]) {
      const { status, stderr } = repo.apply(memoryBlock(operation));
      expect(status).toBe(1);
      expect(stderr.trim().split("\n").at(-1)).toMatch(
        new RegExp(`${repo.idOf("cancelled").slice(0, 6)}.*Export is cancelled`),
      );
      expect(stderr).not.toContain("restore");
    }
    expect(repo.texts()).toEqual(["Export is cancelled."]);
  });
});

test("after a hand edit, the refusal quotes what stands in the entry's place", () => {
  const { repo, update } = project();
  repo.ok("inject");
  repo.write(".claude-mem/memory.md", repo.read().replace("planned", "postponed"));
  const { stderr } = repo.apply(memoryBlock(update("Export is live.")));
  expect(stderr.trim().split("\n").at(-1)).toContain(`[${repo.idOf("Export").slice(0, 6)}] "Export is postponed."`);
});

describe("a chat with hooks", () => {
  test("whose proposal lost to a rival is told only that, and its next one replaces it", () => {
    const { repo, say, ask, update } = project();
    say("other", update("Export is cancelled."));
    say("a", update("Export is live."));
    repo.ok("review", "--accept", repo.json("inbox")[0].candidate);
    expect(repo.run(["review", "--accept-all"]).stderr).toContain('"Export is cancelled."');
    expect(ask("a")).toMatch(/^Not saved: .*cancelled\."\n$/);
    say("a", update("Export is back.", { id: repo.idOf("cancelled") }));
    expect(repo.json("inbox")).toMatchObject([{ text: "Export is back." }]);
  });

  test.each([true, false])("follows its own update (reviewed in between: %s)", (isReviewed) => {
    const { repo, say, update } = project();
    say("a", update("Export is drafted.", { tags: ["csv"] }));
    if (isReviewed) repo.ok("review", "--accept-all");
    say("a", update("Export is live."));
    repo.ok("review", "--accept-all");
    expect(repo.json("list")).toMatchObject([{ text: "Export is live.", tags: ["csv"] }]);
    expect(repo.json("inbox")).toEqual([]);
  });

  test("is told when another chat replaced the entry, and can then update that", () => {
    const { repo, say, ask, update } = project();
    say("other", update("Export is cancelled."));
    repo.ok("review", "--accept-all");
    say("a", update("Export is live."));
    repo.run(["review", "--accept-all"]);
    expect(repo.texts()).toEqual(["Export is cancelled."]);
    const [, id] = /\[(\w{6})\] "Export is cancelled\."/.exec(ask("a"));
    say("a", update("Export is back.", { id }));
    expect(repo.json("inbox")).toMatchObject([{ text: "Export is back." }]);
  });

  test("leaves another chat's proposal waiting", () => {
    const { repo, say, update } = project();
    say("a", update("Export is live."));
    say("b", update("Export is off."));
    expect(repo.json("inbox")).toHaveLength(2);
  });

  test.each([true, false])("is told its proposal's id once, and revises it (accepted first: %s)", (isAccepted) => {
    const { repo, say, ask } = project();
    say("a", { op: "add", section: "issues", text: "Limit is 5.", tags: ["api"] });
    expect(ask("b")).toBe("");
    const [, id] = /\[(\w{6})\] Limit is 5\./.exec(ask("a"));
    expect(ask("a")).toBe("");
    if (isAccepted) repo.ok("review", "--accept-all");
    for (const text of ["Limit is 6.", "Limit is 7."]) say("a", { op: "update", id, text });
    repo.ok("review", "--accept-all");
    expect(repo.json("list", "issues")).toMatchObject([{ text: "Limit is 7.", tags: ["api"] }]);
  });

  test("gets the id again after a compaction, and can withdraw the proposal", () => {
    const { repo, say, ask, hook } = project();
    say("a", { op: "add", section: "issues", text: "Limit is 5." });
    const [, id] = /\[(\w{6})\] Limit is 5\./.exec(hook("a", { hook_event_name: "SessionStart", source: "compact" }));
    expect(ask("a")).toBe("");
    say("a", { op: "remove", id });
    expect(repo.json("inbox")).toEqual([]);
  });
});

test("an MCP client's second update follows its first", async () => {
  const { repo, id } = project();
  const { call } = await connect(repo);
  for (const text of ["Export is drafted.", "Export is live."]) await call("update", { id, text });
  expect(repo.texts()).toEqual(["Export is live."]);
});

test("an id under six digits from a model hits nothing", async () => {
  const { repo, id: whole, say } = project();
  const id = whole.slice(0, 5);
  expect(repo.apply(memoryBlock({ op: "remove", id })).stderr).toContain("No entry has the id");
  expect(await (await connect(repo)).call("forget", { id })).toContain("No entry has the id");
  say("a", { op: "remove", id });
  repo.run(["review", "--accept-all"]);
  expect(repo.run(["review", "--accept", repo.json("inbox")[0].candidate]).status).toBe(1);
  expect(repo.texts()).toHaveLength(1);
});
