import { openContext } from "../../context/inject.js";
import { attempt, explain, explainError } from "../../core/errors.js";
import type { JsonObject } from "../../core/json.js";
import { labelOf, type Store } from "../../core/store.js";
import { excerpt } from "../../core/text.js";
import type { Message } from "../../messages/catalogue.js";
import { say } from "../../messages/doctor.js";
import { readSettings } from "../../store/settings.js";
import { findIgnoredSettings } from "../../store/sharing.js";
import { describeHidden } from "../../store/sparse.js";
import { openProject } from "../../write/open.js";
import { findSharingFaults } from "../../write/sharing-faults.js";
import { BIN_NAME, MAX_CONTEXT_BYTES, type Moment, type Obstacle, type WithSetup } from "../assistant.js";
import { listHookFiles, loadSetups } from "../assistants.js";
import { readLastFailure } from "../extract/last-failure.js";
import { readLastDelivery } from "../hook/deliveries.js";
import { OLD_HOOK_COMMAND, renewHookLine, STANDARD_HOOK_COMMANDS, splitLine } from "../setup/command-lines.js";
import { type ConfigFile, readConfigFile } from "../setup/config-file.js";
import { findHooks, type InstalledHook, isOnlySharing } from "../setup/installed.js";
import { findServers, isSkipped } from "../setup/registration.js";
import { type Finding, failure, success, warning } from "./finding.js";
import { runProbe, type Size } from "./probe.js";
import { checkPrograms } from "./programs.js";

export interface AssistantReport {
  /** The assistant's name. */
  host: string;
  title: string;
  /** The start hook gave the memory, and nothing is known to stop it. */
  reachesModel: boolean;
  /** What that depends on, such as "once you trust the hooks". */
  conditions: Message[];
  size?: Size;
  /** When a real start hook last gave it, in ISO 8601. */
  lastInjected: string | null;
  findings: Finding[];
}

type FoundHook = InstalledHook & { file: ConfigFile; isUsers: boolean };

/** Tries every assistant that has our hooks, for the project at or above `folder` or for the user. Changes nothing. */
export async function diagnose(
  folder: string,
): Promise<{ ok: boolean; findings: Finding[]; hosts: AssistantReport[] }> {
  const store = await openProject(folder);
  const reports = (await loadSetups())
    .filter((assistant, _, all) => !isOnlySharing(assistant, all, store.root ?? store.folder))
    .flatMap((assistant) => checkAssistant(assistant, store) ?? []);
  const findings = [...(await checkMemory(store)), ...(await checkGit(store, folder)), ...checkPrograms()];
  const error = readLastFailure(store);
  if (error) findings.push(warning("extract", say.extractFailed({ error })));
  if (reports.length === 0) findings.push(failure("not-set-up", say.notSetUp()));
  const all = [...findings, ...reports.flatMap((report) => report.findings)];
  return { ok: all.every(({ level }) => level !== "error"), findings, hosts: reports };
}

async function checkMemory(store: Store): Promise<Finding[]> {
  try {
    const { source, notices } = await openContext(store);
    const valid = success("memory", say.valid({ file: labelOf(store), count: source.document.entries.length }));
    return [valid, ...notices.map((notice) => warning("memory", say.correctFile({ notice })))];
  } catch (error) {
    return [failure("memory", explainError(error))];
  }
}

async function checkGit(store: Store, folder: string): Promise<Finding[]> {
  const { ignored, isPrivate, noDriver } = await findSharingFaults(store);
  const findings = ignored.map((fault) => warning("git-ignored", fault));
  if (isPrivate) findings.push(success("git-ignored", isPrivate));
  if (noDriver) findings.push(warning("merge-driver", noDriver));
  // A package's own memory may be hidden while the one above it shows.
  const hidden = describeHidden(folder);
  if (hidden) findings.push(warning("sparse-checkout", hidden));
  return findings;
}

