import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { MemoryError } from "../../core/errors.js";
import type { JsonObject } from "../../core/json.js";
import { isInside } from "../../core/store.js";
import type { Message } from "../../messages/catalogue.js";
import { say } from "../../messages/setup.js";
import { findProject, workTreeTop } from "../../store/locate.js";
import { findIgnoredSettings } from "../../store/sharing.js";
import { refuseHidden } from "../../store/sparse.js";
import { BIN_NAME, type Scope, type WithSetup } from "../assistant.js";
import { loadSetups } from "../assistants.js";
import { findProgram } from "../find-program.js";
import { type FileChange, type PlannedChange, planChanges, type SetupOptions, saveChange } from "./changes.js";
import { renewHookLine } from "./command-lines.js";
import { findHooks } from "./installed.js";
import { isSkipped, parseConfig, runsOtherCommand } from "./registration.js";
import { keepOutOfGit, stopIgnoring } from "./unshared.js";

export interface SetupResult {
  /** The assistant's name. */
  host: string;
  scope: Scope;
  files: FileChange[];
  next: Message[];
}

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
      programs.some((program) => findProgram(program)),
  );

/** Registers or removes the hooks and the MCP server. Nothing is written unless every file can be edited. */
export async function setup(assistants: readonly WithSetup[], options: SetupOptions): Promise<SetupResult[]> {
  const { root, remove, dryRun } = options;
  const plans = await Promise.all(
    assistants.map(async (assistant) => ({ assistant, changes: await planChanges(assistant, options) })),
  );
  return plans.map(({ assistant, changes }) => {
    const files = changes.map(({ file, action, holds }) => ({ file, action, holds }));
    const next = remove ? listKeptHooks(changes) : listNextSteps(assistant, changes, root);
    if (!dryRun) for (const change of changes) saveChange(assistant, change, options);
    const unshared = root && assistant.projectFiles(root).unshared;
    if (unshared && !dryRun) {
      if (remove) next.push(...stopIgnoring(root, unshared));
      else if (files.some(({ file, action }) => file === unshared && action === "created"))
        keepOutOfGit(root, unshared);
    }
    if (root && !remove) next.push(...listIgnoredFiles(changes, root, unshared));
    return { host: assistant.name, scope: root ? "project" : "user", files, next };
  });
}

/** Says which of the files that teammates should get are ignored by git. */
function listIgnoredFiles(changes: readonly PlannedChange[], root: string, unshared?: string): Message[] {
  const inProject = changes.filter(({ config }) => isInside(root, config.path)).map(({ file }) => file);
  const shared = inProject.filter((file) => file !== unshared);
  return findIgnoredSettings(root, shared);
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
    ...(findProgram(BIN_NAME) ? [] : [say.notOnPath()]),
    ...changes.filter(({ config }) => isSkipped(assistant, config)).map(({ file }) => say.hasComments({ file, title })),
    ...changes
      .filter(({ config }) => root && !isInside(root, config.path))
      .map(({ file }) => say.inMainWorkTree({ file, title })),
    ...(upgrades.length > 0 ? [...upgrades, ...(nextSteps.upgrade ?? [])] : nextSteps[scope]),
    ...(root && root !== workTreeTop(root) ? [say.notAtTop({ title })] : []),
  ];
}
