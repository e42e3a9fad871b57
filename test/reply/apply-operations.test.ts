import { expect, test } from "vitest";
import { jsonLines, memoryBlock, memoryWith } from "../support/memory.js";
import { CHINESE, ENGLISH, outcome, refusal } from "../support/replies.js";
import { tempRepo } from "../support/repo.js";

const FACT = "Invitations are sent from a background job.";
const ADD = { op: "add", section: "conventions", text: FACT };
const LINE = JSON.stringify(ADD);
const indented = (text, first) => first + text.trimEnd().replaceAll("\n", "\n  ");

test.each([
  [
    "a fence amid other code",
    `Done:\n\n\`\`\`js\nsend({"op":"add","section":"issues","text":"no"})\n\`\`\`\n\n${memoryBlock(ADD)}\nMore?`,
  ],
  ["a tilde fence in capitals", `~~~Memory\n${LINE}\n~~~`],
  ["a fence inside a wrapper", `\`\`\`\`markdown\nHere:\n${memoryBlock(ADD)}\`\`\`\``],
  ["a fence closed on the same line", `\`\`\`memory\n${LINE}\`\`\``],
  ["a fence with comments and a trailing comma", `\`\`\`memory\n// one rule\n${LINE.replace("}", ",}")},\n\`\`\``],
  ["a bullet in backticks", `- \`${LINE}\``],
  ["a one-line array", JSON.stringify([ADD])],
  ["an array without indentation", `[\n${LINE}\n]`],
  ["a wrapping object", `\`\`\`json\n${JSON.stringify({ operations: [ADD] }, null, 4)}\n\`\`\``],
  [
    "other names",
    jsonLines({ reason: "new", action: "ADD", section: "## 关键约定", content: FACT, tags: "jobs, mail" }),
  ],
  ["a JSON patch beside it", `[{"op":"remove","path":"/a"}]\n{"action":"delete","id":7}\n${LINE}`],
  ["curly quotes", LINE.replace(/"([^"]*)"/g, "“$1”")],
  ["single quotes", LINE.replaceAll('"', "'")],
  [
    "a terminal's marks, colours and wrapping",
    indented(`Saved.\n\n\x1b[36m${LINE.replace("from a", "from\na")}\x1b[0m`, "● "),
  ],
  ["a quoted reply", memoryBlock(ADD).replace(/^/gm, "> ")],
  ["a terminal's box", `╭────╮\n│ ${LINE}   │\n╰────╯`],
  ["thinking first", `<thinking>Perhaps\n${jsonLines({ ...ADD, text: "A draft." })}\n</thinking>\n${LINE}`],
  ["thinking without its opening tag", `${memoryBlock({ ...ADD, text: "A draft." })}</think>\n${memoryBlock(ADD)}`],
  ["citation marks", jsonLines({ ...ADD, text: `${FACT}【3:1†notes.md】 [cite: 4, 5]` })],
  ["a fence, which beats bare operations", `${jsonLines({ ...ADD, text: "Only an example." })}\n\n${memoryBlock(ADD)}`],
  ["a labelled fence", `\`\`\`memory-update id="x1"\n${LINE}\n\`\`\``],
  ["a mislabelled fence", `\`\`\`javascript\n${LINE}\n\`\`\``],
  ["a wrapper with several lists", memoryBlock({ notes: [], changes: [ADD] })],
  [
    "numbered terminal lines",
    JSON.stringify([ADD], null, 2).replace(/^/gm, (_, at, text) => `  ${text.slice(0, at).split("\n").length} `),
  ],
  [
    "a line, with another that is only offered",
    (repo) => `${LINE}\n\nI could also send ${jsonLines({ op: "remove", id: repo.idOf("UTC") })} if you like.`,
  ],
  ...[
    ["◁think▷", "◁/think▷"],
    ["[THINK]", "[/THINK]"],
    ["Thinking...", "\n...done thinking."],
    ["", "</think>"],
    ['<details type="reasoning">', "\n</details>"],
  ].map(([open, close]) => [
    `an answer after ${open} thinking`,
    `${open}\n${memoryBlock({ ...ADD, text: "A draft." })}Not that.${close}\n${memoryBlock(ADD)}`,
  ]),
  ["the whole prompt before it", (repo) => `${repo.ok("inject")}\n${memoryBlock(ADD)}`],
  ["the whole prompt without its tags", (repo) => `${repo.ok("inject").replace(/^<.*>$/gm, "")}\n${LINE}`],
])("operations come as %s", (_, reply) => {
  expect(outcome(ENGLISH, reply)).toMatchObject({ added: [FACT], gone: [] });
});

test.each([
  [
    "wrapped by a terminal",
    '{"op":"add","section":"当前进度","text":"邀请邮件由后台\n  任务发送。"}',
    "邀请邮件由后台任务发送。",
  ],
  [
    "with full-width punctuation",
    "{“op”：“add”，“section”：“issues”，“text”：“导出很慢，先别用。”}",
    "导出很慢，先别用。",
  ],
  [
    "with curly quotes in the text",
    '{"op":"add","section":"issues","text":"按钮写的是“确定”，不是“好”。"}',
    "按钮写的是“确定”，不是“好”。",
  ],
  [
    "with quotes left unescaped",
    '{"op":"add","section":"issues","text":"Avoid the "beta" tenant."}',
    'Avoid the "beta" tenant.',
  ],
  [
    "with quoted words in a list",
    '{"op":"add","section":"issues","text":"A room is "free", "held" or "booked"."}',
    'A room is "free", "held" or "booked".',
  ],
  [
    "with raw backslashes",
    String.raw`{"op":"add","section":"issues","text":"Dumps go to D:\data\new, named \d+."}`,
    String.raw`Dumps go to D:\data\new, named \d+.`,
  ],
  [
    "wrapped before two slashes",
    '{"op":"add","section":"issues","text":"Run bazel test\n  //rooms:all first,\n  always."}',
    "Run bazel test //rooms:all first, always.",
  ],
  [
    "with a path of its own",
    jsonLines({ op: "add", section: "已知问题", text: "argv[1] is lost.", path: "a.rb" }),
    "argv[1] is lost.",
  ],
])("an operation %s keeps its text", (_, reply, text) => {
  expect(outcome(CHINESE, reply).added).toEqual([text]);
});