/** The assistant's settings files that it can read, and what is wrong with the others. */
function readSettingsFiles(assistant: WithSetup, root: string): { files: ConfigFile[]; findings: Finding[] } {
  const { title, userFiles: user } = assistant;
  const project = assistant.projectFiles(root);
  const files: ConfigFile[] = [];
  const findings: Finding[] = [];
  for (const path of new Set([...project.hooks, project.mcp, ...user.hooks, user.mcp])) {
    try {
      const file = readConfigFile(path, isUserFile(assistant, path) ? undefined : root);
      if (!isSkipped(assistant, file)) files.push(file);
      else if (file.text.includes(BIN_NAME))
        findings.push(failure("bad-config", say.skipped({ title, file: file.label })));
    } catch (error) {
      findings.push(failure("bad-config", explainError(error)));
    }
  }
  return { files, findings };
}

const isUserFile = ({ userFiles }: WithSetup, path: string): boolean =>
  userFiles.hooks.includes(path) || userFiles.mcp === path;

function checkAssistant(assistant: WithSetup, store: Store): AssistantReport | undefined {
  const { name, title } = assistant;
  const root = store.root ?? store.folder;
  const { files, findings } = readSettingsFiles(assistant, root);
  const hookPaths = listHookFiles(assistant, root);
  const serverPaths = [assistant.projectFiles(root).mcp, assistant.userFiles.mcp];
  const hooks = files
    .filter(({ path }) => hookPaths.includes(path))
    .flatMap((file) =>
      findHooks(file.values).map((hook) => ({ ...hook, file, isUsers: isUserFile(assistant, file.path) })),
    );
  const servers = files.filter((file) => serverPaths.includes(file.path) && findServers(file).length > 0);
  if (hooks.length + servers.length + findings.length === 0) return undefined;

  const { size, findings: ofHooks } = checkHooks(assistant, hooks, store, root);
  const { atStart, findings: ofObstacles } = checkObstacles(assistant, hooks, files, root);
  findings.push(
    ...ofHooks,
    ...ofObstacles,
    ...checkOlderSetup(assistant, hooks, store),
    ...checkLines(assistant, hooks),
    ...checkIgnored(assistant, [...hooks.map(({ file }) => file), ...servers], root),
    checkServers(assistant, servers),
  );
  const conditions = atStart?.condition ? [atStart.condition] : [];
  const reachesModel = size !== undefined && (!atStart || conditions.length > 0);
  const lastInjected = readLastDelivery(store, assistant)?.toISOString() ?? null;
  if (reachesModel && !lastInjected) {
    const hint = hooks.some(({ isUsers }) => isUsers) ? say.startChat({ title }) : say.startChatOrUser({ title, name });
    findings.push(warning("never-received", explain(say.neverReceived({ title }), hint)));
  }
  return { host: name, title, reachesModel, conditions, size, lastInjected, findings };
}

/** The settings that keep our hooks from running. `atStart` is the one that stops the start hook. */
function checkObstacles(
  assistant: WithSetup,
  hooks: FoundHook[],
  files: ConfigFile[],
  root: string,
): { atStart?: Obstacle; findings: Finding[] } {
  const read = (path: string): JsonObject => files.find((file) => file.path === path)?.values ?? {};
  const findObstacle = (event: string): Obstacle | undefined => {
    const hookFiles = hooks.filter((hook) => hook.event === event).map(({ file }) => file.path);
    return hookFiles.length > 0 ? assistant.findObstacle?.(root, hookFiles, read, event) : undefined;
  };
  const [start = "", ...others] = listEvents(assistant);
  const atStart = findObstacle(start);
  if (atStart)
    return { atStart, findings: [atStart.condition ? warning("setting", atStart) : failure("setting", atStart)] };
  // Hooks that were added later may still await a review, or be in only one of two files.
  const events = others.filter(findObstacle);
  const first = events[0] ? findObstacle(events[0]) : undefined;
  if (!first) return { findings: [] };
  return { findings: [warning("setting", explain(say.someHooks({ events, cause: first.cause }), first.hint))] };
}

/** Teammates do not get a file of the project's that git ignores. */
function checkIgnored(assistant: WithSetup, files: ConfigFile[], root: string): Finding[] {
  const { unshared } = assistant.projectFiles(root);
  const shared = files.filter(({ path, label }) => !isUserFile(assistant, path) && label !== unshared);
  const labels = new Set(shared.map(({ label }) => label));
  return findIgnoredSettings(root, [...labels]).map((fault) => warning("git-ignored", fault));
}

