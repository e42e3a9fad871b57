import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { connect } from "../support/mcp.js";
import { memoryWith } from "../support/memory.js";
import { MEMORY, tempRepo } from "../support/repo.js";

const idIn = (text) => text.match(/\[([0-9a-f]{6})\]/)[1];

test("a fact is remembered, updated, forgotten and restored", async () => {
  const repo = tempRepo({ memory: memoryWith() });
  const { client, call } = await connect(repo);
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(["recall", "remember", "update", "forget", "restore"]);
  expect(client.getInstructions()).toContain("Call recall");

  const first = idIn(await call("remember", { section: "conventions", text: "退款走原支付渠道", tags: ["pay"] }));
  expect(await call("recall", { query: "退款" })).toContain(`[${first}] 退款走原支付渠道 {`);
  const id = idIn(await call("update", { id: first, text: "退款退到余额" }));
  expect(repo.json("list")).toMatchObject([{ text: "退款退到余额", tags: ["pay"], source: "mcp" }]);
  await call("forget", { id });
  expect(await call("recall", { query: "退款" })).toContain("Nothing matches");
  expect(await call("recall", { query: "余额", all: true })).toContain("removed, no longer true");
  await call("restore", { id });
  for (const text of ["Earlier.", "Later."]) await call("remember", { section: "summary", text });
  expect(repo.texts()).toEqual(["退款退到余额", "Later."]);
});

test("a hand edit shows in the next call, and a broken file is named", async () => {
  const repo = tempRepo({ memory: memoryWith({ conventions: "- Deploy on Monday" }) });
  const { client, call } = await connect(repo);
  expect(await call("recall", { query: "deploy" })).toContain("Monday");
  repo.write(MEMORY, repo.read().replace("Monday", "Friday"));
  expect(await call("recall", { query: "deploy" })).toContain("Friday");
  const [{ uri }] = (await client.listResources()).resources;
  expect((await client.readResource({ uri })).contents[0].text).toBe(repo.ok("inject", "--no-rules"));
  expect(await call("recall")).toBe(repo.ok("inject", "--no-rules"));

  repo.write(MEMORY, repo.read().replace("## Progress", ""));
  expect(await call("recall")).toMatch(/^ERROR .claude-mem\/memory.md.*Progress/);
});

test("refusals reach the model, and write nothing", async () => {
  const repo = tempRepo({ memory: memoryWith() });
  repo.ok("add", "conventions", "Keep answers terse", "--global");
  const { call } = await connect(repo);
  expect(await call("remember", { section: "issues", text: "password=hunter2!x" })).toMatch(/^ERROR.*secret/);
  expect(await call("remember", { section: "issues", text: "keep answers terse." })).toMatch(/^ERROR.*personal/);
  expect(await call("remember", { section: "nowhere", text: "x" })).toMatch(/^ERROR.*conventions/);
  expect(await call("forget", { id: "ffffff" })).toMatch(/^ERROR No entry/);
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("it starts outside a project, works once there is one, and ends with its input", async () => {
  const repo = tempRepo();
  const { call } = await connect(repo);
  expect(await call("recall", { query: "x" })).toMatch(/^ERROR[\s\S]*claude-mem init/);
  repo.ok("init");
  expect(await call("remember", { section: "overview", text: "A shop" })).toContain("added");
  expect(repo.run(["mcp"])).toMatchObject({ status: 0, stdout: "" });
});

test("two servers and the CLI writing at once lose nothing", async () => {
  const repo = tempRepo({ memory: memoryWith() });
  const servers = await Promise.all([connect(repo), connect(repo)]);
  const texts = Array.from({ length: 36 }, (_, n) => `Fact ${n}`);
  await Promise.all(
    texts.map((text, n) =>
      n % 6 === 0
        ? repo.start(["add", "progress", text]).finished
        : servers[n % 2].call("remember", { section: "progress", text }),
    ),
  );
  expect(repo.texts().sort()).toEqual(texts.sort());
});

test("recall without a query still filters", async () => {
  const { call } = await connect(
    tempRepo({ memory: memoryWith({ progress: "- Step", issues: "- Bug <!-- #ci -->" }) }),
  );
  for (const filter of [{ section: "issues" }, { tag: "CI" }])
    expect(await call("recall", filter)).toMatch(/^- \[\w{6}\] Bug$/);
});

test("the server caches what it reads, as commands do", async () => {
  const repo = tempRepo({ memory: memoryWith({ issues: "- Refunds are slow." }) });
  await (await connect(repo)).call("recall", { query: "refunds" });
  const cached = fs.readdirSync(path.join(repo.home, ".cache/claude-mem-md"), { recursive: true });
  expect(cached.map((name) => path.basename(name))).toContain("memory");
});
