// Times whole processes, interleaved with bare Node and with the peer doing the same job.
import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { peerArguments } from "./jobs.js";
import { BIN } from "./project.js";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
export const PEER = here("peer/node_modules/@modelcontextprotocol/server-memory/dist/index.js");

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function timed({ cwd, env, home }, args, { input = "", extraEnv, mayFail, measuresMemory }) {
  const peakFile = join(home, "peak");
  const options = { cwd, input, env: { ...env, ...extraEnv, PEAK_FILE: peakFile }, detached: true, maxBuffer: 2 ** 30 };
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    measuresMemory ? ["--require", here("peak-memory.cjs"), ...args] : args,
    options,
  );
  const elapsed = performance.now() - start;
  if (status !== 0 && !mayFail) throw new Error(`${args.join(" ")} failed: ${stderr}${stdout}`);
  return { value: measuresMemory ? Number(readFileSync(peakFile, "utf8")) / 1024 : elapsed, stdout };
}

function timePeer(fixture, tool, measuresMemory) {
  const messages = [
    {
      id: 1,
      method: "initialize",
      params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "bench", version: "1" } },
    },
    { method: "notifications/initialized" },
    { id: 2, method: "tools/call", params: { name: tool, arguments: peerArguments(tool, fixture) } },
  ];
  const input = messages.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join("");
  const { value, stdout } = timed(fixture, [PEER], {
    input,
    extraEnv: { MEMORY_FILE_PATH: fixture.peerFile },
    measuresMemory,
  });
  if (!stdout.includes('"structuredContent"')) throw new Error(`The peer did not answer ${tool}.`);
  return value;
}

const partOf = (name) => Number(/-archive-(\d+)-/.exec(name)?.[1] ?? 1);
const byPart = (a, b) => partOf(a) - partOf(b);

/** Each sets up a state of the cache, and returns what takes that back. */
const CACHES = {
  warm: () => {},
  // As after a pull or a hand edit: memory.md and the newest archive file differ from the cached ones.
  stale({ cwd }) {
    const archive = join(cwd, ".claude-mem/archive");
    const newest = existsSync(archive) ? readdirSync(archive).sort(byPart).slice(-1) : [];
    const files = [join(cwd, ".claude-mem/memory.md"), ...newest.map((name) => join(archive, name))];
    const before = files.map((file) => readFileSync(file));
    for (const file of files) appendFileSync(file, "\n");
    return () => files.map((file, index) => writeFileSync(file, before[index]));
  },
  // As on the first run in a new clone.
  none({ cwd, home }) {
    for (const path of [join(home, ".cache"), join(cwd, ".claude-mem/local/sharing.json")])
      rmSync(path, { recursive: true, force: true });
  },
};

/** A hook that only reads has run in an earlier chat. Any other job follows commands that read the memory. */
function warmUp(fixture, job) {
  if (job.args[0] === "hook" && job.peer !== "create_entities") return fixture.run(job.args, job.input());
  for (const args of [["status"], job.peer === "search_nodes" && ["search", "warm"], job.warmUp])
    if (args) fixture.run(args);
}

/** A process that is still filling the caches would slow the next run down. */
function waitForCaches({ home }) {
  const folder = join(home, ".cache/claude-mem-md");
  const listProjects = () => (existsSync(folder) ? readdirSync(folder) : []);
  const isBusy = (project) => readdirSync(join(folder, project)).some((name) => name.endsWith("-catching-up"));
  while (listProjects().some(isBusy)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
}

function timeJob(fixture, job, cache, measuresMemory) {
  job.before?.();
  if (cache !== "none") warmUp(fixture, job);
  waitForCaches(fixture);
  job.last?.();
  const restore = CACHES[cache](fixture);
  const { value, stdout } = timed(fixture, [BIN, ...job.args], {
    input: job.input?.(),
    extraEnv: job.env?.(),
    mayFail: job.mayFail,
    measuresMemory,
  });
  if (job.expects?.test(stdout) === false) throw new Error(`${job.args.join(" ")} printed: ${stdout}`);
  waitForCaches(fixture);
  job.after?.();
  restore?.();
  job.finally?.();
  return value;
}

/** Median milliseconds for each cache state, and peak megabytes with a warm one. */
export function measureJob(fixture, job, caches, runs) {
  const empty = join(fixture.home, "empty.cjs");
  writeFileSync(empty, "");
  const usable = caches.filter((cache) => cache !== "stale" || job.editable !== false);
  const samples = Object.fromEntries(["node", "peer", ...usable].map((name) => [name, []]));
  for (let run = 0; run < runs; run++) {
    samples.node.push(timed(fixture, [empty], {}).value);
    samples.peer.push(timePeer(fixture, job.peer));
    for (const cache of usable) samples[cache].push(timeJob(fixture, job, cache));
  }
  const megabytes = { ours: timeJob(fixture, job, "warm", true), peer: timePeer(fixture, job.peer, true) };
  fixture.resetPeer();
  return { ...Object.fromEntries(Object.entries(samples).map(([name, values]) => [name, median(values)])), megabytes };
}
