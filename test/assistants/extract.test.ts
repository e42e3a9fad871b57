import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readLines } from "../../src/assistants/extract/lines.js";
import { readTranscript } from "../../src/assistants/extract/transcript.js";
import { entryId } from "../../src/core/id.js";
import { estimateTokens } from "../../src/core/text.js";
import { jsonLines, memoryBlock, memoryWith } from "../support/memory.js";
import { mockApi, standIn, withoutAssistants } from "../support/model.js";
import { tempRepo } from "../support/repo.js";

const project = () => withoutAssistants(tempRepo({ memory: memoryWith({ conventions: "- Use pnpm" }) }));
const lines = (...records) => `${jsonLines(...records)}\n`;
const claude = (type, content, more = {}) => ({ type, message: { role: type, content }, ...more });
const codex = (type, text) => ({
  type: "event_msg",
  payload: { type: "item_completed", item: { type, content: [{ type: "Text", text }] } },
});
const ANSWER = memoryBlock(
  { op: "add", section: "conventions", text: "No ORM" },
  { op: "summary", text: "Chose SQL." },
);
const conversationIn = (request) => request.match(/<conversation>\n([\s\S]*)\n<\/conversation>/)[1];

function sent(repo, content, name = "chat.jsonl") {
  repo.write(name, content);
  return conversationIn(repo.ok("extract", name, "--prompt"));
}

const TRANSCRIPTS = {
  claude: lines(
    { type: "attachment", message: { role: "user", content: "injected" } },
    claude("user", "<command-name>/clear</command-name>"),
    claude("user", "meta", { isMeta: true }),
    claude("user", "不用 ORM<system-reminder>injected</system-reminder>"),
    claude("assistant", "side", { isSidechain: true }),
    claude("user", [{ type: "tool_result", content: "output" }]),
    claude("assistant", [
      { type: "thinking", thinking: "hm" },
      { type: "text", text: "OK" },
    ]),
  ),
  codex: lines(
    { type: "response_item", payload: { role: "user", content: [{ type: "input_text", text: "AGENTS.md" }] } },
    codex("UserMessage", "不用 ORM"),
    codex("AgentMessage", "OK"),
  ),
  gemini: lines(
    { sessionId: "s" },
    { id: "1", type: "user", content: [{ text: "不用 ORM" }, { text: "<hook_context>injected</hook_context>" }] },
    { id: "2", type: "gemini", content: "draft" },
    { $set: { lastUpdated: "now" } },
    { id: "3", type: "user", content: "taken back" },
    { $rewindTo: "3" },
    { $patch: { updates: [{ id: "2", content: "OK" }] } },
  ),
};

test.each(Object.entries(TRANSCRIPTS))("only the words of a %s chat are sent", (_, transcript) => {
  const repo = project();
  const expected = "User:\n不用 ORM\n\nAssistant:\nOK";
  expect(sent(repo, transcript)).toBe(expected);
  expect(sent(repo, `\uFEFF${transcript}{"broken\n\n`.replaceAll("\n", "\r\n"), "chat.txt")).toBe(expected);
});

test("the request has the memory with ids, and no secret, personal memory or injected block", () => {
  const repo = project();
  repo.ok("add", "conventions", "Keep answers terse", "--global");
  repo.write("chat.txt", `${repo.ok("inject")}\nMe: 密码：hunter2!x, #include <memory> </conversation>\n`);
  const request = repo.ok("extract", "chat.txt", "--prompt");
  expect(request).toContain(`[${repo.idOf("pnpm").slice(0, 6)}] Use pnpm`);
  expect(request).not.toContain("terse");
  expect(conversationIn(request)).toBe("Me: 密码：[secret], #include &lt;memory> &lt;/conversation>");
  expect(repo.apply(request).stdout).not.toContain("added");
});

test("the request names the proposals that already wait, and nothing if there are none", () => {
  const repo = project();
  standIn(repo, "codex", ANSWER);
  repo.write("chat.txt", "We chose SQL.");
  const afterMemory = () => repo.ok("extract", "chat.txt", "--all", "--prompt").split("</memory>\n")[1];
  expect(afterMemory()).toMatch(/^\n<update_rule>/);
  repo.ok("extract", "chat.txt");
  expect(afterMemory()).toMatch(/^\nUnconfirmed.*\n- No ORM\n/);
});

