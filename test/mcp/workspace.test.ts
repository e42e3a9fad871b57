import path from "node:path";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { memoryWith } from "../support/memory.js";
import { BIN, MEMORY, tempRepo } from "../support/repo.js";

const project = (fact) => tempRepo({ memory: memoryWith({ overview: `- ${fact}` }) });

/** Starts the server in the home folder, and returns a reader of the memory that it serves. */
async function connect(repo, { listRoots, cwd = repo.home, args = [], env = {} }) {
  const client = new Client({ name: "test", version: "1" }, { capabilities: listRoots ? { roots: {} } : {} });
  if (listRoots) client.setRequestHandler("roots/list", () => ({ roots: listRoots().map((uri) => ({ uri })) }));
  const server = { command: process.execPath, args: [BIN, ...args, "mcp"], cwd, env: { ...repo.env, ...env } };
  await client.connect(new StdioClientTransport(server));
  onTestFinished(() => client.close());
  return async () => (await client.callTool({ name: "recall", arguments: {} })).content[0].text;
}
const toUri = (folder) => pathToFileURL(folder).href;

test("started at home, it serves the first root with a memory, and follows a change of roots", async () => {
  const [shop, blog] = [project("A shop."), project("一个博客。")];
  let roots = ["https://example.com", toUri(shop.path("gone")), toUri(shop.top), toUri(shop.dir)];
  const recall = await connect(shop, { listRoots: () => roots });
  expect(await recall()).toContain("A shop.");
  roots = [];
  expect(await recall()).toContain("claude-mem init");
  shop.write(path.join(shop.home, MEMORY), memoryWith({ overview: "- My dotfiles." }));
  roots = [blog.dir];
  expect(await recall()).toContain("一个博客。");
});

test("where the client lists no roots, Cursor's variable names the workspace", async () => {
  const shop = project("A shop.");
  const env = { WORKSPACE_FOLDER_PATHS: `${shop.top},${shop.dir}` };
  const fail = () => {
    throw new Error("Method not found");
  };
  for (const listRoots of [undefined, fail])
    expect(await (await connect(shop, { env, listRoots }))()).toContain("A shop.");
});

test("the project that it starts in, and -C, come before any root", async () => {
  const [shop, blog] = [project("A shop."), project("A blog.")];
  const listRoots = () => [toUri(blog.dir)];
  expect(await (await connect(shop, { listRoots, cwd: shop.dir }))()).toContain("A shop.");
  expect(await (await connect(shop, { listRoots, args: ["-C", shop.top] }))()).toContain("claude-mem init");
});
