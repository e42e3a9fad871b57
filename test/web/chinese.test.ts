import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { connect } from "../support/mcp.js";
import { memoryBlock, memoryWith } from "../support/memory.js";
import { startPage } from "../support/page.js";
import { MEMORY, PROJECT, tempRepo } from "../support/repo.js";

const HAN = /\p{Script=Han}/u;

/** Chinese, with no three English words in a row outside code. */
function expectChinese(text) {
  expect(text).toMatch(HAN);
  expect(text.replace(/`[^`]*`|^ {2}claude-mem.*/gm, "")).not.toMatch(/\b[a-z]+ [a-z]+ [a-z]+\b/i);
}

function repoWith({ user, memory }) {
  const repo = tempRepo();
  repo.run(["init"], { env: { CMEM_LANG: memory } });
  repo.env.CMEM_LANG = user;
  return repo;
}

test("ui, mcp and watch speak the user's language", async () => {
  const repo = repoWith({ user: "zh", memory: "en" });
  for (const command of ["ui", "mcp", "watch"]) expectChinese(repo.ok(command, "--help"));
  repo.write("notes.md", "# 笔记\n");
  for (const args of [
    ["ui", "--port", "x"],
    ["watch", "--out", "notes.md"],
    ["watch", "--out", MEMORY],
    ["watch", "--drop", "."],
  ])
    expectChinese(repo.run(args).stderr);

  const page = await startPage(repo);
  expectChinese(repo.run(["ui", "--no-open", "--port", page.url.port]).stderr);
  await expect.poll(() => page.output.stderr).toContain("Ctrl-C");
  expectChinese(page.output.stderr);

  repo.write("drop/list.txt", "牛奶");
  repo.write("drop/reply.md", memoryBlock({ op: "add", section: "issues", text: "周一邮件很慢" }));
  const { output } = repo.start(["watch", "--out", "block.md", "--drop", "drop"]);
  const lines = () => (output.stdout + output.stderr).trim().split("\n");
  await expect.poll(lines, { timeout: 20_000 }).toHaveLength(5);
  for (const line of lines()) expectChinese(line);
  expect(repo.read("block.md")).toBe(repo.run(["inject"], { env: { CMEM_LANG: "en" } }).stdout);
});

test("the page's server answers in the language that each request names", async () => {
  const { url, request } = await startPage(repoWith({ user: "zh", memory: "en" }));
  const call = async (language, name, input) =>
    JSON.parse((await request(`/api/${name}${url.search}&language=${language}`, { body: JSON.stringify(input) })).text);
  const reply = (operation) => ({ reply: memoryBlock(operation), prune: false, partial: false });
  for (const [name, input] of [
    ["add", { section: "nowhere" }],
    ["change", { operation: { op: "pin", id: "ffffff" }, seen: "" }],
    ["undo", { time: "never" }],
    ["preview", reply({ op: "remove", id: "ffffff" })],
  ]) {
    const [chinese, english] = [await call("zh", name, input), await call("en", name, input)];
    for (const text of [chinese.message, chinese.hint]) expectChinese(text);
    expect(JSON.stringify(english)).not.toMatch(HAN);
    expect([chinese.code, chinese.forModel]).toEqual([english.code, english.forModel]);
  }
  const spacedTag = reply({ op: "add", section: "issues", text: "Mail is slow.", tags: ["e mail"] });
  expectChinese((await call("zh", "preview", spacedTag)).notices[0]);
  expect((await call("en", "preview", spacedTag)).notices[0]).toContain("A tag is one word");
});

/** All that an MCP server says in a short chat. */
async function talk(repo) {
  const { client, call } = await connect(repo);
  const [{ tools }, { resources }] = [await client.listTools(), await client.listResources()];
  const inputs = tools.flatMap(({ inputSchema }) => Object.values(inputSchema.properties));
  const texts = [client.getInstructions(), ...[...tools, ...inputs, ...resources].map((item) => item.description)];
  texts.push(await call("remember", { section: "issues", text: "404" }));
  texts.push(await call("remember", { section: "issues", text: "404" }));
  texts.push(await call("update", { id: repo.idOf("404"), text: "500" }));
  texts.push(await call("recall", { query: "404", all: true }));
  texts.push(await call("recall", { query: "zebra" }));
  texts.push(await call("recall", { tag: "none" }));
  texts.push(await call("forget", { id: "ffffff" }));
  return texts;
}

test("MCP follows the memory's language, and is in English without a memory", async () => {
  for (const text of await talk(repoWith({ user: "en", memory: "zh" }))) expectChinese(text);
  expect((await talk(repoWith({ user: "zh", memory: "en" }))).join("\n")).not.toMatch(HAN);

  const repo = tempRepo();
  repo.env.CMEM_LANG = "zh";
  const { client, call } = await connect(repo);
  expect(client.getInstructions() + (await call("recall"))).not.toMatch(HAN);
  repo.ok("init");
  repo.write(MEMORY, repo.read().replace("## 当前进度", ""));
  expectChinese(await call("recall"));
});

test("the library's errors and notices are strings in the user's language, and an error carries its values", () => {
  const repo = tempRepo({ memory: memoryWith() });
  const program = `
    import { deleteUser, openMemory } from ${JSON.stringify(pathToFileURL(`${PROJECT}/dist/library/index.js`))};
    const refusal = ({ message, details, explanation }) => ({ text: message + details.hint, values: explanation.values });
    const errors = [await deleteUser("", "a").catch(refusal), await openMemory(".", { user: "a" }).catch(refusal)];
    const memory = await openMemory(".");
    errors.push(await memory.recall("x", { limit: 0 }).catch(refusal), await memory.list({ section: "x" }).catch(refusal));
    const { notices } = await memory.apply([{ op: "add", section: "issues", text: "Slow.", tags: ["e mail"] }]);
    console.log(JSON.stringify({ errors, notices, prompt: await memory.systemPrompt() }));`;
  const { stdout } = repo.exec(process.execPath, ["--input-type=module", "-e", program], { env: { CMEM_LANG: "zh" } });
  const { errors, notices, prompt } = JSON.parse(stdout);
  for (const text of [...errors.map(({ text }) => text), notices[0]]) expectChinese(text);
  expect(errors[3].values).toEqual({
    name: '"x"',
    sections: ["overview", "conventions", "progress", "issues", "summary"],
  });
  expect(prompt).not.toMatch(HAN);
});
