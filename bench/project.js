import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const BIN = fileURLToPath(new URL("../bin/claude-mem.js", import.meta.url));

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "cmem-bench-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** An initialised project in a git repository, with a home of its own. */
export function createProject(language = "en") {
  const home = mkdtempSync(join(scratch, "home-"));
  const cwd = join(home, "project");
  mkdirSync(cwd);
  const env = {
    HOME: home,
    USERPROFILE: home,
    PATH: process.env.PATH,
    LANG: "C.UTF-8",
  };
  const exec = (command, args, input = "") =>
    execFileSync(command, args, { cwd, env, input, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 30 });
  const run = (args, input) => exec(process.execPath, [BIN, ...args], input);
  const git = (...args) => exec("git", ["-c", "user.name=Bench", "-c", "user.email=bench@example.com", ...args]);
  git("init", "-q");
  run(["init", "--lang", language]);
  return { home, cwd, env, run, git };
}
