import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { bullets, memoryWith } from "../support/memory.js";
import { tempRepo } from "../support/repo.js";

const MEMORY = memoryWith({ progress: `- The automobile needs petrol.\n${bullets(100)}` });
const vectorOf = (text) => [Number(/car|automobile/.test(text)), Number(/step/i.test(text)), 0.3];

async function endpoint(
  answer = (input) => ({ data: input.map((text, index) => ({ index, embedding: vectorOf(text) })).reverse() }),
) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = JSON.parse(Buffer.concat(await request.toArray()).toString());
    requests.push({ url: request.url, authorization: request.headers.authorization, ...body });
    const result = answer(body.input);
    if (result) response.writeHead(result.status ?? 200, result.headers).end(JSON.stringify(result));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return {
    requests,
    settings: {
      embeddingsUrl: `http://127.0.0.1:${server.address().port}/v1`,
      embeddingsModel: "m1",
      embeddingsKey: "dummy",
    },
  };
}

async function search(repo, query, ...args) {
  const { stdout, stderr } = await repo.start(["search", query, "--json", ...args]).finished;
  return { texts: JSON.parse(stdout).map(({ text }) => text), stderr };
}

test("meaning finds what words cannot, in batches that are cached by model and text", async () => {
  const { requests, settings } = await endpoint();
  const repo = tempRepo({ memory: MEMORY });
  repo.userConfig(settings);
  expect(await search(repo, "car")).toEqual({
    texts: ["The automobile needs petrol."],
    stderr: expect.stringContaining("101 of 101"),
  });
  expect(requests.map(({ input }) => input.length)).toEqual([1, 64, 37]);
  expect(requests[0]).toMatchObject({ url: "/v1/embeddings", authorization: "Bearer dummy", model: "m1" });

  repo.ok("add", "issues", "New");
  expect((await search(repo, "car", "--relevant")).texts).toEqual(["The automobile needs petrol."]);
  expect(requests.slice(3).map(({ input }) => input)).toEqual([["New"]]);
  repo.userConfig({ ...settings, embeddingsModel: "m2" });
  await search(repo, "car password=Tr0ub4dor9");
  expect(requests.slice(4).map(({ input }) => input.length)).toEqual([1, 64, 38]);
  expect(requests[4].input).toEqual(["car password=[secret]"]);
});

test.each([
  ["an error", () => ({ status: 500 }), "HTTP 500"],
  ["nonsense", () => ({ data: [{ embedding: "x" }] }), "one vector"],
  ["silence", () => undefined, "timed out"],
])("%s falls back to words, with a notice", async (cause, answer, notice) => {
  const repo = tempRepo({ memory: MEMORY });
  repo.userConfig({ ...(await endpoint(answer)).settings, ...(cause === "silence" && { embeddingsTimeoutMs: 200 }) });
  expect(await search(repo, "petrol")).toEqual({
    texts: ["The automobile needs petrol."],
    stderr: expect.stringContaining(notice),
  });
});

test("a project's config cannot name an endpoint", async () => {
  const { requests, settings } = await endpoint();
  const repo = tempRepo({ memory: MEMORY });
  repo.write(".claude-mem/config.json", JSON.stringify(settings));
  expect((await search(repo, "car")).texts).toEqual([]);
  expect(requests).toEqual([]);
  expect(repo.ok("check")).toContain('"embeddingsUrl" is ignored');
});

const embedAll = (input) => ({ data: input.map((text, index) => ({ index, embedding: vectorOf(text) })) });

test.each([
  [10, 400, [1, 64, 32, 16, ...Array(12).fill(8), 5]],
  [32, 413, [1, 64, 32, 32, 32, 5]],
])("a server that takes %i texts at a time gets smaller batches", async (cap, status, sizes) => {
  const { requests, settings } = await endpoint((input) => (input.length > cap ? { status } : embedAll(input)));
  const repo = tempRepo({ memory: MEMORY });
  repo.userConfig(settings);
  expect((await search(repo, "car")).texts).toEqual(["The automobile needs petrol."]);
  expect(requests.map(({ input }) => input.length)).toEqual(sizes);
});

test.each([
  ["1", 1, 4, ""],
  ["Thu, 01 Jan 2015 00:00:00 GMT", 2, 5, ""],
  ["3600", 1, 1, "HTTP 429: slow down"],
  ["0", 100, 4, "HTTP 429: slow down"],
])("Retry-After: %s, %i times, is waited for only within the time allowed", async (after, times, count, notice) => {
  const busy = { status: 429, headers: { "retry-after": after }, message: "slow down" };
  const { requests, settings } = await endpoint((input) => (requests.length <= times ? busy : embedAll(input)));
  const repo = tempRepo({ memory: MEMORY });
  repo.userConfig(settings);
  const { texts, stderr } = await search(repo, "car");
  expect([texts.length, requests.length, stderr]).toEqual([notice ? 0 : 1, count, expect.stringContaining(notice)]);
});

test("the server's message is shown without the key, other secrets or terminal escapes", async () => {
  const message = "\u001b[2J密钥 dum\u001b[0mmy 无效\npassword=Tr0ub4dor9";
  const repo = tempRepo({ memory: MEMORY });
  repo.userConfig((await endpoint(() => ({ status: 401, error: { message } }))).settings);
  expect((await search(repo, "petrol")).stderr).toContain("(HTTP 401: 密钥 [secret] 无效 password=[secret])");
});
