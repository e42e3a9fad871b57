import { expect, test } from "vitest";
import { jsonLines, memoryBlock } from "../support/memory.js";
import { ENGLISH, outcome, seenByModel } from "../support/replies.js";
import { tempRepo } from "../support/repo.js";

const add = (text) => ({ op: "add", section: "issues", text });
const TEXTS = [
  "取 rows?.[0] 或数组[0]",
  "[abc123] maps [web:80]. (new)",
  "10\u00a0MB\u200b of <think> or </memory>",
  "(unchanged)",
];
const PATH = String.raw`Logs are in D:\build\new`;
const REPLY = [
  "```toml\n[memory]\n```",
  memoryBlock(...TEXTS.map(add)),
  `\`\`\`memory\n{"op":"add","section":"issues","text":"${PATH}"}\n\`\`\``,
  "I decided against:",
  memoryBlock(add("Printers jam.")),
].join("\n\n");
const NOTICES = /backslashes[\s\S]*Not applied.*Printers jam/;

function stop(repo, text) {
  const event = { hook_event_name: "Stop", session_id: "chat", cwd: repo.dir, last_assistant_message: text };
  return repo.run(["hook"], { input: JSON.stringify(event) });
}

test("apply stores what the operations say, and names what it read otherwise or passed over", () => {
  expect(outcome(ENGLISH, REPLY)).toMatchObject({ added: [...TEXTS, PATH], receipt: expect.stringMatching(NOTICES) });
});

test("the hook does the same", () => {
  const repo = tempRepo({ memory: ENGLISH });
  expect(JSON.parse(stop(repo, REPLY).stdout).systemMessage).toMatch(NOTICES);
  repo.ok("review", "--accept-all");
  expect(repo.texts("issues").slice(1)).toEqual([...TEXTS, PATH]);
});

test("the hook says nothing about an empty block", () => {
  expect(stop(tempRepo({ memory: ENGLISH }), "Done.\n\n```memory\n```")).toMatchObject({
    status: 0,
    stdout: "",
    stderr: "",
  });
});

test("an update that sounds like an elision is applied", () => {
  const text = "Leave the rest unchanged";
  expect(outcome(ENGLISH, (repo) => jsonLines({ op: "update", id: repo.idOf("UTC"), text })).added).toEqual([text]);
});

test("a reply that only mentions an operation is no change", () => {
  const reply = (repo) => `I weighed ${jsonLines({ op: "remove", id: repo.idOf("UTC") })} and kept the rule.`;
  expect(outcome(ENGLISH, reply)).toMatchObject({
    gone: [],
    receipt: expect.stringMatching(/no change[\s\S]*mentions/),
  });
});

test("a summary that only says that nothing is new leaves the old one", () => {
  const reply = seenByModel(ENGLISH).replace(/- Talked.*/, "Nothing new to report.\n\nGood luck with the launch.");
  expect(outcome(ENGLISH, reply)).toMatchObject({
    added: [],
    gone: [],
    receipt: expect.stringContaining("Nothing new"),
  });
});

test.each([0, 30, 400])("a notice shows no secret that stands after %i characters", (length) => {
  const text = `${"x".repeat(length)} ghp_${"a1B2c3".repeat(6)} ${"y ".repeat(length * 5)}`;
  expect(outcome(ENGLISH, `I weighed ${jsonLines(add(text))} and left it.`).receipt).not.toContain("a1B2c3");
});

test("a dropped file with an empty block is captured as no change", async () => {
  const repo = tempRepo({ memory: ENGLISH });
  repo.write("drop/reply.md", "Done.\n\n```memory\n```\n");
  const { output } = repo.start(["watch", "--drop", "drop"]);
  await expect.poll(() => output.stdout, { timeout: 20_000 }).toContain("0 proposals");
  expect(repo.exists("drop/captured/reply.md")).toBe(true);
});
