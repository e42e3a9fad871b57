// Preloaded into the CLI: at its Nth change to the file system, dies, fails as a full disk does, or has an editor save.
const fs = require("node:fs");

const { FAULT, FAULT_STEP, FAULT_FILE, FAULT_SAVED } = process.env;
const appendFile = fs.appendFileSync;
const GROWING = ["writeFileSync", "writeSync", "mkdirSync", "mkdtempSync", "linkSync", "fsyncSync"];
let step = 0;
let isInside = false;

// New files then have the same names in every run.
let state = 1;
Math.random = () => {
  state = (state * 48271) % 2147483647;
  return state / 2147483647;
};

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
      // An editor asks before it saves a file that is gone.
      if (isDue && FAULT === "editor" && fs.existsSync(FAULT_FILE)) {
        appendFile(FAULT_FILE, "\n- Typed in an editor\n");
        appendFile(FAULT_SAVED, "");
      }
      const grows = GROWING.includes(name) && !(name === "mkdirSync" && fs.existsSync(args[0]));
      if (FAULT === "full" && step >= Number(FAULT_STEP) && grows)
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
