import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { memoryBlock } from "../support/memory.js";
import { PROJECT, tempFolder, tempRepo } from "../support/repo.js";

const TIMEOUT = 600_000;
const output = (command, args, options = {}) =>
  execFileSync(command, args, { encoding: "utf8", stdio: "pipe", ...options });

/** The working tree as a fresh clone has it: committed, with nothing built or installed. */
function freshClone() {
  const clone = tempRepo();
  const names = output("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: PROJECT });
  for (const name of names.split("\0").filter((name) => name && fs.existsSync(path.join(PROJECT, name))))
    fs.cpSync(path.join(PROJECT, name), clone.path(name));
  clone.commit();
  // npm cannot clone from a file URL that has a space in it.
  const dir = path.join(clone.top, "clone");
  fs.renameSync(clone.dir, dir);
  return dir;
}

/** npm with a scratch home and prefix, but the registry and download cache that this system uses. */
function scratchNpm() {
  const [home, prefix] = [tempFolder(), tempFolder()];
  const shared = ["userconfig", "globalconfig", "cache", "registry"].map((key) => [
    `npm_config_${key}`,
    output("npm", ["config", "get", key], { cwd: home }).trim(),
  ]);
  const inherited = Object.entries(process.env).filter(([name]) => !/^(?:npm_|XDG_)/i.test(name));
  const env = { ...Object.fromEntries([...inherited, ...shared]), HOME: home, npm_config_prefix: prefix };
  return { prefix, npm: (args, cwd = home) => output("npm", args, { cwd, env }) };
}

function expectWorkingInstall(prefix) {
  const repo = tempRepo();
  const installed = path.join(prefix, "lib/node_modules/claude-mem-md");
  const run = (bin, args, input = "") => {
    const { status, stdout, stderr } = repo.exec(path.join(prefix, "bin", bin), args, { input });
    expect(status, stderr).toBe(0);
    return stdout;
  };
  run("claude-mem", ["init", "--lang", "zh"]);
  expect(run("claude-mem", ["inject"])).toContain("暂无项目记忆");
  run("claude-mem", ["apply"], memoryBlock({ op: "add", section: "conventions", text: "手写 SQL，不用 ORM。" }));
  expect(run("claude-mem-md", ["inject"])).toContain("手写 SQL，不用 ORM。");
  run("claude-mem-md", ["check", "--strict"]);

  expect(fs.lstatSync(installed).isDirectory()).toBe(true);
  for (const name of ["node_modules", "src", "test"]) expect(fs.readdirSync(installed)).not.toContain(name);

  if (!fs.existsSync(path.join(PROJECT, "src/index.ts"))) return;
  repo.write("node_modules/.keep", "");
  fs.symlinkSync(installed, repo.path("node_modules/claude-mem-md"));
  const script = 'console.log(Object.values(await import("claude-mem-md")).map((value) => typeof value).join())';
  expect(repo.exec(process.execPath, ["--input-type=module", "-e", script]).stdout).toContain("function");
  expect(fs.existsSync(path.join(installed, "dist/types/index.d.ts"))).toBe(true);
}

test("a fresh clone runs the demo, and its tarball installs and runs the loop", { timeout: TIMEOUT }, () => {
  const [clone, { prefix, npm }] = [freshClone(), scratchNpm()];
  npm(["ci"], clone);
  expect(npm(["run", "demo"], clone)).toContain("+- Timed jobs run in APScheduler");
  const packed = tempFolder();
  npm(["pack", "--pack-destination", packed], clone);
  fs.rmSync(clone, { recursive: true });

  npm(["install", "-g", path.join(packed, fs.readdirSync(packed)[0])]);

  expectWorkingInstall(prefix);
});

test("a git URL installs and runs the loop, also over an earlier install", { timeout: TIMEOUT }, () => {
  const [clone, { prefix, npm }] = [freshClone(), scratchNpm()];
  // Before version 11, npm trips over its own backup of the earlier install, before any script of ours runs.
  const installs = Number.parseInt(npm(["--version"]), 10) >= 11 ? 2 : 1;
  for (let times = 0; times < installs; times++) {
    npm(["install", "-g", `git+${pathToFileURL(clone)}`]);
    expectWorkingInstall(prefix);
  }
});