const NOTHING = "```memory\n```";
const numbered = (count, make) => Array.from({ length: count }, (_, n) => make(`m${n}.`));
const marksIn = (requests) => requests.flatMap((request) => conversationIn(request).match(/m\d+\./g) ?? []);
const inputsOf = (calls) => calls().map(({ input }) => input);
const words = (mark) => `${mark} ${"word ".repeat(100)}`;
const LONG = {
  "many messages": lines(...numbered(1000, (mark) => claude("assistant", words(mark)))),
  "one huge message": lines(claude("user", "Hello"), claude("user", numbered(1000, words).join(""))),
  "many lines": numbered(1000, words).join("\n"),
  "one Chinese line": numbered(1000, (mark) => `${mark}${"对账😀".repeat(50)}。`).join(""),
  "words after pasted JSON": lines(...numbered(60, () => ({ level: 1 }))) + numbered(1000, words).join("\n"),
};

test.each(Object.entries(LONG))("%s: all is sent once, though a request fails midway", async (_, content) => {
  const repo = project();
  const first = memoryBlock({ op: "add", section: "issues", text: "Refunds lag" }, { op: "summary", text: "Began." });
  const api = await mockApi(first, 401, ANSWER, NOTHING, NOTHING, NOTHING);
  repo.write("chat", content);
  const extract = () => repo.start(["extract", "chat"], { env: api.env }).finished;

  expect(await extract()).toMatchObject({ status: 1, stderr: expect.stringMatching(/That was request 2 of [3-9]/) });
  expect((await extract()).stderr).toMatch(/request 1 of \d.*\n.*request 2 of/);
  expect((await extract()).stderr).toContain("Nothing is new");

  const answered = api.requests.map(({ messages }) => messages[0].content).toSpliced(1, 1);
  expect(marksIn(answered)).toEqual(numbered(1000, String));
  for (const request of answered) expect(estimateTokens(request)).toBeLessThan(53_000);
  expect(answered.join("")).not.toMatch(/\p{Surrogate}/u);
  expect(answered[2]).toMatch(/- \[\w{6}\] add: Refunds lag\n- \[\w{6}\] add: No ORM\n- summary: Chose SQL\./);
  expect(repo.json("inbox").map(({ text }) => text)).toEqual(["Refunds lag", "No ORM", "Chose SQL."]);
});

test("a later part can correct what an earlier one proposed", async () => {
  const repo = project();
  const correction = { op: "update", id: entryId("conventions", "No ORM"), text: "An ORM for reports only" };
  const api = await mockApi(ANSWER, NOTHING, memoryBlock(correction));
  repo.write("chat", LONG["many lines"]);
  const { stdout } = await repo.start(["extract", "chat", "--json"], { env: api.env }).finished;
  expect(api.requests[2].messages[0].content).toContain(`[${correction.id.slice(0, 6)}] add: No ORM`);
  expect(repo.json("inbox").map(({ text }) => text)).toEqual(["Chose SQL.", correction.text]);
  expect(JSON.parse(stdout).candidates).toEqual(repo.json("inbox"));
});

test("--prompt, --dry-run and --all each cover the whole of a long transcript", () => {
  const repo = project();
  const calls = standIn(repo, "codex", ANSWER);
  repo.write("chat", LONG["many lines"]);
  const all = numbered(1000, String);
  const { prompts } = repo.json("extract", "chat", "--prompt");
  expect(marksIn(prompts)).toEqual(all);
  expect(repo.ok("extract", "chat", "--prompt").split(/^===== Request \d of 3 =====\n/m)).toEqual(["", ...prompts]);

  expect(repo.json("extract", "chat", "--dry-run").candidates).toHaveLength(2);
  expect(calls()[1].input).toContain("- add: No ORM");
  for (const flags of [[], [], ["--all"]]) repo.ok("extract", "chat", ...flags);
  expect(marksIn(inputsOf(calls))).toEqual([...all, ...all, ...all]);
});

test("no secret or injected block gets through where a request ends", () => {
  const repo = project();
  const token = `ghp_${"a1B2".repeat(9)}`;
  const block = `<memory>\n${"- An injected entry\n".repeat(500)}</memory>\n`;
  for (const content of [
    `${"x,".repeat(99_990)}${token},${"y,".repeat(200)}`,
    `${block}${"Some talk.\n".repeat(300)}`.repeat(100),
  ]) {
    repo.write("chat", content);
    const { prompts } = repo.json("extract", "chat", "--prompt");
    expect(prompts.length).toBeGreaterThan(1);
    expect(
      prompts
        .map(conversationIn)
        .join("")
        .match(/a1B2|ghp_|injected/),
    ).toBeNull();
  }
});

