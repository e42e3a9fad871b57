import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect } from "vitest";
import { PROJECT } from "../support/repo.js";

export const HOME = String.raw`C:\Users\张 三`;
export const NODE = String.raw`C:\Program Files\nodejs\node.exe`;
const GLOBAL = String.raw`${HOME}\AppData\Roaming\npm`;
const BIN = String.raw`${GLOBAL}\node_modules\claude-mem-md\bin\claude-mem.js`;
/** Without Wine's `powershell.exe`, which is a stub. */
export const PATH_WITHOUT_US = String.raw`C:\windows\system32;${path.win32.dirname(NODE)}`;
const ENV = { PATH: `${PATH_WITHOUT_US};${GLOBAL}`, USERPROFILE: HOME };

const top = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "cmem-wine-")));
const prefix = path.join(top, "prefix");
// Wine reads file names by the locale. The overrides keep it from offering to fetch .NET and a browser engine.
const env = {
  PATH: process.env.PATH,
  HOME: top,
  LANG: "C.UTF-8",
  WINEPREFIX: prefix,
  WINEDEBUG: "-all",
  WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe=",
};
// Wine's services would hold pipes open.
const onLinux = (command, ...args) => execFileSync(command, args, { env, cwd: top, stdio: "ignore", timeout: 120_000 });

/** Where a file of drive C is on Linux. */
export const hostPath = (file) =>
  path.join(prefix, "drive_c", ...file.split("\\").slice(1)).replace("/Users/", "/users/");

/** Starts the jobs at the same time on Windows' Node. Each is `{ command, args, input }` and options for `spawn`. */
export function together(jobs) {
  const [given, results] = [String.raw`C:\jobs.json`, String.raw`C:\results.json`];
  fs.writeFileSync(hostPath(given), JSON.stringify(jobs.map((job) => ({ ...job, env: { ...ENV, ...job.env } }))));
  fs.rmSync(hostPath(results), { force: true });
  onLinux("wine", NODE, String.raw`C:\runner.cjs`, given, results);
  return JSON.parse(fs.readFileSync(hostPath(results), "utf8"));
}

export function succeed(jobs) {
  const results = together(jobs);
  for (const { status, stderr, stdout } of results) expect(status, stderr + stdout).toBe(0);
  return results.map(({ stdout }) => stdout);
}

export const cli = (cwd, args, options = {}) => ({ command: NODE, args: [BIN, ...args], cwd, ...options });

/** Makes a Windows with Node, and with the built package where npm would install it. */
export function startWine() {
  fs.mkdirSync(prefix);
  // It stays between commands, and leaves by itself if the tests are killed.
  onLinux("wineserver", "-p60");
  onLinux("wine", "reg", "add", String.raw`HKCU\Software\Wine`, "/v", "Version", "/d", "win10", "/f");
  const fetch = ["create", "-y", "-q", "-p", path.join(top, "node"), "--platform", "win-64", "-c", "conda-forge"];
  execFileSync("micromamba", [...fetch, "nodejs=20"], { stdio: "pipe" });
  fs.renameSync(path.join(top, "node"), path.dirname(hostPath(NODE)));
  fs.copyFileSync(path.join(PROJECT, "test/e2e/wine-runner.cjs"), hostPath(String.raw`C:\runner.cjs`));
  for (const name of ["bin", "dist", "templates", "package.json"])
    fs.cpSync(path.join(PROJECT, name), hostPath(path.win32.join(BIN, "../..", name)), { recursive: true });
  // Wine's cmd.exe cannot run the script that npm would put here, which jumps to a label that does not exist.
  const script = `@node "%~dp0${path.win32.relative(GLOBAL, BIN)}" %*\r\n`;
  for (const name of ["claude-mem", "claude-mem-md"]) fs.writeFileSync(hostPath(`${GLOBAL}\\${name}.cmd`), script);
}

/** Ends this prefix's server, and no other. */
export function stopWine() {
  for (const flag of ["-k", "-w"]) spawnSync("wineserver", [flag], { env, stdio: "ignore", timeout: 30_000 });
  fs.rmSync(top, { recursive: true, force: true });
}
