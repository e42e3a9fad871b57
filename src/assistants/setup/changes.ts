// Plans what `setup` does to each of an assistant's files, and saves it.
import { chmodSync, lstatSync } from "node:fs";
import { homedir } from "node:os";
import { dirname } from "node:path";
import { attempt, located } from "../../core/errors.js";
import { isInside } from "../../core/store.js";
import { writeAtomically } from "../../store/atomic.js";
import {
  deleteWithFolders,
  dropSetupNote,
  noteEmptyFolder,
  type SetupNote,
  writeSetupNote,
} from "../../store/setup-notes.js";
import type { WithSetup } from "../assistant.js";
import { findBlanks, removeKeepingBlanks } from "./blanks.js";
import { STANDARD_HOOK_COMMANDS } from "./command-lines.js";
import { type ConfigFile, findOwner, readConfigFile } from "./config-file.js";
import { findHooks, isServerNeeded } from "./installed.js";
import { editConfig, emptyConfig, findServers, type Part, parseConfig, runsOtherCommand } from "./registration.js";

export interface SetupOptions {
  /** The project's folder. Without it, the user's own settings are changed. */
  root?: string;
  remove?: boolean;
  dryRun?: boolean;
  /** The assistants that are left as they are. A server that one of them uses is not removed. */
  others?: readonly WithSetup[];
}

export interface FileChange {
  file: string;
  action: "created" | "updated" | "deleted" | "unchanged";
  /** Empty if it holds only the assistant's approvals of them. */
  holds: Part[];
}

export interface PlannedChange extends FileChange {
  config: ConfigFile;
  after: string;
  note?: SetupNote;
}

export async function planChanges(assistant: WithSetup, options: SetupOptions): Promise<PlannedChange[]> {
  const { root, remove, others = [] } = options;
  const { hooks, mcp, hiddenMcp, unreadHooks } = root ? assistant.projectFiles(root) : assistant.userFiles;
  const hookFiles = remove && unreadHooks ? [...hooks, unreadHooks] : hooks;
  const servers = remove && root && isServerNeeded(assistant, others, root) ? [] : [mcp];
  if (remove && hiddenMcp) servers.push(hiddenMcp);
  const scope = root ? "project" : "user";
  const changes = [...new Set([...hookFiles, ...servers])].map((path) => {
    const config = readConfigFile(path, root);
    const holds: Part[] = [];
    if (hookFiles.includes(path)) holds.push("hooks");
    if (servers.includes(path)) holds.push("MCP server");
    const takeOut = (text: string): string => editConfig(assistant, { path, text }, holds, scope, true);
    return located({ file: config.label }, () => {
      if (remove) return planChange(config, holds, removeKeepingBlanks(config, takeOut));
      const after = editConfig(assistant, config, holds, scope);
      return { ...planChange(config, holds, after), note: findBlanks(assistant, config, after, takeOut) };
    });
  });
  return remove ? addApprovalRemovals(assistant, changes, root) : changes;
}

/** Without `after`, nothing is left of the file. */
function planChange(config: ConfigFile, holds: Part[], after?: string): PlannedChange {
  const change = { file: config.label, holds, config, after: after ?? emptyConfig(config.path) };
  if (after === config.text) return { ...change, action: "unchanged" };
  if (!config.exists) return { ...change, action: "created" };
  // Deleting what a link leads to would leave the link dangling.
  return { ...change, action: after === undefined && !lstatSync(config.path).isSymbolicLink() ? "deleted" : "updated" };
}

/** `changes`, and those that take out the assistant's approvals of what they remove. */
async function addApprovalRemovals(
  assistant: WithSetup,
  changes: PlannedChange[],
  root?: string,
): Promise<PlannedChange[]> {
  const select = (part: Part): PlannedChange[] => changes.filter(({ holds }) => holds.includes(part));
  const hookFiles = select("hooks").map(({ config: { path, values }, after }) => ({
    path,
    before: values,
    after: parseConfig({ path, text: after.trim() ? after : emptyConfig(path) }),
  }));
  const removed = hookFiles.flatMap(({ before }) => findHooks(before).map(({ command }) => command));
  const lines = [...STANDARD_HOOK_COMMANDS, ...removed.filter((line) => !runsOtherCommand(line))];
  const servers = select("MCP server").flatMap(({ config }) => findServers(config));
  const byPath = new Map(changes.map((change) => [change.config.path, change]));
  for (const { path, remove } of (await assistant.listApprovals?.({ root, hookFiles, lines, servers })) ?? []) {
    const planned = byPath.get(path);
    // A file that cannot be parsed approves nothing.
    const config = planned?.config ?? attempt(() => readConfigFile(path));
    const text = planned?.after ?? config?.text;
    if (!config || !text?.trim() || remove(text) === text) continue;
    byPath.set(path, planChange(config, planned?.holds ?? [], removeKeepingBlanks({ ...config, text }, remove)));
  }
  return [...byPath.values()];
}

/** The folder that stays, even if nothing is left in it. */
function findKeptFolder({ userFolder }: WithSetup, { config: { path, label } }: PlannedChange, root?: string): string {
  const isUsers = label === path;
  if (root && !isUsers) return findOwner(path, root);
  return isInside(homedir(), path) ? homedir() : dirname(userFolder);
}

export function saveChange(assistant: WithSetup, change: PlannedChange, { root, remove }: SetupOptions): void {
  const { action, config, after, note } = change;
  if (action === "unchanged") return;
  if (remove || action === "created") dropSetupNote(config.realPath);
  if (note) writeSetupNote(config.realPath, note);
  const keptFolder = findKeptFolder(assistant, change, root);
  if (action === "created") noteEmptyFolder(config.path, keptFolder);
  if (action === "deleted") deleteWithFolders(config.path, keptFolder);
  else writeAtomically(config.realPath, after);
  // Assistants go on to keep credentials in the user's files.
  if (action === "created" && !root) chmodSync(config.realPath, 0o600);
}
