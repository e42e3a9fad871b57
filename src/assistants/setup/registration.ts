import { isDeepStrictEqual } from "node:util";
import { asList, asObject, asText, type JsonObject } from "../../core/json.js";
import { addAt, hasComments, type JsonPath, parseJsonc, removeAt, replaceAt } from "../../format/json-edit.js";
import { addTable, parseToml, removeTable, updateTable } from "../../format/toml-edit.js";
import { BIN_NAME, type Scope, type WithSetup } from "../assistant.js";
import { buildLine, renewHookLine, SERVER_LINE, STANDARD_HOOK_COMMANDS, splitLine } from "./command-lines.js";
import { findHooks, runsOurs } from "./installed.js";
import { editPlugin, isPlugin, parsePlugin, withFallback } from "./plugin.js";

/** An assistant's settings file, whose name tells its format. */
export interface ConfigText {
  path: string;
  text: string;
}

const SERVER = { command: BIN_NAME, args: ["mcp"] };
const SERVER_NAMES = ["claude-mem", BIN_NAME];
const isToml = (path: string): boolean => path.endsWith(".toml");
export const emptyConfig = (path: string): string => (isToml(path) || isPlugin(path) ? "" : "{}\n");

export function parseConfig({ path, text }: ConfigText): JsonObject {
  if (isPlugin(path)) return parsePlugin(text);
  return isToml(path) ? parseToml(text) : parseJsonc(text);
}

/** Whether the assistant passes over this file, and so whatever we add to it. */
export const isSkipped = (assistant: WithSetup, { path, text }: ConfigText): boolean =>
  assistant.rejectsComments === true && !isToml(path) && hasComments(text);

/** Appends the hooks that are missing. An assistant may key its approval of a hook by position, so none may move. */
export function withHooks(assistant: WithSetup, { text }: ConfigText): string {
  const installed = findHooks(parseJsonc(text));
  const keyed = Object.entries(assistant.hooksFileKeys ?? {}).reduce(
    (now, [key, value]) => addAt(now, [key], value),
    text,
  );
  return Object.values(assistant.events)
    .flat()
    .filter(({ event }) => !installed.some((hook) => hook.event === event))
    .reduce((now, { event, matcher }) => addAt(now, ["hooks", event, -1], { matcher, ...assistant.hookEntry }), keyed);
}

/** Replaces, each in its place, the lines that `setup` would now write otherwise. */
const renewHooks = (assistant: WithSetup, text: string, scope: Scope): string =>
  findHooks(parseJsonc(text)).reduce((now, { path, command }) => {
    const line = renewHookLine(assistant, command, scope);
    return line === command ? now : replaceAt(now, [...path, "command"], line);
  }, text);

/** The user has joined a command of their own to ours, so it is not ours to delete. */
export const runsOtherCommand = (command: string): boolean =>
  !STANDARD_HOOK_COMMANDS.includes(splitLine(command).command) &&
  /[;&|\n]/.test(command.replace(/\s*\|\|\s*(?:exit 0|true)\s*$/, ""));

/** The last hook of a group takes the group with it, which would else remain as a bare matcher. */
function removeHook(text: string, path: JsonPath): string {
  const [, event = "", index] = path;
  const group = asObject(asList(asObject(parseJsonc(text).hooks)[event])[Number(index)]);
  const isLast = path.length === 5 && asList(group.hooks).length === 1;
  return removeAt(text, isLast ? path.slice(0, 3) : path);
}

export function withoutHooks(assistant: WithSetup, file: ConfigText): string {
  const installed = findHooks(parseJsonc(file.text)).filter(({ command }) => !runsOtherCommand(command));
  const text = installed.reduceRight((now, { path }) => removeHook(now, path), file.text);
  const isBare = installed.length > 0 && text.replace(/\s/g, "") === JSON.stringify(assistant.hooksFileKeys);
  return isBare ? emptyConfig(file.path) : text;
}

const serversKey = (path: string): string => (isToml(path) ? "mcp_servers" : "mcpServers");
const readServers = (file: ConfigText): JsonObject => asObject(parseConfig(file)[serversKey(file.path)]);

/** The names under which our server is registered. */
export const findServers = (file: ConfigText): string[] =>
  Object.entries(readServers(file))
    .filter(([, server]) => runsOurs([asObject(server).command, ...asList(asObject(server).args)].join(" "), "mcp"))
    .map(([name]) => name);

export function withServer(file: ConfigText): string {
  const taken = readServers(file);
  // The first name may be the unrelated tool's.
  const name = SERVER_NAMES.find((name) => !(name in taken));
  if (!name || findServers(file).length > 0) return file.text;
  const key = serversKey(file.path);
  return isToml(file.path) ? addTable(file.text, key, name, SERVER) : addAt(file.text, [key, name], SERVER);
}

/** Gives a server that `setup` wrote the fallback for the PATH, which takes a shell. */
function renewServer(file: ConfigText, name: string, scope: Scope): string {
  const { command, args } = asObject(readServers(file)[name]);
  const present = command === "/bin/sh" ? asText(asList(args)[1]) : "";
  const isFromSetup = isDeepStrictEqual({ command, args }, SERVER) || splitLine(present).command === SERVER_LINE;
  const line = buildLine(SERVER_LINE, scope, present);
  const server = line === SERVER_LINE ? SERVER : { command: "/bin/sh", args: ["-c", line] };
  if (!isFromSetup || isDeepStrictEqual({ command, args }, server)) return file.text;
  const key = serversKey(file.path);
  if (isToml(file.path)) return updateTable(file.text, key, name, server);
  return replaceAt(replaceAt(file.text, [key, name, "command"], server.command), [key, name, "args"], server.args);
}

export function withoutServer(file: ConfigText): string {
  const key = serversKey(file.path);
  return findServers(file).reduce(
    (text, name) => (isToml(file.path) ? removeTable(text, [key, name]) : removeAt(text, [key, name])),
    file.text,
  );
}

export type Part = "hooks" | "MCP server";

/** The file's text with `parts` added or removed. @throws {MemoryError} unless the result parses. */
export function editConfig(
  assistant: WithSetup,
  { path, text }: ConfigText,
  parts: Part[],
  scope: Scope,
  remove = false,
): string {
  if (assistant.readPlugin) return editPlugin(text, withFallback(assistant.readPlugin(), scope), remove);
  const file = { path, text };
  if (parts.includes("hooks"))
    file.text = remove ? withoutHooks(assistant, file) : renewHooks(assistant, withHooks(assistant, file), scope);
  if (parts.includes("MCP server")) {
    file.text = remove ? withoutServer(file) : withServer(file);
    for (const name of findServers(file)) file.text = renewServer(file, name, scope);
  }
  parseConfig(file);
  return file.text;
}