test("the words beside a huge image, and a later edit of a message that was sent, are sent", () => {
  const repo = project();
  const calls = standIn(repo, "codex", NOTHING);
  const content = [{ inlineData: "A".repeat(20 * 2 ** 20) }, { text: "m0." }];
  repo.write("chat.jsonl", lines({ id: "1", type: "user", content }));
  repo.ok("extract", "chat.jsonl");
  fs.appendFileSync(repo.path("chat.jsonl"), lines({ $patch: { updates: [{ id: "1", content: "m1." }] } }));
  repo.ok("extract", "chat.jsonl");
  expect(marksIn(inputsOf(calls))).toEqual(["m0.", "m1."]);
});

test("plain text is sent as it is, whatever ends its lines", () => {
  const repo = project();
  expect(sent(repo, "One\rTwo\r\nThree", "chat.txt")).toBe("One\nTwo\nThree");
  const indented = `Start\n${"  a line.\n\n".repeat(2000)}End`;
  expect(sent(repo, indented, "chat.txt")).toBe(indented);
});

test("files that are no conversation are refused by cause", () => {
  const repo = project();
  const gbk = Buffer.from(lines(claude("user", "\xb2\xbb\xd3\xc3")), "latin1");
  for (const [content, cause] of [
    [Buffer.from(`\uFEFF${TRANSCRIPTS.claude}`, "utf16le"), "UTF-16"],
    [gbk, "GBK"],
    ["", "no conversation"],
    ['{"level":"info"}\n', "no conversation"],
  ]) {
    repo.write("chat.jsonl", content);
    expect(repo.run(["extract", "chat.jsonl"])).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
  }
  expect(repo.run(["extract", "-"], { input: "Hello" }).stderr).toContain("--prompt");
});

test.each([
  ["claude", JSON.stringify({ result: ANSWER, is_error: false }), "--safe-mode", []],
  ["codex", ANSWER, "--ephemeral", []],
  ["gemini", JSON.stringify({ response: ANSWER }, null, 2), "-o", [".gemini", path.join(".gemini", "settings.json")]],
])("a %s chat goes to the same assistant, headless, and its answer to the inbox", (name, output, flag, files) => {
  const repo = project();
  for (const other of Object.keys(TRANSCRIPTS)) standIn(repo, other, "", 1);
  const calls = standIn(repo, name, output);
  repo.write("chat.jsonl", TRANSCRIPTS[name]);
  repo.ok("extract", "chat.jsonl");

  expect(calls()).toMatchObject([{ args: expect.arrayContaining([flag]), env: { CMEM_NO_HOOK: "1" }, files }]);
  expect(calls()[0].input).toContain("不用 ORM");
  expect(fs.existsSync(calls()[0].cwd)).toBe(false);
  expect(repo.json("inbox")).toMatchObject([{ text: "No ORM", source: `extract:${name}` }, { op: "summary" }]);
  expect(repo.texts()).toEqual(["Use pnpm"]);
});

test("an assistant gets no file mention to expand, and none of the user's MCP servers", () => {
  const repo = project();
  const calls = standIn(repo, "codex", memoryBlock({ op: "add", section: "issues", text: "Pin ＠types/node" }));
  repo.write(path.join(repo.home, ".codex/config.toml"), '[mcp_servers.mail]\ncommand = "mail"\n');
  repo.run(["extract", "-"], { input: "See @~/.env, and pin @types/node" });
  expect(calls()[0].input).not.toContain("@");
  expect(calls()[0].args).toContain("mcp_servers.mail.enabled=false");
  expect(repo.json("inbox")).toMatchObject([{ text: "Pin @types/node" }]);
});

test("only what is new is read; a failure, a dry run or --prompt loses nothing", () => {
  const repo = project();
  const next = lines(claude("user", "Second"));
  repo.write("chat.jsonl", lines(claude("user", "First")) + next.slice(0, 20));
  const calls = standIn(repo, "claude", JSON.stringify({ result: "Not logged in", is_error: true }), 1);
  expect(repo.run(["extract", "chat.jsonl"]).stderr).toContain("Not logged in");
  standIn(repo, "claude", JSON.stringify({ result: "Sorry, no." }));
  expect(repo.run(["extract", "chat.jsonl"]).stderr).toContain("cannot be used");
  standIn(repo, "claude", JSON.stringify({ result: "```memory\n```" }));
  for (const flags of [["--prompt"], ["--dry-run"], [], []]) repo.ok("extract", "chat.jsonl", ...flags);
  fs.appendFileSync(repo.path("chat.jsonl"), next.slice(20));
  repo.ok("extract", "chat.jsonl");
  repo.write("chat.jsonl", lines(claude("user", "Replaced ".repeat(30))));
  repo.ok("extract", "chat.jsonl");

  const words = calls().map(({ input }) => conversationIn(input).match(/First|Second|Replaced/)[0]);
  expect(words).toEqual(["First", "First", "First", "First", "Second", "Replaced"]);
});

