import { spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
export const BIN = path.join(PROJECT, "bin/claude-mem.js");
export const MEMORY = ".claude-mem/memory.md";

export function tempFolder() {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "cmem-test-")));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** A git repository with a scratch home and both bins on its PATH. `memory`, if given, is committed. */
export function tempRepo({ memory, git = true }: { memory?: string | Buffer; git?: boolean } = {}) {
  const top = tempFolder();
  const [dir, home, bins] = ["the project", "home", "bin"].map((name) => path.join(top, name));
  for (const folder of [dir, home, bins]) fs.mkdirSync(folder);
  for (const name of ["claude-mem", "claude-mem-md"]) fs.symlinkSync(BIN, path.join(bins, name));
  fs.writeFileSync(
    path.join(home, ".gitconfig"),
    "[user]\nname=Test\nemail=test@example.com\n[init]\ndefaultBranch=main\n",
  );
  const PATH = [bins, path.dirname(process.execPath), "/usr/bin", "/bin"].join(path.delimiter);
  const env: Record<string, string> = { PATH, HOME: home, TMPDIR: top, LANG: "C.UTF-8", TZ: "UTC" };

  // Detached, so that no command finds a terminal to ask on.
  const settings = (options) => ({ cwd: dir, detached: true, ...options, env: { ...env, ...options.env } });
  const exec = (command, args, options = {}) =>
    spawnSync(command, args, {
      encoding: "utf8",
      input: "",
      timeout: 100_000,
      maxBuffer: 2 ** 28,
      ...settings(options),
    });
  const must = (result) => {
    if (result.status !== 0) throw new Error(`exit ${result.status}: ${result.error ?? result.stderr + result.stdout}`);
    return result.stdout as string;
  };

  const repo = {
    top,
    dir,
    home,
    env,
    exec,
    path: (file) => path.join(dir, file),
    /** Runs the built CLI; `options` are spawn's, such as `input`, `cwd` and `env`. */
    run: (args, options = {}) => exec(process.execPath, [BIN, ...args], options),
    ok: (...args) => must(repo.run(args)),
    json: (...args) => JSON.parse(repo.ok(...args, "--json")),
    apply: (reply, ...args) => repo.run(["apply", ...args], { input: reply }),
    /** Starts the CLI without waiting for it. */
    start(args, options = {}) {
      const child = spawn(process.execPath, [BIN, ...args], settings(options));
      onTestFinished(() => void child.kill("SIGKILL"));
      const output = { stdout: "", stderr: "" };
      for (const name of ["stdout", "stderr"])
        child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
      const finished = new Promise<typeof output & { status; signal }>((resolve) =>
        child.on("close", (status, signal) => resolve({ ...output, status, signal })),
      );
      return { child, output, finished };
    },
    git: (...args) => must(exec("git", args)),
    commit(message = "change") {
      repo.git("add", "-A");
      return repo.git("commit", "-qm", message);
    },
    exists: (file) => fs.existsSync(path.resolve(dir, file)),
    read: (file = MEMORY) => fs.readFileSync(path.resolve(dir, file), "utf8"),
    write(file, content) {
      fs.mkdirSync(path.dirname(path.resolve(dir, file)), { recursive: true });
      fs.writeFileSync(path.resolve(dir, file), content);
    },
    userConfig: (values) => repo.write(path.join(home, ".config/claude-mem-md/config.json"), JSON.stringify(values)),
    texts: (...args) => repo.json("list", ...args).map((entry) => entry.text),
    idOf: (part, ...args) => repo.json("list", ...args).find((entry) => entry.text.includes(part)).id,
    /** Every file of the memory that git would see, by name. */
    files() {
      const names = fs.readdirSync(repo.path(".claude-mem"), { recursive: true }).map(String).sort();
      const own = names.filter(
        (name) => !name.startsWith("local") && fs.statSync(repo.path(`.claude-mem/${name}`)).isFile(),
      );
      return Object.fromEntries(own.map((name) => [name, repo.read(`.claude-mem/${name}`)]));
    },
  };
  if (git) repo.git("init", "-q");
  if (memory !== undefined) repo.write(MEMORY, memory);
  if (git && memory !== undefined) repo.commit("Add the memory");
  return repo;
}
