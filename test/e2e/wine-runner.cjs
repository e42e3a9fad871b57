// Runs inside Wine, where Node cannot use Linux's standard streams: starts the jobs in a file all at once, with pipes,
// and writes what they printed to another.
const { spawn } = require("node:child_process");
const fs = require("node:fs");

const [jobsFile, resultsFile] = process.argv.slice(2);

function run({ command, args, input = "", env, ...options }) {
  const child = spawn(command, args, { ...options, env: { ...process.env, ...env } });
  const result = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].setEncoding("utf8").on("data", (text) => (result[name] += text));
  // A job may end without reading.
  child.stdin.on("error", () => {}).end(input);
  child.on("error", (error) => (result.stderr += error.message));
  return new Promise((resolve) => child.on("close", (status) => resolve({ ...result, status })));
}

Promise.all(JSON.parse(fs.readFileSync(jobsFile, "utf8")).map(run)).then((results) =>
  fs.writeFileSync(resultsFile, JSON.stringify(results)),
);
