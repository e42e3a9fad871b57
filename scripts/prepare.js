// Builds the package after `npm ci`, before `npm pack`, and when npm installs it from a git URL.
import { execFileSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

const PROJECT = realpathSync(fileURLToPath(new URL("..", import.meta.url)));
const { npm_execpath, npm_config_global_prefix, _PACOTE_NO_PREPARE_ } = process.env;

/** Under `npm install -g`, npm runs this script without installing the build's tools first. */
function installBuildTools() {
  if (existsSync(join(PROJECT, "node_modules/esbuild"))) return;
  const locally = ["--global=false", "--location=project", "--prefix", PROJECT];
  const quietly = ["--ignore-scripts", "--no-audit", "--no-fund"];
  execFileSync(process.execPath, [npm_execpath, "ci", "--include=dev", "--dry-run=false", ...locally, ...quietly], {
    cwd: PROJECT,
    stdio: ["ignore", process.stderr, process.stderr],
  });
}

/**
 * For `npm install -g git+URL`, npm first runs `npm install` in a temporary clone with `global` still set, which links
 * the global package folder to that clone. It then packs the clone, unpacks it through the link, and deletes the clone,
 * leaving nothing. So in that second pass, the link becomes a real folder.
 */
function unlinkTemporaryClone() {
  if (_PACOTE_NO_PREPARE_ || !npm_config_global_prefix || !basename(PROJECT).startsWith("git-clone")) return;
  const { name } = JSON.parse(readFileSync(join(PROJECT, "package.json"), "utf8"));
  const installed = join(npm_config_global_prefix, process.platform === "win32" ? "" : "lib", "node_modules", name);
  if (!existsSync(installed) || !lstatSync(installed).isSymbolicLink() || realpathSync(installed) !== PROJECT) return;
  unlinkSync(installed);
  mkdirSync(installed);
}

installBuildTools();
await import("./build.js");
unlinkTemporaryClone();
