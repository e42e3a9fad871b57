// Preloaded into a process to report its peak resident memory, in KB.
process.on("exit", () =>
  require("node:fs").writeFileSync(process.env.PEAK_FILE, String(process.resourceUsage().maxRSS)),
);
