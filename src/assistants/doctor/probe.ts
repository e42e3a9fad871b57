import { spawnSync } from "node:child_process";
import { errorCode } from "../../core/errors.js";
import { asObject, type JsonObject } from "../../core/json.js";
import type { Store } from "../../core/store.js";
import { excerpt } from "../../core/text.js";
import { BIN_NAME, type Host } from "../assistant.js";
import { GUARD_VARIABLE, PROBE_VARIABLE, type Probe } from "../hook/call.js";
import type { InstalledHook } from "../setup/registration.js";
import { type Finding, failure, failureFromText } from "./finding.js";

const TIMEOUT_MS = 10_000;

function objectIn(text: string): JsonObject | undefined {
  try {
    return asObject(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export type ProbeResult = { problem: Finding } | { probe: Probe; context: string };

/** Runs a hook as its host would: through the shell, in the project, with an event on stdin. */
export function runProbe(host: Host, { event, command }: InstalledHook, store: Store, root: string): ProbeResult {
  const { stdout, stderr, status, error } = spawnSync(command, {
    shell: true,
    cwd: root,
    input: JSON.stringify(host.sampleInput(event, root)),
    // Windows would otherwise look for the program in the project first.
    env: { ...process.env, [PROBE_VARIABLE]: "1", NoDefaultCurrentDirectoryInExePath: "1" },
    encoding: "utf8",
    timeout: TIMEOUT_MS,
  });
  const fail = (message: string, fix: string): ProbeResult => ({ problem: failure("hook-failed", message, fix) });
  const reinstall = `Run \`claude-mem setup ${host.name} --remove\`, then set it up again.`;
  if (errorCode(error) === "ETIMEDOUT")
    return fail(`\`${command}\` took over ${TIMEOUT_MS / 1000} seconds.`, reinstall);
  const probe = (stderr ?? "")
    .split("\n")
    .map(objectIn)
    .find((line) => line?.version) as Probe | undefined;
  if (!probe && process.env[GUARD_VARIABLE])
    return fail(`${GUARD_VARIABLE} is set, so the hooks do nothing.`, "Unset it.");
  if (!probe)
    return fail(
      `\`${command}\` did not answer${stderr?.trim() ? `: ${excerpt(stderr, 200)}` : "."}`,
      `Install this package globally, so that \`${BIN_NAME}\` is on the PATH that ${host.title} starts with.`,
    );
  if (probe.error) return { problem: failureFromText("hook-failed", probe.error) };
  if (status !== 0) return fail(`\`${command}\` exited with ${status}.`, reinstall);
  if (probe.folder !== store.folder) return fail(`\`${command}\` did not find this project's memory.`, reinstall);
  const context = host.readContext(objectIn(stdout) ?? {});
  if (event === host.events.start && !context)
    return fail(`${host.title} could not read what \`${command}\` printed.`, reinstall);
  return { probe, context };
}
