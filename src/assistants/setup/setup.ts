import { appendFileSync, chmodSync, existsSync, mkdirSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { dirname, resolve } from "node:path";
import which from "which";
import { located } from "../../core/errors.js";
import { git, isYesOrNo, unlessGitFails } from "../../git/run.js";
import { writeAtomically } from "../../store/atomic.js";
import { workTreeTop } from "../../store/locate.js";
import { BIN_NAME, type Host, type Scope } from "../assistant.js";
import { ASSISTANTS } from "../assistants.js";
import { type ConfigFile, readConfigFile } from "./config-file.js";
import {
  doesMore,
  emptyConfig,
  installedHooks,
  isSkipped,
  parseConfig,
  withHooks,
  withoutHooks,
  withoutServer,
  withServer,
} from "./registration.js";

export interface SetupOptions {
  /** The project's folder. Without it, the user's own settings are changed. */
  root?: string;
  remove?: boolean;
  dryRun?: boolean;
}

export interface FileChange {
  file: string;
  action: "created" | "updated" | "deleted" | "unchanged";
  holds: ("hooks" | "MCP server")[];
}

export interface SetupResult {
  host: string;
  scope: Scope;
  files: FileChange[];
  next: string[];
}

type PlannedChange = FileChange & { config: ConfigFile; after: string };

/** The hosts that are installed here, or that the project has settings for. */
export const findHosts = (root?: string): Host[] =>
  ASSISTANTS.filter(
    (host) =>
      existsSync(host.userFolder()) ||
      (root && host.projectFiles(root).hooks.some((file) => existsSync(dirname(file)))) ||
      host.programs.some((program) => which.sync(program, { nothrow: true })),
  );

/** Registers or removes the hooks and the MCP server. Nothing is written unless every file can be edited. */
export function setup(hosts: readonly Host[], options: SetupOptions): SetupResult[] {
  const { root, remove, dryRun } = options;
  return hosts
    .map((host) => ({ host, changes: planChanges(host, options) }))
    .map(({ host, changes }) => {
      if (!dryRun) for (const change of changes) save(change, root);
      const unshared = root && host.projectFiles(root).unshared;
      if (unshared && !remove && !dryRun) keepOutOfGit(root, unshared);
      return {
        host: host.name,
        scope: root ? "project" : "user",
        files: changes.map(({ file, action, holds }) => ({ file, action, holds })),
        next: remove ? leftovers(changes) : nextSteps(host, changes, root),
      };
    });
}

function planChanges(host: Host, { root, remove }: SetupOptions): PlannedChange[] {
  const { hooks, mcp } = root ? host.projectFiles(root) : host.userFiles();
  return [...new Set([...hooks, mcp])].map((path) => {
    const config = readConfigFile(path, root);
    const holds: FileChange["holds"] = [];
    let text = config.text;
    located({ file: config.label }, () => {
      if (hooks.includes(path)) {
        text = (remove ? withoutHooks : withHooks)(host, { path, text });
        holds.push("hooks");
      }
      if (path === mcp) {
        text = (remove ? withoutServer : withServer)({ path, text });
        holds.push("MCP server");
      }
      parseConfig({ path, text });
    });
    return { file: config.label, action: actionFor(config, text), holds, config, after: text };
  });
}

function actionFor({ path, realPath, text, exists }: ConfigFile, after: string): FileChange["action"] {
  if (after === text) return "unchanged";
  if (!exists) return "created";
  // Deleting what a link leads to would leave the link dangling.
  return after === emptyConfig(path) && path === realPath ? "deleted" : "updated";
}

function save({ action, config: { realPath }, after }: PlannedChange, root?: string): void {
  if (action === "unchanged") return;
  if (action === "deleted") {
    rmSync(realPath);
    if (root && readdirSync(dirname(realPath)).length === 0) rmdirSync(dirname(realPath));
    return;
  }
  writeAtomically(realPath, after);
  // Hosts go on to keep credentials in the user's files.
  if (action === "created" && !root) chmodSync(realPath, 0o600);
}

/** A host has git ignore its personal file only if it created the file itself. */
function keepOutOfGit(root: string, name: string): void {
  const path = unlessGitFails(() => {
    const isIgnored = git(root, ["check-ignore", "--no-index", name], { accept: isYesOrNo }) !== "";
    return isIgnored ? undefined : git(root, ["rev-parse", "--git-path", "info/exclude"]);
  });
  if (!path) return;
  const exclude = resolve(root, path);
  mkdirSync(dirname(exclude), { recursive: true });
  appendFileSync(exclude, `\n**/${name}\n`);
}

const leftovers = (changes: readonly PlannedChange[]): string[] =>
  changes.flatMap(({ config, file }) =>
    installedHooks(parseConfig(config))
      .filter(({ command }) => doesMore(command))
      .map(({ event }) => `The ${event} hook in ${file} also runs a command of yours, so it stays. Edit it by hand.`),
  );

function nextSteps(host: Host, changes: readonly PlannedChange[], root?: string): string[] {
  return [
    !which.sync(BIN_NAME, { nothrow: true }) &&
      `The hooks run \`${BIN_NAME}\`, which is not on your PATH. Install this package globally, or they do nothing.`,
    ...changes
      .filter(({ config }) => isSkipped(host, config))
      .map(({ file }) => `Take the comments out of ${file}: ${host.title} skips a file that has any.`),
    ...host.nextSteps(root ? "project" : "user"),
    root &&
      root !== workTreeTop(root) &&
      `This folder is not the top of a git repository, so start ${host.title} right here, or add --user.`,
  ].filter((step): step is string => Boolean(step));
}