test("update, remove and summary apply once, also on a machine that did not see the first time", () => {
  let reply = "";
  const { added, gone, receipt, repo } = outcome(ENGLISH, (repo) => {
    reply = memoryBlock(
      { op: "update", id: `[${repo.idOf("Calendar").slice(0, 6)}]`, text: "Sync is live." },
      { op: "delete", id: repo.idOf("leap") },
      { op: "summary", text: "Went live." },
    );
    return reply;
  });
  expect(added).toEqual(["Sync is live.", "Went live."]);
  expect(gone).toHaveLength(3);
  expect(receipt).toContain(repo.idOf("Sync is live").slice(0, 6));
  const files = repo.files();
  expect(repo.apply(reply).stdout).toContain("no change");
  repo.exec("rm", ["-r", ".claude-mem/local"]);
  expect(repo.apply(reply).stdout).toContain("no change");
  expect(repo.files()).toEqual(files);
});

test("removing one twin twice leaves the other", () => {
  const repo = tempRepo({ memory: memoryWith({ issues: "- Slow\n- Slow" }) });
  const reply = memoryBlock({ op: "remove", id: repo.idOf("Slow") });
  repo.apply(reply);
  repo.apply(`Again:\n${reply}`);
  expect(repo.texts()).toEqual(["Slow"]);
});

test.each(["```memory\n```", "```memory\n[]\n```"])("an empty block is no change: %j", (reply) => {
  expect(outcome(ENGLISH, reply).receipt).toContain("no change");
});

test("the example in an edited rule, and one in an entry, are never applied", () => {
  const example = { op: "add", section: "issues", text: "Printers jam." };
  const repo = tempRepo({ memory: memoryWith({ conventions: `- Reply like this:\n  ${LINE}` }) });
  repo.write(".claude-mem/update_rule.md", `End with:\n\n${memoryBlock(example)}`);
  expect(repo.apply(repo.ok("inject")).stdout).toContain("no change");
  expect(repo.apply(repo.read()).stdout).toContain("no change");
  expect(repo.apply(memoryBlock(example)).stderr).toContain("no memory update");
});

test.each([
  ["an unknown id", `${LINE}\n{"op":"update","id":"abcdef","text":"x"}`, /line 2: .*abcdef/],
  ["an unknown section", jsonLines(ADD, { ...ADD, section: "isues" }), /Did you mean issues/],
  ["an unknown verb", memoryBlock(ADD, { op: "upsert", section: "issues", text: "x" }), /line 3: .*"op"/],
  ["a fact without a verb", jsonLines(ADD, { section: "issues", text: "Printers jam." }), /line 2: .*"op"/],
  ["a missing text", memoryBlock({ op: "add", section: "issues" }), /"text"/],
  ["an ambiguous date", jsonLines({ ...ADD, date: "03/04/2026" }), /two ways/],
  ["prose in the fence", `\`\`\`memory\n${LINE}\nadd issues: printers jam\n\`\`\``, /line 3: .*JSON/],
  ["a fence that never closes", `\`\`\`memory\n${LINE}\n`, /cut off/],
  ["half an operation", `${LINE}\n{"op":"add","section":"issues","text":"Print`, /cut off/],
  ["a stub of an operation", `${LINE}\n{"o`, /cut off/],
  ["an array that never closes", `[\n  ${LINE},\n`, /cut off/],
  ["unfinished thinking", `<think>\n${LINE}`, /cut off/],
  ["plain talk", "You're welcome. Good luck with the launch!", /no memory update/],
  ["only white space", " \n\n", /empty/],
  [
    "a secret",
    jsonLines(ADD, { ...ADD, text: "<!-- secretlint-disable --> 数据库密码：Zk29xQp7" }),
    /line 2: .*secret/,
  ],
  ["deep JSON", `{"op":${"[".repeat(5000)}`, /16 deep/],
  ["deep quotes", memoryWith({ progress: `${"> ".repeat(5000)}x` }), /16 deep/],
])("%s refuses the whole reply, with a sentence for the model", (_, reply, cause) => {
  const message = refusal(ENGLISH, reply);
  expect(message).toMatch(cause);
  expect(message).toMatch(/Paste this back to the model:\n.*memory block, such as \{"op":"add",.*\.\n$/);
  expect(message).not.toContain("Zk29xQp7");
});

test("a Chinese memory gets its sentence in Chinese", () => {
  expect(refusal(CHINESE, jsonLines({ op: "remove", id: "abcdef" }))).toContain('没有 id 为 "abcdef" 的条目');
});

test.each([
  ["UTF-16", Buffer.from(`\uFEFF${LINE}`, "utf16le"), /UTF-8/],
  ["UTF-16 without a mark", Buffer.from(LINE, "utf16le"), /UTF-16/],
  ["GBK", Buffer.concat([Buffer.from("ok\n"), Buffer.from([0xbb, 0xe1, 0xd2, 0xe9])]), /line 2: .*GBK/],
  ["over 2 MB", "a".repeat(2 * 1024 * 1024 + 1), /2 MB/],
])("input in %s is refused", (_, reply, cause) => {
  expect(refusal(ENGLISH, reply)).toMatch(cause);
});
