// An assistant without hooks gets a plugin: a file that is wholly ours, and does what a settings file would.
import { MemoryError } from "../../core/errors.js";
import type { JsonObject } from "../../core/json.js";
import { say } from "../../messages/setup.js";
import { BARE_HOOK_COMMAND, BIN_NAME, type Scope } from "../assistant.js";
import { buildLine, SERVER_LINE } from "./command-lines.js";

export const isPlugin = (path: string): boolean => path.endsWith(".js");

/** The settings that it stands for. Its heading lists the events that it passes on. */
export function parsePlugin(text: string): JsonObject {
  const events = /^\/\/ Events: (.+)/m.exec(text)?.[1]?.split(" ");
  if (!events || !text.includes(BARE_HOOK_COMMAND)) return {};
  return {
    hooks: Object.fromEntries(events.map((event) => [event, [{ command: BARE_HOOK_COMMAND }]])),
    mcpServers: { [BIN_NAME]: { command: BIN_NAME, args: ["mcp"] } },
  };
}

/** The plugin with the fallback for the PATH in both of its commands, where `scope` takes one. */
export function withFallback(plugin: string, scope: Scope): string {
  const hook = buildLine(BARE_HOOK_COMMAND, scope);
  if (hook === BARE_HOOK_COMMAND) return plugin;
  const server = ["/bin/sh", "-c", buildLine(SERVER_LINE, scope)];
  return plugin
    .replace(`"${BARE_HOOK_COMMAND}"`, () => JSON.stringify(hook))
    .replace(`["${BIN_NAME}", "mcp"]`, () => JSON.stringify(server));
}

/** What a file's `text` becomes. @throws {MemoryError} rather than replace a file that is not ours. */
export function editPlugin(text: string, plugin: string, remove: boolean): string {
  const isOurs = "hooks" in parsePlugin(text);
  if (remove) return isOurs ? "" : text;
  if (text && !isOurs) throw new MemoryError("bad-config", say.opencode.notOurs());
  return text.replaceAll("\r\n", "\n") === plugin ? text : plugin;
}
