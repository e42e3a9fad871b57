import { openContext } from "../../context/inject.js";
import type { JsonObject } from "../../core/json.js";
import { labelOf, type Store } from "../../core/store.js";
import { countEntries, estimateTokens, excerpt } from "../../core/text.js";
import { localize } from "../../messages/catalogue.js";
import { BIN_NAME, HOOK_COMMAND, type Host, MAX_CONTEXT_BYTES } from "../assistant.js";
import { ASSISTANTS } from "../assistants.js";
import { lastFailure } from "../extract/last-failure.js";
import { lastDelivery } from "../hook/chats.js";
import { type ConfigFile, readConfigFile } from "../setup/config-file.js";
import { type InstalledHook, installedHooks, installedServers, isSkipped, parseConfig } from "../setup/registration.js";
import { type Finding, failure, failureFrom, fine, warning } from "./finding.js";
import { runProbe } from "./probe.js";
import { checkPrograms } from "./programs.js";

export interface HostReport {
  host: string;
  title: string;
  /** The start hook gave the memory, and nothing is known to stop it. */
  reachesModel: boolean;
  /** What that depends on, such as "once you trust the hooks". */
  conditions: string[];
  /** The size of what the start hook injects. */
  size?: { bytes: number; tokens: number; entries: number; omitted: number };
  /** When a real start hook last gave it, in ISO 8601. */
  lastInjected: string | null;
  findings: Finding[];
}

export interface Diagnosis {
  ok: boolean;
  findings: Finding[];
  hosts: HostReport[];
}

type FoundHook = InstalledHook & { file: ConfigFile; isUsers: boolean };

/** Tries every host that has our hooks, for this project or for the user. Changes nothing. */
export async function diagnose(store: Store): Promise<Diagnosis> {
  const hosts = ASSISTANTS.flatMap((host) => examine(host, store, store.root ?? store.folder) ?? []);
  const findings = [...(await checkMemory(store)), ...checkPrograms()];
  const failed = lastFailure(store);
  if (failed)
    findings.push(
      warning("extract", `The last extract failed: ${excerpt(failed, 300)}`, "Run `claude-mem extract` to try again."),
    );
  if (hosts.length === 0)
    findings.push(failure("not-set-up", "No assistant has the hooks.", "Run `claude-mem setup`."));
  const all = [...findings, ...hosts.flatMap((host) => host.findings)];
  return { ok: all.every(({ level }) => level !== "error"), findings, hosts };
}

async function checkMemory(store: Store): Promise<Finding[]> {
  try {
    const { material, notices } = await openContext(store);
    return [
      fine("memory", `${labelOf(store)} is valid and has ${countEntries(material.document.entries.length)}.`),
      ...notices.map((notice) => warning("memory", localize(notice), "Correct the file.")),
    ];
  } catch (error) {
    return [failureFrom("memory", error)];
  }
}

function examine(host: Host, store: Store, root: string): HostReport | undefined {
  const [project, user] = [host.projectFiles(root), host.userFiles()];
  const userPaths = [...user.hooks, user.mcp];
  const unreadable: Finding[] = [];
  const files = [...new Set([...project.hooks, project.mcp, ...userPaths])].flatMap((path) => {
    try {
      const file = readConfigFile(path, userPaths.includes(path) ? undefined : root);
      if (!isSkipped(host, file)) return file;
      const message = `${host.title} skips ${file.label}, since it has comments.`;
      if (file.text.includes(BIN_NAME)) unreadable.push(failure("bad-config", message, "Take the comments out."));
    } catch (error) {
      unreadable.push(failureFrom("bad-config", error));
    }
    return [];
  });
  const hooks = files
    .filter(({ path }) => [...project.hooks, ...user.hooks].includes(path))
    .flatMap((file) =>
      installedHooks(parseConfig(file)).map((hook) => ({ ...hook, file, isUsers: userPaths.includes(file.path) })),
    );
  const servers = files.filter((file) => [project.mcp, user.mcp].includes(file.path) && installedServers(file).length);
  if (hooks.length + servers.length + unreadable.length === 0) return undefined;

  const read = (path: string): JsonObject => {
    const file = files.find((file) => file.path === path);
    return file ? parseConfig(file) : {};
  };
  const hookFiles = [...new Set(hooks.map(({ file }) => file.path))];
  const obstacles = hooks.length > 0 ? (host.obstacles?.({ root, hookFiles, read }) ?? []) : [];
  const { findings, size } = tryHooks(host, hooks, store, root);
  return {
    host: host.name,
    title: host.title,
    reachesModel: size !== undefined && obstacles.every(({ condition }) => condition),
    conditions: obstacles.flatMap(({ condition }) => condition ?? []),
    size,
    lastInjected: lastDelivery(store, host)?.toISOString() ?? null,
    findings: [
      ...unreadable,
      ...findings,
      ...obstacles.map(({ message, fix, condition }) => (condition ? warning : failure)("setting", message, fix)),
      servers.length > 0
        ? fine("mcp", `The MCP server is registered in ${servers.map(({ label }) => label).join(" and ")}.`)
        : warning("mcp", "The MCP server is not registered.", `Run \`claude-mem setup ${host.name}\`.`),
    ],
  };
}

/** A cloned repository may put any command beside our name, so only the user's own may differ from ours. */
const maySafelyRun = ({ command, isUsers }: FoundHook): boolean =>
  isUsers || command === HOOK_COMMAND || command === `${BIN_NAME} hook`;

function tryHooks(
  host: Host,
  hooks: readonly FoundHook[],
  store: Store,
  root: string,
): Pick<HostReport, "findings" | "size"> {
  const findings: Finding[] = [];
  const setUp = `\`claude-mem setup ${host.name}\``;
  let size: HostReport["size"];
  for (const event of Object.values(host.events)) {
    const installed = hooks.filter((hook) => hook.event === event);
    const byCommand = new Map(installed.map((hook) => [hook.command, hook]));
    if (byCommand.size === 0) findings.push(failure("hook-missing", `There is no ${event} hook.`, `Run ${setUp}.`));
    if (byCommand.size > 1)
      findings.push(warning("hook-twice", `${event} has differing commands, and each runs.`, "Keep one of them."));
    for (const hook of byCommand.values()) {
      if (!maySafelyRun(hook)) {
        const message = `Not tried, since it is not the standard command: ${excerpt(hook.command)} (${hook.file.label})`;
        findings.push(warning("hook-untried", message, `Read it and try it yourself, or delete it and run ${setUp}.`));
        continue;
      }
      const result = runProbe(host, hook, store, root);
      if ("problem" in result) {
        findings.push(result.problem);
        continue;
      }
      const { context, probe } = result;
      const labels = installed.filter(({ command }) => command === hook.command).map(({ file }) => file.label);
      findings.push(fine("hook", `${event} runs (${labels.join(", ")}).`));
      if (event !== host.events.start) continue;
      const { entries = 0, omitted = 0 } = probe;
      size = { bytes: Buffer.byteLength(context), tokens: estimateTokens(context), entries, omitted };
    }
  }
  if (size?.omitted) {
    const message = `Left out to fit ${MAX_CONTEXT_BYTES} bytes or your budget: ${countEntries(size.omitted)}.`;
    findings.push(warning("omitted", message, "Pin what must be there, or tidy up: `claude-mem status` says how."));
  }
  // One cause often fails every hook alike.
  return { findings: [...new Map(findings.map((finding) => [finding.message, finding])).values()], size };
}
