// Times calls to a running MCP server and to the library, interleaved with calls to the running peer.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { peerArguments } from "./jobs.js";
import { median, PEER } from "./processes.js";
import { BIN } from "./project.js";

async function connect({ cwd, env, peerFile }, ...args) {
  const client = new Client({ name: "bench", version: "1" });
  const transport = {
    command: process.execPath,
    args,
    cwd,
    env: { ...env, MEMORY_FILE_PATH: peerFile },
    stderr: "ignore",
    maxBufferSize: 2 ** 30,
  };
  await client.connect(new StdioClientTransport(transport));
  const call = async (name, input) => {
    const result = await client.callTool({ name, arguments: input });
    if (result.isError) throw new Error(`${name} failed: ${result.content[0].text}`);
  };
  return { call, close: () => client.close() };
}

async function timed(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

/** Rows of a name, our median milliseconds and the peer's. */
export async function measureCalls(fixture, runs, isWanted) {
  const { cwd, home, query, prompt, fact, ids } = fixture;
  const [ours, peer] = [await connect(fixture, BIN, "mcp"), await connect(fixture, PEER)];
  Object.assign(process.env, {
    HOME: home,
    USERPROFILE: home,
    XDG_CACHE_HOME: "",
    XDG_CONFIG_HOME: "",
    XDG_DATA_HOME: "",
  });
  const memory = await (await import("../dist/library/index.js")).openMemory(cwd);
  const [id] = ids;
  const undo = () => fixture.run(["undo"]);
  const write = (call, rest) => ({ tool: "create_entities", call, after: undo, ...rest });
  const calls = {
    "mcp: recall": { tool: "search_nodes", call: () => ours.call("recall", { query }) },
    "mcp: remember": write(() => ours.call("remember", { section: "progress", text: fact() })),
    "mcp: update": write(() => ours.call("update", { id, text: fact() })),
    "mcp: forget": write(() => ours.call("forget", { id })),
    "mcp: restore": write(() => ours.call("restore", { id }), {
      before: () => ours.call("forget", { id }),
      after: () => [undo(), undo()],
    }),
    "library: recall": { tool: "search_nodes", call: () => memory.recall(query) },
    "library: systemPrompt": { tool: "search_nodes", call: () => memory.systemPrompt({ for: prompt }) },
    "library: apply": write(() => memory.apply([{ op: "add", section: "progress", text: fact() }])),
  };
  const rows = [];
  for (const [name, { tool, call, before, after }] of Object.entries(calls).filter(([name]) => isWanted(name))) {
    const samples = { ours: [], peer: [] };
    // The first rounds warm both sides up.
    for (let run = -10; run < runs; run++) {
      const theirs = await timed(() => peer.call(tool, peerArguments(tool, fixture)));
      await before?.();
      await memory.list();
      const own = await timed(call);
      after?.();
      if (run < 0) continue;
      samples.peer.push(theirs);
      samples.ours.push(own);
    }
    rows.push([name, median(samples.ours), median(samples.peer)]);
  }
  await Promise.all([ours.close(), peer.close()]);
  fixture.resetPeer();
  return rows;
}
