// npm run bench -- [DATA_FOLDER] [--all] [--only REGEX] [--projects 150,changes,years] [--languages en,zh] [--caches warm,stale,none] [--runs N]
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
    projects: { type: "string" },
    languages: text("en,zh"),
    caches: text("warm,stale,none"),
    runs: text("9"),
  },
});
const projects = (flags.projects ?? `150,10000,changes,years${flags.all ? ",100000" : ""}`).split(",");
const runs = Number(flags.runs);
const fewerRuns = Math.ceil(runs / 3);
const caches = flags.caches.split(",");
const isWanted = (name, isHeadline, isInAll) =>
  flags.only ? new RegExp(flags.only).test(name) : isHeadline || (flags.all && isInAll);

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
  "project",
  "language",
  "node",
  "peer",
  ...caches.map((cache) => `cache ${cache}`),
  "warm / node",
  "MB",
  "peer MB",
]);
for (const project of projects) {
  for (const language of flags.languages.split(",")) {
    const fixture = createFixture(project, language);
    // The cache trusts a file's times only once they are two seconds old.
    await setTimeout(2100);
    // In the other projects, `--all` adds only what is particular to them.
    const isMain = ["150", "10000"].includes(project);
    for (const [name, job] of Object.entries(jobsFor(fixture))) {
      if ((job.needs ?? project) !== project || !isWanted(name, job.isHeadline, isMain || job.needs)) continue;
      const { node, peer, megabytes, ...times } = measureJob(fixture, job, caches, job.isHeadline ? runs : fewerRuns);
      printRow([
        name,
        project,
        language,
        ms(node),
        ms(peer),
        ...caches.map((cache) => against(times[cache], peer)),
        times.warm ? (times.warm / node).toFixed(2) : "–",
        ms(megabytes.ours),
        ms(megabytes.peer),
      ]);
    }
    const calls = await measureCalls(fixture, runs, (name) => isWanted(name, name === "mcp: recall", isMain));
    callRows.push(...calls.map(([name, ours, peer]) => [name, project, language, ms(peer), against(ours, peer)]));
  }
}
printHeader(["call", "project", "language", "running peer", "ours"]);
callRows.forEach(printRow);
