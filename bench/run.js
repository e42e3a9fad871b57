// npm run bench -- [DATA_FOLDER] [--all] [--only REGEX] [--sizes 20,150] [--languages en,zh] [--caches warm,stale,none] [--runs N]
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { measureCalls } from "./calls.js";
import { createFixture } from "./fixture.js";
import { jobsFor } from "./jobs.js";
import { measureJob, PEER } from "./processes.js";
import { recallTable } from "./recall.js";

const text = (value) => ({ type: "string", default: value });
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    all: { type: "boolean" },
    only: { type: "string" },
    sizes: { type: "string" },
    languages: text("en,zh"),
    caches: text("warm,stale,none"),
    runs: text("9"),
  },
});
const sizes = (flags.sizes ?? (flags.all ? "20,150,10000,100000" : "150,10000")).split(",").map(Number);
const runs = Number(flags.runs);
const fewerRuns = Math.ceil(runs / 3);
const caches = flags.caches.split(",");
const isWanted = (name, isHeadline) => (flags.only ? new RegExp(flags.only).test(name) : flags.all || isHeadline);

const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);
function printHeader(cells) {
  console.log();
  printRow(cells);
  printRow(cells.map(() => "---"));
}
const ms = (value) => value.toFixed(value < 10 ? 1 : 0);
const against = (ours, peer) => (ours === undefined ? "–" : `${ms(ours)} (${(peer / ours).toFixed(1)}×)`);

if (positionals[0]) {
  const [header, ...rows] = recallTable(resolve(process.env.INIT_CWD ?? ".", positionals[0]));
  printHeader(header);
  rows.forEach(printRow);
}

if (!existsSync(PEER))
  execSync("npm install --no-package-lock --no-audit --no-fund", {
    cwd: new URL("peer", import.meta.url),
    stdio: ["ignore", 2, 2],
  });
console.log(
  `\nNode ${process.version}, ${cpus().length} × ${cpus()[0]?.model}. Medians in ms, of ${runs} runs (${fewerRuns} for the jobs that only --all adds); in brackets, the peer's time over ours.`,
);

const callRows = [];
printHeader([
  "job",
  "entries",
  "language",
  "node",
  "peer",
  ...caches.map((cache) => `cache ${cache}`),
  "MB",
  "peer MB",
]);
for (const size of sizes) {
  for (const language of flags.languages.split(",")) {
    const fixture = createFixture(size, language);
    // The cache trusts a file's times only once they are two seconds old.
    await setTimeout(2100);
    for (const [name, job] of Object.entries(jobsFor(fixture)).filter(([name, job]) =>
      isWanted(name, job.isHeadline),
    )) {
      const { node, peer, megabytes, ...times } = measureJob(fixture, job, caches, job.isHeadline ? runs : fewerRuns);
      printRow([
        name,
        size,
        language,
        ms(node),
        ms(peer),
        ...caches.map((cache) => against(times[cache], peer)),
        ms(megabytes.ours),
        ms(megabytes.peer),
      ]);
    }
    const calls = await measureCalls(fixture, runs, (name) => isWanted(name, name === "mcp: recall"));
    callRows.push(...calls.map(([name, ours, peer]) => [name, size, language, ms(peer), against(ours, peer)]));
  }
}
printHeader(["call", "entries", "language", "running peer", "ours"]);
callRows.forEach(printRow);
