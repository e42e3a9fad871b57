import { chmodSync, existsSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { dirname, resolve } from "node:path";
import which from "which";
import { located, MemoryError } from "../../core/errors.js";
import type { JsonObject } from "../../core/json.js";
import { isInside } from "../../core/store.js";
import type { Message } from "../../messages/catalogue.js";
import { say } from "../../messages/setup.js";
import { writeAtomically } from "../../store/atomic.js";
import { findProject, workTreeTop } from "../../store/locate.js";
import { makeFolder, writeFile } from "../../store/owner.js";
import { git, isYesOrNo, unlessGitFails } from "../../store/run-git.js";
import { findIgnoredSettings } from "../../store/sharing.js";
import { refuseHidden } from "../../store/sparse.js";
import { BIN_NAME, type Scope, type WithSetup } from "../assistant.js";
import { loadSetups } from "../assistants.js";
import { renewHookLine } from "./command-lines.js";
import { type ConfigFile, readConfigFile } from "./config-file.js";
import { findHooks, isServerNeeded } from "./installed.js";
import { editConfig, emptyConfig, isSkipped, type Part, parseConfig, runsOtherCommand } from "./registration.js";

interface SetupOptions {
  /** The project's folder. Without it, the user's own settings are changed. */
  root?: string;
  remove?: boolean;
  dryRun?: boolean;
  /** The assistants that are left as they are. A server that one of them uses is not removed. */
  others?: readonly WithSetup[];
}

interface FileChange {
  file: string;
  action: "created" | "updated" | "deleted" | "unchanged";
  holds: Part[];
}

export interface SetupResult {
  /** The assistant's name. */
  host: string;
  scope: Scope;
  files: FileChange[];
  next: Message[];
}

type PlannedChange = FileChange & { config: ConfigFile; after: string };

/** The project at or above `folder`. The memory may have been deleted before its hooks are removed. */
export function findRoot(folder: string, remove = false): string {
  const root = findProject(folder)?.root ?? (remove ? workTreeTop(folder) : undefined);
  if (root) return root;
  refuseHidden(folder);
  throw new MemoryError("no-project", say.noProject());
}

/** The assistants that are installed here, or that the project has settings for. */
export const findAssistants = async (root?: string): Promise<WithSetup[]> =>
  (await loadSetups()).filter(
    ({ userFolder, projectFiles, programs }) =>
      existsSync(userFolder) ||
      (root && projectFiles(root).hooks.some((file) => existsSync(dirname(file)))) ||
      programs.some((program) => which.sync(program, { nothrow: true })),
  );

/** Registers or removes the hooks and the MCP server. Nothing is written unless every file can be edited. */
export function setup(assistants: readonly WithSetup[], options: SetupOptions): SetupResult[] {
  const { root, remove, dryRun } = options;
  const plans = assistants.map((assistant) => ({ assistant, changes: planChanges(assistant, options) }));
  return plans.map(({ assistant, changes }) => {
    if (!dryRun) for (const change of changes) save(change, root ?? assistant.userFolder, root);
    const unshared = root && assistant.projectFiles(root).unshared;
    if (unshared && !remove && !dryRun) keepOutOfGit(root, unshared);
    const files = changes.map(({ file, action, holds }) => ({ file, action, holds }));
    const next = remove ? listKeptHooks(changes) : listNextSteps(assistant, changes, root);
    if (root && !remove)
      next.push(
        ...findIgnoredSettings(
          root,
          files.map(({ file }) => file).filter((file) => file !== unshared),
        ),
      );
    return { host: assistant.name, scope: root ? "project" : "user", files, next };
  });
}

function planChanges(assistant: WithSetup, { root, remove, others = [] }: SetupOptions): PlannedChange[] {
  const { hooks, mcp, hiddenMcp } = root ? assistant.projectFiles(root) : assistant.userFiles;
  const servers = remove && root && isServerNeeded(assistant, others, root) ? [] : [mcp];
  if (remove && hiddenMcp) servers.push(hiddenMcp);
  return [...new Set([...hooks, ...servers])].map((path) => {
    const config = readConfigFile(path, root);
    const holds: Part[] = [];
    if (hooks.includes(path)) holds.push("hooks");
    if (servers.includes(path)) holds.push("MCP server");
    const text = located({ file: config.label }, () =>
      editConfig(assistant, config, holds, root ? "project" : "user", remove),
    );
    return { file: config.label, action: chooseAction(config, text), holds, config, after: text };
  });
}

function chooseAction({ path, realPath, text, exists }: ConfigFile, after: string): FileChange["action"] {
  if (after === text) return "unchanged";
  if (!exists) return "created";
  // Deleting what a link leads to would leave the link dangling.
  return after === emptyConfig(path) && path === realPath ? "deleted" : "updated";
}

function save({ action, config: { realPath }, after }: PlannedChange, top: string, root?: string): void {
  if (action === "unchanged") return;
  if (action === "deleted") {
    // Two assistants may share the file.
    rmSync(realPath, { force: true });
    for (
      let folder = dirname(realPath);
      folder !== top && isInside(top, folder) && readdirSync(folder).length === 0;
      folder = dirname(folder)
    )
      rmdirSync(folder);
    return;
  }
  writeAtomically(realPath, after);
  // Assistants go on to keep credentials in the user's files.
  if (action === "created" && !root) chmodSync(realPath, 0o600);
}

/** An assistant has git ignore its personal file only if it created the file itself. */
function keepOutOfGit(root: string, name: string): void {
  const path = unlessGitFails(() => {
    const isIgnored = git(root, ["check-ignore", "--no-index", name], { accept: isYesOrNo }) !== "";
    return isIgnored ? undefined : git(root, ["rev-parse", "--git-path", "info/exclude"]);
  });
  if (!path) return;
  const exclude = resolve(root, path);
  makeFolder(dirname(exclude));
  writeFile(exclude, `\n**/${name}\n`, "a");
}

const listKeptHooks = (changes: readonly PlannedChange[]): Message[] =>
  changes
    .flatMap(({ config, file }) => findHooks(config.values).map((hook) => ({ ...hook, file })))
    .filter(({ command }) => runsOtherCommand(command))
    .map(({ event, file }) => say.keptHook({ event, file }));

/** The events added to files that already had some of our hooks. */
function listAddedEvents(changes: readonly PlannedChange[]): string[] {
  const listEvents = (values: JsonObject): string[] => findHooks(values).map(({ event }) => event);
  const added = changes.flatMap(({ config, after }) => {
    const before = listEvents(config.values);
    if (before.length === 0) return [];
    return listEvents(parseConfig({ path: config.path, text: after })).filter((event) => !before.includes(event));
  });
  return [...new Set(added)];
}

function listNextSteps(assistant: WithSetup, changes: readonly PlannedChange[], root?: string): Message[] {
  const { title, nextSteps } = assistant;
  const added = listAddedEvents(changes);
  const scope = root ? "project" : "user";
  const isRenewed = changes.some(({ config }) =>
    findHooks(config.values).some(({ command }) => renewHookLine(assistant, command, scope) !== command),
  );
  const upgrades = [
    ...(isRenewed ? [say.renewedHooks({ title })] : []),
    ...(added.length > 0 ? [say.addedEvents({ events: added, title })] : []),
  ];
  return [
    ...(which.sync(BIN_NAME, { nothrow: true }) ? [] : [say.notOnPath()]),
    ...changes.filter(({ config }) => isSkipped(assistant, config)).map(({ file }) => say.hasComments({ file, title })),
    ...(upgrades.length > 0 ? [...upgrades, ...(nextSteps.upgrade ?? [])] : nextSteps[scope]),
    ...(root && root !== workTreeTop(root) ? [say.notAtTop({ title })] : []),
  ];
}