function checkServers({ name }: WithSetup, servers: ConfigFile[]): Finding {
  const [file, other] = servers.map(({ label }) => label);
  if (!file) return warning("mcp", say.noServer({ name }));
  return success("mcp", other ? say.serverInBoth({ file, other }) : say.serverIn({ file }));
}

const formatSetupCommand = ({ name }: WithSetup, isUsers: boolean): string =>
  `claude-mem setup ${name}${isUsers ? " --user" : ""}`;

/** Release 0.1.0 set up no hooks for these. The others work without them. */
const LATER_MOMENTS = ["tool", "subagent"] as const;

/** The events for `moments`, or else all of them, the start first. */
const listEvents = ({ events }: WithSetup, moments = Object.keys(events) as readonly Moment[]): string[] =>
  moments.flatMap((moment) => events[moment] ?? []).map(({ event }) => event);

function checkOlderSetup(assistant: WithSetup, hooks: FoundHook[], store: Store): Finding[] {
  if (hooks.length === 0) return [];
  const command = formatSetupCommand(
    assistant,
    hooks.every(({ isUsers }) => isUsers),
  );
  const isToolRecallOff = attempt(() => readSettings(store).toolRecall) === false;
  return LATER_MOMENTS.flatMap((moment) => {
    if (moment === "tool" && isToolRecallOff) return [];
    const events = listEvents(assistant, [moment]).filter((event) => !hooks.some((hook) => hook.event === event));
    return events.length > 0 ? [warning("hook-outdated", say.outdated[moment]({ events, command }))] : [];
  });
}

/** The lines that `setup` would replace, with one finding for each file. */
function checkLines(assistant: WithSetup, hooks: FoundHook[]): Finding[] {
  const findings = new Map<string, Finding>();
  for (const { command: line, file, isUsers } of hooks) {
    if (renewHookLine(assistant, line, isUsers ? "user" : "project") === line) continue;
    const values = { file: file.label, command: formatSetupCommand(assistant, isUsers) };
    if (line === OLD_HOOK_COMMAND || !isUsers) findings.set(file.path, warning("hook-line", say.oldLine(values)));
    else findings.set(file.path, warning("hook-path", say.staleFallback(values)));
  }
  return [...findings.values()];
}

/** A cloned repository may put any command beside our name, so only the user's own may differ from ours. */
const maySafelyRun = ({ command, isUsers }: FoundHook): boolean => isUsers || STANDARD_HOOK_COMMANDS.includes(command);

function checkHooks(
  assistant: WithSetup,
  hooks: FoundHook[],
  store: Store,
  root: string,
): { findings: Finding[]; size?: Size } {
  const { name, events } = assistant;
  const findings: Finding[] = [];
  let size: Size | undefined;
  const optional = listEvents(assistant, LATER_MOMENTS);
  for (const event of listEvents(assistant)) {
    const installed = hooks.filter((hook) => hook.event === event);
    const byCommand = new Map(installed.map((hook) => [hook.command, hook]));
    if (byCommand.size === 0 && !optional.includes(event))
      findings.push(failure("hook-missing", say.noHook({ event, name })));
    // The user's line differs from the project's by its fallback, and the hook answers only one of the two.
    if (new Set(installed.map(({ command }) => splitLine(command).command)).size > 1)
      findings.push(warning("hook-twice", say.twoHooks({ event })));
    for (const [command, hook] of byCommand) {
      if (!maySafelyRun(hook)) {
        findings.push(warning("hook-untried", say.untried({ command: excerpt(command), file: hook.file.label, name })));
        continue;
      }
      const result = runProbe(assistant, hook, store, root);
      const files = installed.filter((other) => other.command === command).map(({ file }) => file.label);
      findings.push("cause" in result ? failure("hook-failed", result) : success("hook", say.runs({ event, files })));
      if (event === events.start?.[0]?.event && "bytes" in result) size = result;
    }
  }
  if (size?.omitted) findings.push(warning("omitted", say.omitted({ bytes: MAX_CONTEXT_BYTES, count: size.omitted })));
  // One cause often fails every hook alike.
  return { findings: [...new Map(findings.map((finding) => [JSON.stringify(finding), finding])).values()], size };
}
