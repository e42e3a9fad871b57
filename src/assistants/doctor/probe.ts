import type { SpawnSyncReturns } from "node:child_process";
import { errorCode, explain } from "../../core/errors.js";
import type { Store } from "../../core/store.js";
import { estimateTokens, excerpt } from "../../core/text.js";
import type { Explanation } from "../../messages/catalogue.js";
import { say } from "../../messages/doctor.js";
import { BARE_HOOK_COMMAND, HOOK_COMMAND, type WithSetup } from "../assistant.js";
import { parseRecord } from "../extract/records.js";
import { GUARD_VARIABLE, PROBE_VARIABLE, type Probe } from "../hook/call.js";
import { splitLine } from "../setup/command-lines.js";
import type { InstalledHook } from "../setup/installed.js";
import { runInShell } from "./shell.js";

const TIMEOUT_SECONDS = 10;

/** The size of what a hook injects. */
export type Size = Record<"bytes" | "tokens" | "entries" | "omitted", number>;

/** Runs a hook as its assistant would: through its shell, in the project, with an event on stdin. Says why it fails. */
export function runProbe(assistant: WithSetup, hook: InstalledHook, store: Store, root: string): Size | Explanation {
  const { event } = hook;
  const bareLine = hook.command.replace(HOOK_COMMAND, BARE_HOOK_COMMAND);
  const { command } = splitLine(bareLine);
  const run = (line: string): SpawnSyncReturns<string> =>
    runInShell(assistant, line, {
      cwd: root,
      input: JSON.stringify({ hook_event_name: event, ...assistant.sampleInput(root) }),
      // Windows would otherwise look for the program in the project first.
      env: { ...process.env, [PROBE_VARIABLE]: "1", NoDefaultCurrentDirectoryInExePath: "1" },
      encoding: "utf8",
      timeout: TIMEOUT_SECONDS * 1000,
    });
  const { stdout, stderr, status, error } = run(hook.command);
  const { name, title } = assistant;
  const again = say.setUpAgain({ name });
  if (errorCode(error) === "ETIMEDOUT") return explain(say.slow({ command, seconds: TIMEOUT_SECONDS }), again);
  const lines = (stdout ?? "").split("\n");
  // Release 0.1.0 reports on stderr.
  const records = [...lines, ...(stderr ?? "").split("\n")].map(parseRecord);
  const probe = records.find((record) => record?.version) as Probe | undefined;
  if (!probe && process.env[GUARD_VARIABLE]) return say.guarded({ variable: GUARD_VARIABLE });
  if (!probe) {
    // The standard line discards stderr, so only the bare command shows the reason.
    const isSilenced = !stderr && bareLine !== hook.command;
    const reason = isSilenced ? run(bareLine).stderr : stderr;
    const output = excerpt(reason ?? "", 200);
    return explain(output ? say.noAnswerBut({ command, output }) : say.noAnswer({ command }), say.install({ title }));
  }
  if (probe.error) return probe.explanation ?? say.oldHookFailed({ error: excerpt(probe.error, 1000) });
  if (status !== 0) return explain(say.exited({ command, status: String(status) }), again);
  if (probe.folder !== store.folder) return explain(say.otherMemory({ command }), again);
  const context = assistant.readContext(
    parseRecord(lines.filter((_, index) => !records[index]?.version).join("\n")) ?? {},
  );
  if (event === assistant.events.start?.[0]?.event && !context)
    return explain(say.unreadable({ title, command }), again);
  const { entries = 0, omitted = 0 } = probe;
  return { bytes: Buffer.byteLength(context), tokens: estimateTokens(context), entries, omitted };
}