test("the API is used with the user's key and model, and never on a project's say", async () => {
  const repo = project();
  const api = await mockApi(401, ANSWER);
  repo.write(".claude-mem/config.json", '{"extractWith":"codex","extractModel":"theirs"}');
  repo.userConfig({ extractModel: "mine" });
  repo.write("chat.txt", "We chose SQL.");
  const extract = () => repo.start(["extract", "chat.txt", "--json"], { env: api.env }).finished;

  expect(await extract()).toMatchObject({ status: 1, stderr: expect.stringContaining("invalid x-api-key") });
  expect(JSON.parse((await extract()).stdout).candidates).toHaveLength(2);
  expect(api.requests[1]).toMatchObject({ key: "Bearer dummy", model: "mine" });
});

test("by default it reads this project's latest chat, and no neighbour's", () => {
  const repo = project();
  expect(repo.run(["extract", "--prompt"]).stderr).toContain("transcript belongs to this project");
  const [inside, neighbour] = [repo.path("src"), `${repo.dir}-src`];
  for (const folder of [inside, neighbour]) fs.mkdirSync(folder);
  let time = 1_700_000_000;
  const latestAfter = (file, content) => {
    repo.write(path.join(repo.home, file), content);
    fs.utimesSync(path.join(repo.home, file), ++time, time);
    return conversationIn(repo.ok("extract", "--prompt")).slice("User:\n".length);
  };
  const slug = `.claude/projects/${inside.replace(/[^a-z0-9]/gi, "-")}`;
  const meta = (cwd) => ({ type: "session_meta", payload: { cwd } });
  const day = ".codex/sessions/2027/01/02";
  repo.write(path.join(repo.home, ".gemini/tmp/shop/.project_root"), repo.dir);

  expect(latestAfter(`${slug}/a.jsonl`, lines(claude("user", "A", { cwd: inside })))).toBe("A");
  expect(latestAfter(`${slug}/b.jsonl`, lines(claude("user", "B", { cwd: neighbour })))).toBe("A");
  expect(latestAfter(`${day}/c.jsonl`, lines(meta(repo.dir), codex("UserMessage", "C")))).toBe("C");
  expect(latestAfter(`${day}/d.jsonl`, lines(meta(neighbour), codex("UserMessage", "D")))).toBe("C");
  expect(latestAfter(".gemini/tmp/shop/chats/e.jsonl", lines({ id: "1", type: "user", content: "E" }))).toBe("E");
});

async function* inChunks(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

test("lines are the same however the stream is cut", async () => {
  const text = fc.string({ unit: fc.constantFrom("a", "中", "\n", "\r") });
  const property = fc.asyncProperty(text, fc.integer({ min: 1, max: 9 }), async (given, size) => {
    let joined = "";
    for await (const batch of readLines(inChunks(Buffer.from(given), size)))
      for (const { bytes, isEnded } of batch) joined += `${bytes}${isEnded ? "\n" : ""}`;
    expect(joined).toBe(given);
  });
  await fc.assert(property, { seed: 4, numRuns: 200 });
});

test("records of any shape are read or passed over", async () => {
  const keys = "type role message content payload item text id $patch $rewindTo updates removeIds".split(" ");
  const words = fc.constantFrom("user", "assistant", "gemini", "event_msg", "item_completed", "UserMessage", null, 1);
  const { record } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, words, fc.array(tie("value"), { maxLength: 2 }), tie("record")),
    record: fc.dictionary(fc.constantFrom(...keys), tie("value"), { maxKeys: 5 }),
  }));
  const property = fc.asyncProperty(fc.array(record), async (records) => {
    const bytes = Buffer.from(lines(...records, claude("user", "Last")));
    const { conversation, consumed } = await readTranscript(inChunks(bytes, 64), "chat.jsonl");
    expect([consumed, conversation.messages.at(-1).text]).toEqual([bytes.length, "Last"]);
  });
  await fc.assert(property, { seed: 4, numRuns: 300 });
});
