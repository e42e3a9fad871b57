// Preloaded into a process to report its peak resident memory, in KB.
const { existsSync, readFileSync, writeFileSync } = require("node:fs");

// On Linux, maxRSS starts from the size of the parent that forked the process.
const STATUS = "/proc/self/status";
const peak = () =>
  existsSync(STATUS) ? /VmHWM:\s*(\d+)/.exec(readFileSync(STATUS, "utf8"))[1] : process.resourceUsage().maxRSS;

process.on("exit", () => writeFileSync(process.env.PEAK_FILE, String(peak())));
