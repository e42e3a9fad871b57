// Preloaded into the CLI: at its Nth change to the file system, dies, fails as a full disk does, or has an editor save.
const fs = require("node:fs");

const { FAULT, FAULT_STEP, FAULT_FILE } = process.env;
const appendFile = fs.appendFileSync;
const GROWING = ["writeFileSync", "writeSync", "mkdirSync", "linkSync", "fsyncSync"];
let step = 0;
let isInside = false;

for (const name of [...GROWING, "renameSync", "unlinkSync", "rmSync", "rmdirSync"]) {
  const original = fs[name];
  fs[name] = (...args) => {
    if (isInside || args[0] === 1 || args[0] === 2) return original(...args);
    isInside = true;
    try {
      const isDue = ++step === Number(FAULT_STEP);
      if (isDue && FAULT === "kill") {
        if (name === "writeFileSync") original(args[0], args[1].slice(0, args[1].length >> 1), args[2]);
        process.kill(process.pid, "SIGKILL");
      }
      if (isDue && FAULT === "editor") appendFile(FAULT_FILE, "\n- Typed in an editor\n");
      if (FAULT === "full" && step >= Number(FAULT_STEP) && GROWING.includes(name))
        throw Object.assign(new Error("full"), { code: "ENOSPC" });
      return original(...args);
    } finally {
      isInside = false;
    }
  };
}

process.on("exit", () => {
  if (FAULT === "count") process.stderr.write(`steps: ${step}\n`);
});
