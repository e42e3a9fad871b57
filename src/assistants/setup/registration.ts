import { asList, asObject, asText, type JsonObject } from "../../core/json.js";
import { addAt, hasComments, type JsonPath, parseJsonc, removeAt } from "../../format/json-edit.js";
import { addTable, parseToml, removeTable } from "../../format/toml-edit.js";
import { BIN_NAME, type Host } from "../assistant.js";

/** A host's settings file, whose name tells its format. */
export interface ConfigText {
  path: string;
  text: string;
}

export interface InstalledHook {
  event: string;
  command: string;
  path: JsonPath;
}

const SERVER = { command: BIN_NAME, args: ["mcp"] };
const SERVER_NAMES = ["claude-mem", BIN_NAME];
/** Also as users adapt it, with a full path or through npx. */
const OUR_PROGRAM = String.raw`(?:^|[\s"'/\\])${BIN_NAME}(?:\.cmd|@\S+|[/\\]bin[/\\]claude-mem\.js)?["']?\s+`;
const runs = (command: string, subcommand: string): boolean =>
  new RegExp(`${OUR_PROGRAM}${subcommand}(?![\\w-])`).test(command);

const isToml = (path: string): boolean => path.endsWith(".toml");
export const emptyConfig = (path: string): string => (isToml(path) ? "" : "{}\n");
export const parseConfig = ({ path, text }: ConfigText): JsonObject => (isToml(path) ? parseToml : parseJsonc)(text);

/** Whether the host passes over this file, and so whatever we add to it. */
export const isSkipped = (host: Host, { path, text }: ConfigText): boolean =>
  host.rejectsComments === true && !isToml(path) && hasComments(text);

/** Our hooks in a file, whether its lists hold commands or groups of them. */
export function installedHooks(config: JsonObject): InstalledHook[] {
  const within = (event: string, list: unknown, path: JsonPath): InstalledHook[] =>
    asList(list).flatMap((item, index) => {
      const { command, hooks } = asObject(item);
      return runs(asText(command), "hook")
        ? [{ event, command: asText(command), path: [...path, index] }]
        : within(event, hooks, [...path, index, "hooks"]);
    });
  return Object.entries(asObject(config.hooks)).flatMap(([event, list]) => within(event, list, ["hooks", event]));
}

/** Appends the hooks that are missing. Codex keys its approval of a hook by position, so none may move. */
export function withHooks(host: Host, { text }: ConfigText): string {
  const installed = installedHooks(parseJsonc(text));
  const keyed = Object.entries(host.hooksFileKeys ?? {}).reduce((now, [key, value]) => addAt(now, [key], value), text);
  return Object.values(host.events)
    .filter((event) => !installed.some((hook) => hook.event === event))
    .reduce((now, event) => addAt(now, ["hooks", event, -1], host.hookEntry), keyed);
}

/** The user has joined a command of their own to ours, so it is not ours to delete. */
export const doesMore = (command: string): boolean =>
  /[;&|\n]/.test(command.replace(/\s*\|\|\s*(?:exit 0|true)\s*$/, ""));

export function withoutHooks(host: Host, file: ConfigText): string {
  const installed = installedHooks(parseJsonc(file.text)).filter(({ command }) => !doesMore(command));
  const text = installed.reduceRight((now, { path }) => removeAt(now, path), file.text);
  const isBare = installed.length > 0 && text.replace(/\s/g, "") === JSON.stringify(host.hooksFileKeys);
  return isBare ? emptyConfig(file.path) : text;
}

const serversKey = (path: string): string => (isToml(path) ? "mcp_servers" : "mcpServers");
const serversIn = (file: ConfigText): JsonObject => asObject(parseConfig(file)[serversKey(file.path)]);

/** The names under which our server is registered. */
export const installedServers = (file: ConfigText): string[] =>
  Object.entries(serversIn(file))
    .filter(([, server]) => runs([asObject(server).command, ...asList(asObject(server).args)].join(" "), "mcp"))
    .map(([name]) => name);

export function withServer(file: ConfigText): string {
  const taken = serversIn(file);
  // The first name may be the unrelated tool's.
  const name = SERVER_NAMES.find((name) => !(name in taken));
  if (!name || installedServers(file).length > 0) return file.text;
  const key = serversKey(file.path);
  return isToml(file.path) ? addTable(file.text, key, name, SERVER) : addAt(file.text, [key, name], SERVER);
}

export function withoutServer(file: ConfigText): string {
  const key = serversKey(file.path);
  return installedServers(file).reduce(
    (text, name) => (isToml(file.path) ? removeTable(text, key, name) : removeAt(text, [key, name])),
    file.text,
  );
}
