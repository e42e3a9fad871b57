import { expect, test } from "vitest";
import { hookOf } from "../support/hook.js";
import { connect } from "../support/mcp.js";
import { memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

function setUp() {
  const repo = tempRepo({ memory: memoryWith({ conventions: "- Use tabs. <!-- 2020-01-02 -->" }) });
  const propose = (operation) =>
    hookOf(repo).run("Stop", { last_assistant_message: `\`\`\`memory\n${JSON.stringify(operation)}\n\`\`\`` });
  return { repo, propose, id: repo.idOf("tabs") };
}

test("proposed paths and tags wait as one, and leave the text and its date", () => {
  const { repo, propose, id } = setUp();
  propose({ op: "update", id, paths: ["src/"] });
  propose({ op: "update", id, tags: ["style"] });
  expect(repo.json("inbox")).toMatchObject([{ op: "update", text: "", paths: ["src/"], tags: ["style"] }]);
  expect(repo.ok("inbox")).toMatch(/src\/.*\n +Use tabs\./);
  repo.ok("review", "--accept-all");
  expect(repo.json("list")).toMatchObject([{ id, date: "2020-01-02", paths: ["src/"], tags: ["style"] }]);
  propose({ op: "update", id, paths: ["src/"] });
  expect(repo.json("inbox")).toEqual([]);
});

test("they keep the wording that the chat proposed before", () => {
  const { repo, propose, id } = setUp();
  propose({ op: "update", id, text: "Use spaces." });
  propose({ op: "update", id, paths: ["src/"] });
  expect(repo.json("inbox")).toMatchObject([{ text: "Use spaces.", paths: ["src/"] }]);
});

test.each(["confirm", "remove"])("they do not take back a proposal to %s", (op) => {
  const { repo, propose, id } = setUp();
  propose({ op, id });
  propose({ op: "update", id, paths: ["src/"] });
  expect(repo.json("inbox").map((proposal) => proposal.op)).toEqual([op, "update"]);
});

test("rejecting some paths does not refuse others", () => {
  const { repo, propose, id } = setUp();
  propose({ op: "update", id, paths: ["src/"] });
  repo.ok("review", "--reject", repo.json("inbox")[0].candidate);
  for (const path of ["src/", "lib/"]) propose({ op: "update", id, paths: [path] });
  expect(repo.json("inbox")).toMatchObject([{ paths: ["lib/"] }]);
});

test("the MCP tool needs a text only without paths and tags", async () => {
  const { repo, id } = setUp();
  const { call } = await connect(repo);
  expect(await call("update", { id })).toMatch(/^ERROR/);
  await call("update", { id, paths: ["src/"] });
  expect(repo.json("list")).toMatchObject([{ id, date: "2020-01-02", paths: ["src/"] }]);
});

test.each([undefined, "Use spaces."])("an update that clears the paths says so, with the text %j", (text) => {
  const { repo, propose, id } = setUp();
  repo.ok("update", id, "Use tabs.", "--path", "src/");
  propose({ op: "update", id, text, paths: [] });
  expect(repo.ok("inbox")).toContain("Clears its paths: src/");
});
